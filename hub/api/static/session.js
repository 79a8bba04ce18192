// One session: its windows over time, its ledger and its rules.

import { at, call, get, link } from "./api.js";
import { plot, windowBar } from "./charts.js";
import { h } from "./dom.js";
import { action, live } from "./live.js";
import { expander } from "./original.js";
import { badge, button, card, clamped, code, empty, number, paging, table, when } from "./parts.js";
import { history, turnDetail } from "./turn.js";

const PLOTTED = 500;
const SHOWN = { whole: "in the window", cut: "cut short", stub: "a stub", out: "out" };
const DECISIONS = {
  keep: ["kept", "good"],
  summary: ["summarised", "accent"],
  evicted: ["evicted", "bad"],
};

export function session(page) {
  return [windows(page), card("Rules", rules(page)), card("Ledger", ledger(page))];
}

function windows(page) {
  const { path, query } = page;
  const wanted = parseInt(query.turn) || null;
  let detail;

  async function load() {
    const { turns } = await get(`${path}/turns`, {
      limit: PLOTTED,
      until: wanted && wanted + PLOTTED / 2,
    });
    const chosen = wanted ?? turns.at(-1)?.number;
    if (chosen && detail?.number !== chosen) detail = await get(`${path}/turns/${chosen}`);
    return { turns, chosen };
  }

  const choose = (turn) => (location.hash = link(path, { ...query, turn }));
  return live(load, ({ turns, chosen }) => {
    if (!chosen)
      return card("Messages", h("p.muted", "No window was made for this session."), history(page));
    const size = h(
      "p.muted",
      `${number(detail.tokens)} of ${number(detail.budget)} tokens, at `,
      when(detail.time),
    );
    return [
      card("Tokens over turns", plot(turns, chosen, choose)),
      card(
        `Turn ${chosen}`,
        h("div.row.spread", size, stepper(page, chosen, turns.at(-1).number)),
        windowBar(detail),
        turnDetail(path, detail),
      ),
    ];
  });
}

function stepper({ path, query }, chosen, last) {
  const step = (text, turn) =>
    h("a", { href: link(path, { ...query, turn }), "data-key": text }, text);
  return h(
    "nav.pager",
    { "aria-label": "Turns" },
    chosen > 1 && step("Earlier", chosen - 1),
    chosen < last && step("Later", chosen + 1),
    query.turn && step("Follow the latest", null),
  );
}

function ledger(page) {
  const { path } = page;
  const { offset, limit, links } = paging(page, "items");
  const decide = (route, body, said) => () =>
    call("POST", `${path}/${route}`, body).then(() => said);
  const columns = {
    Item: ({ id }) => code(id),
    Kind: ({ kind }) => h("span.unbroken", kind),
    Label: ({ label, remark }) => [clamped(label), remark && h("span.clamped.muted", remark)],
    "#Tokens": ({ tokens }) => number(tokens),
    State: ({ decision, shown }) =>
      decision
        ? badge(...DECISIONS[decision])
        : badge(SHOWN[shown], shown === "whole" ? "accent" : "plain"),
    "": ({ id, decision }) =>
      h(
        "span.actions",
        decision !== "keep" &&
          button(
            "Keep",
            id,
            decide("curate", { id, decision: "keep" }, `${id} stays, from the next window on.`),
          ),
        decision !== "evicted" &&
          button("Evict", id, decide("evict", { id }, `${id} leaves with the next window.`)),
        expander(path, id),
      ),
  };
  const advice = empty(
    "No items yet. Long tool output, files and pastes are listed here as they come.",
  );
  return live(
    () => get(`${path}/ledger`),
    ({ items }) => {
      const shown = items.toReversed().slice(offset, offset + limit);
      return [table(shown, columns, advice), links(shown.length, items.length)];
    },
  );
}

function rules(page) {
  const path = `${page.path}/rules`;
  const { offset, limit, links } = paging(page, "rules");
  const columns = {
    Rule: ({ text, pinned }) => [pinned && badge("pinned", "accent"), h("span.verbatim", text)],
    State: (rule) => (rule.in_window ? badge("in the window", "good") : badge("out of the window")),
    "": ({ id }) =>
      h(
        "span.actions",
        button("Unpin", id, async () => (await call("DELETE", `${path}/${at`${id}`}`)).text),
      ),
  };
  const advice = empty("The user has given no rule. You can pin one below.");
  const input = h("input", {
    required: true,
    placeholder: "Never push to main",
    "aria-label": "A rule to pin",
  });
  const onsubmit = action(async () => {
    const { text } = await call("POST", path, { text: input.value });
    input.value = "";
    return text;
  });
  const draw = ({ rules }) => {
    const shown = rules.slice(offset, offset + limit);
    return [table(shown, columns, advice), links(shown.length, rules.length)];
  };
  return [live(() => get(path), draw), h("form.row", { onsubmit }, input, h("button", "Pin"))];
}
