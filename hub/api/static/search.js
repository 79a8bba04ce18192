// A query, the branches that its beam took, and what each hit's score is made of.

import { at, call } from "./api.js";
import { h } from "./dom.js";
import { live } from "./live.js";
import { expander } from "./original.js";
import { badge, card, code, counted, empty, searchForm, table, to, when } from "./parts.js";

const MODES = ["hybrid", "beam", "vector", "keyword"];
const ARROW = " → ";
const BRANCHES = 12;

export function search(page) {
  const { q, mode = "hybrid" } = page.query;
  const options = MODES.map((name) => h("option", { selected: name === mode }, name));
  const form = searchForm(
    page,
    "Search this vault",
    h("select", { name: "mode", "aria-label": "Mode" }, options),
  );
  if (!q)
    return card(
      "Search",
      form,
      empty("Ask as the agent would, and see what it would find and why."),
    );
  const load = () => call("POST", `${page.home}/search`, { query: q, mode, trace: true });
  return [card("Search", form), live(load, (found) => results(page, found), { once: true })];
}

function results({ home }, { hits, branches, compared, degraded }) {
  const listed = hits.length
    ? hits.map((hit) => oneHit(home, hit))
    : empty("Nothing matches. Try other words or another mode.");
  return [
    degraded.map((text) => h("p.problem", text)),
    h(
      "div.columns",
      card("Hits", listed),
      card("Branches that the beam took", beam(home, branches, compared, hits)),
    ),
  ];
}

function oneHit(home, hit) {
  const place = hit.file && `${hit.file}, ${hit.page ? `page ${hit.page}` : `line ${hit.line}`}`;
  const source =
    hit.kind === "crystal"
      ? to(`${home}/${at`crystals/${hit.id}`}`, code(hit.id))
      : [
          expander(`${home}/sessions/dashboard`, hit.id),
          hit.session && to(`${home}/${at`sessions/${hit.session}`}`, hit.session),
        ];
  const signals = Object.entries(hit.explanation)
    .filter(([, part]) => Math.abs(part) >= 0.005)
    .sort(([, a], [, b]) => b - a);
  return h(
    "article.hit",
    h("div.row.spread", h("span.path", hit.path.join(ARROW)), h("strong", hit.score.toFixed(2))),
    h("p.verbatim.excerpt", hit.text),
    h(
      "div.signals",
      signals.map(([name, part]) => badge(`${part > 0 ? "+" : ""}${part.toFixed(2)} ${name}`)),
    ),
    h(
      "div.row.muted",
      source,
      place,
      hit.speaker && h("span", hit.speaker),
      when(hit.time),
      hit.abandoned && badge("abandoned", "bad"),
    ),
  );
}

function beam(home, branches, compared, hits) {
  if (!branches.length) return empty("No beam ran. It needs vectors, and the mode hybrid or beam.");
  const found = (branch) => hits.filter((hit) => hit.path.join() === branch.path.join()).length;
  const shown = branches.filter((branch, n) => n < BRANCHES || found(branch));
  const columns = {
    Topic: ({ node, path }) => to(`${home}/topics`, path.join(ARROW), { node }),
    "#Cosine": ({ similarity }) => similarity.toFixed(2),
    "#Hits": (branch) => found(branch) || "",
  };
  const summary = `It reached ${counted(branches.length, "topic")} and compared ${counted(compared, "vector")}.`;
  return [
    h("p.muted", summary, shown.length < branches.length && " These are the best."),
    table(shown, columns),
  ];
}
