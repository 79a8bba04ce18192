// One session: its windows over time, its ledger and its rules.

import { at, call, get, go, link } from "./api.js";
import { badge } from "./badges.js";
import { plot, windowBar } from "./charts.js";
import { h } from "./dom.js";
import { live } from "./live.js";
import { expander } from "./original.js";
import { button, card, code, empty, foldable, number, paging, table, to, when } from "./parts.js";
import { rules } from "./rules.js";
import { history, turnDetail } from "./turn.js";

const PLOTTED = 500;
const SHOWN = {
  whole: "in the window",
  cut: "cut short",
  stub: "a stub",
  out: "out of the window",
};

export function session(page) {
  const { home, path } = page;
  const memoryIfItExists = async () => {
    const [{ messages, memory_note }, { total }] = await Promise.all([
      get(`${path}/stats`),
      get(`${path}/turns`, { limit: 1 }),
    ]);
    return messages + total > 0 && memory_note;
  };
  return live(memoryIfItExists, (memory) =>
    memory
      ? [
          card("Memory", memory),
          windows(page),
          card("Rules", rules(page, path, "The user has given no rule. You can pin one below.")),
          card("Ledger", ledger(page)),
        ]
      : empty("There is no such session. ", to(`${home}/sessions`, "See those that there are.")),
  );
}

function windows(page) {
  const { path, query } = page;
  const wanted = parseInt(query.turn) || null;
  let detail;

  async function load() {
    const log = await get(`${path}/turns`, {
      limit: PLOTTED,
      until: wanted && wanted + PLOTTED / 2,
    });
    const chosen = Math.min(Math.max(wanted ?? Infinity, 1), log.total);
    if (chosen && detail?.number !== chosen) detail = await get(`${path}/turns/${chosen}`);
    return { log, chosen };
  }

  const choose = (turn) => go(path, { ...query, turn });
  return live(load, ({ log, chosen }) => {
    if (!chosen)
      return card("Messages", h("p.muted", "No window was made for this session."), history(page));
    const size = `${number(detail.tokens)} of ${number(detail.budget)} tokens, at `;
    return [
      card("Tokens over turns", plot(log, chosen, choose)),
      card(
        `Turn ${chosen}`,
        h(
          "div.row.spread",
          h("p.muted", size, when(detail.time)),
          stepper(page, chosen, log.total),
        ),
        windowBar(detail),
        turnDetail(page, detail),
      ),
    ];
  });
}

function stepper({ path, query }, chosen, last) {
  const step = (text, turn) =>
    h("a", { href: link(path, { ...query, turn }), "data-key": text }, text);
  const range = { type: "number", min: 1, max: last, required: true, placeholder: `1–${last}` };
  const input = h("input", { ...range, "aria-label": "Go to turn" });
  const onsubmit = (event) => {
    event.preventDefault();
    go(path, { ...query, turn: input.value });
  };
  return h(
    "nav.pager",
    { "aria-label": "Turns" },
    chosen > 1 && step("Earlier", chosen - 1),
    chosen < last && step("Later", chosen + 1),
    query.turn && step("Follow the latest", null),
    h("form.row", { onsubmit }, input, h("button.small", "Go")),
  );
}

function ledger(page) {
  const { home, path } = page;

  function decide(id, decision, text, wasStub = false) {
    if (!decision) return call("DELETE", `${path}/${at`ledger/${id}`}`, { as_stub: wasStub });
    if (decision === "evicted") return call("POST", `${path}/evict`, { id, reason: text });
    return call("POST", `${path}/curate`, { id, decision, text });
  }

  function choice({ id, decision, remark, shown }, name, wanted, said) {
    const undo = () => decide(id, decision, remark, shown === "stub");
    const work = () => decide(id, wanted, "").then(() => ({ text: `${id} ${said}.`, undo }));
    return decision !== wanted && button(name, id, work);
  }

  function state({ decision, shown }) {
    if (decision === "keep") return badge(shown === "whole" ? "kept" : "kept, but not in");
    return badge({ summary: "summarised", evicted: "evicted" }[decision] ?? SHOWN[shown]);
  }

  const columns = {
    Item: ({ id }) => code(id),
    Kind: ({ kind }) => h("span.unbroken", kind),
    Label: ({ id, label, remark }) => [label, remark && h("div.muted", foldable(remark, id))],
    "#Tokens": ({ tokens }) => number(tokens),
    State: state,
    "": (item) =>
      h(
        "span.actions",
        choice(item, "Keep", "keep", "stays, from the next window on"),
        choice(item, "Evict", "evicted", "leaves with the next window"),
        choice(item, "Release", null, "is left to the hub again"),
        expander(home, item.id, path),
      ),
  };
  const advice = empty(
    "No items yet. Long tool output, files and pastes are listed here as they come.",
  );
  const { ofAll } = paging(page, "items");
  return live(
    () => get(`${path}/ledger`),
    ({ items }) => ofAll(items.toReversed(), (shown) => table(shown, columns, advice)),
  );
}
