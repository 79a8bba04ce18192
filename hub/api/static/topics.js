// The topic tree, one level at a time.

import { get, searched } from "./api.js";
import { h } from "./dom.js";
import { live } from "./live.js";
import { card, code, counted, empty, number, paging, table, to } from "./parts.js";
import { toHit } from "./search.js";

export function topics(page) {
  const { home, path, query } = page;

  async function load() {
    const { root } = await get(`${searched(home)}/tree`, { anchor: query.at, depth: 1 });
    return [root, await get(`${searched(home)}/tree/${root.node}`)];
  }

  const draw = ([root, { path: above, excerpts }]) => [
    h(
      "nav.row.path",
      above.map((topic, n) => [n > 0 && "→", to(path, topic.label, { at: topic.anchor })]),
    ),
    excerpts.length ? passages(home, excerpts) : branches(page, root),
  ];
  return card(
    "Topics",
    h("p.muted", "A large topic lists its most central conversations. Open it to see the others."),
    live(load, draw),
    live(() => get(`${home}/index`), index),
  );
}

function branches(page, { children, passages }) {
  const share = (topic) =>
    h(
      "span.meter",
      h("span.track", h("span", { style: { width: `${(100 * topic.passages) / passages}%` } })),
      number(topic.passages),
    );
  const columns = {
    Topic: ({ anchor, label, words, branches }) =>
      to(page.path, branches ? label : words, { at: anchor }),
    Conversations: ({ conversations }) =>
      conversations.map((one) => h("p", toHit(page.home, one, one.text))),
    Passages: share,
  };
  const advice = empty(
    "No topics yet. They grow from sessions and documents: try ",
    code(`crystal-hub index PATH --agent ${page.agent}`),
    ".",
  );
  return paging(page).ofAll(children, (shown) => table(shown, columns, advice));
}

function passages(home, excerpts) {
  return table(excerpts, {
    Passage: ({ text }) => h("span.verbatim.excerpt", text),
    From: (one) => toHit(home, one, one.stream),
  });
}

function index({ passages, pending, failed, problem }) {
  const state = `${counted(passages, "passage")}, ${pending ? `${number(pending)} still to embed` : "all indexed"}.`;
  return [
    h("p.muted", state, failed > 0 && ` ${failed} failed: run crystal-hub reindex.`),
    problem && h("p.problem", problem),
  ];
}
