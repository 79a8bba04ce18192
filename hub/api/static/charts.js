// A window as a bar, and a session's windows as a plot.

import { h, svg } from "./dom.js";
import { number } from "./parts.js";

const KINDS = {
  system: "System prompt",
  user: "User",
  assistant: "Assistant",
  tool: "Tool output",
  hub: "The hub's notes",
};
const HEIGHT = 200;
const MARGIN = { left: 44, right: 10, top: 10, bottom: 24 };
const compact = new Intl.NumberFormat("en", { notation: "compact" });

const key = (kind, text, figure) =>
  h("span.key", h(`span.swatch.${kind}`), text, figure && h("span.muted", figure));

export function windowBar({ kinds, tokens, budget }) {
  const scale =
    tokens /
    Math.max(
      Object.values(kinds).reduce((a, b) => a + b, 0),
      1,
    );
  const parts = Object.keys(KINDS)
    .filter((kind) => kinds[kind])
    .map((kind) => [kind, Math.round(kinds[kind] * scale)]);
  const label = `${number(tokens)} of ${number(budget)} tokens`;
  const segment = ([kind, size]) =>
    h(`span.${kind}`, { title: KINDS[kind], style: { width: `${(100 * size) / budget}%` } });
  return [
    h("div.bar", { role: "img", "aria-label": label }, parts.map(segment)),
    h(
      "div.legend",
      parts.map(([kind, size]) => key(kind, KINDS[kind], number(size))),
      key("free", "Free", number(Math.max(budget - tokens, 0))),
    ),
  ];
}

export function plot({ turns, ...totals }, selected, choose) {
  const width = Math.min(document.querySelector("main").clientWidth - 80, 1100);
  const [first, last] = [turns[0].number, turns.at(-1).number];
  const step = niceStep(Math.max(...turns.flatMap((turn) => [turn.full_tokens, turn.tokens])));
  const x = (turn) =>
    MARGIN.left +
    ((turn - first) / Math.max(last - first, 1)) * (width - MARGIN.left - MARGIN.right);
  const y = (tokens) =>
    HEIGHT - MARGIN.bottom - (tokens / (4 * step)) * (HEIGHT - MARGIN.top - MARGIN.bottom);
  const points = (field) => turns.map((turn) => `${x(turn.number)},${y(turn[field])}`).join(" ");
  const gridLine = (tokens) => [
    svg("line.grid", { x1: x(first), x2: width - MARGIN.right, y1: y(tokens), y2: y(tokens) }),
    svg(
      "text",
      { x: MARGIN.left - 8, y: y(tokens) + 4, "text-anchor": "end" },
      compact.format(tokens),
    ),
  ];

  function turnAt(event) {
    const box = event.currentTarget.getBoundingClientRect();
    const at = ((event.clientX - box.left) / box.width) * width;
    return turns.reduce((a, b) =>
      Math.abs(x(b.number) - at) < Math.abs(x(a.number) - at) ? b : a,
    );
  }

  const values = h("p.muted.values", { role: "status" });
  const pointer = svg("line.pointer", { y1: MARGIN.top, y2: y(0) });

  function describe({ number: turn, tokens, full_tokens: full, rewritten }) {
    const sizes = `${number(tokens)} tokens sent, of a history of ${number(full)}`;
    values.textContent = `Turn ${turn}: ${sizes}${rewritten ? "; rewritten" : ""}`;
    for (const end of ["x1", "x2"]) pointer.setAttribute(end, x(turn));
  }

  function onkeydown({ key }) {
    const turn = selected + ({ ArrowLeft: -1, ArrowRight: 1 }[key] ?? NaN);
    if (turn >= 1 && turn <= totals.total) choose(turn);
  }

  describe(turns.find((turn) => turn.number === selected));
  const total = (field) => compact.format(totals[field]);
  const rewrites = turns.filter((turn) => turn.rewritten);
  return [
    svg(
      "svg.plot",
      {
        viewBox: `0 0 ${width} ${HEIGHT}`,
        role: "img",
        "aria-label": "Tokens over turns. The arrow keys choose a turn",
        "data-key": "plot",
        tabindex: 0,
        onclick: (event) => choose(turnAt(event).number),
        onpointermove: (event) => describe(turnAt(event)),
        onkeydown,
      },
      [0, 1, 2, 3, 4].map((n) => gridLine(n * step)),
      svg("polygon.area", { points: `${x(first)},${y(0)} ${points("tokens")} ${x(last)},${y(0)}` }),
      svg("polyline.full", { points: points("full_tokens") }),
      svg("polyline.sent", { points: points("tokens") }),
      svg("line.selected", { x1: x(selected), x2: x(selected), y1: MARGIN.top, y2: y(0) }),
      pointer,
      rewrites.map((turn) =>
        svg(
          "circle.rewrite",
          { cx: x(turn.number), cy: y(turn.tokens), r: 4 },
          svg("title", `Rewritten at turn ${turn.number}`),
        ),
      ),
      svg("text", { x: x(first), y: HEIGHT - 4 }, `turn ${first}`),
      last > first &&
        svg("text", { x: x(last), y: HEIGHT - 4, "text-anchor": "end" }, `turn ${last}`),
    ),
    values,
    h(
      "div.legend",
      key("sent", "Sent", `${total("tokens")} in all ${number(totals.total)} turns`),
      key("full", "The full history", `${total("full_tokens")} in all`),
      key("rewrite", "Rewrites", number(totals.rewrites)),
    ),
  ];
}

/** A round number, four of which reach `most`. */
function niceStep(most) {
  const unit = 10 ** Math.floor(Math.log10(Math.max(most / 4, 1)));
  return unit * [1, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10].find((factor) => 4 * factor * unit >= most);
}
