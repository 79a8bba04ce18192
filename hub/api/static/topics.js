// The topic tree, one level at a time.

import { get } from "./api.js";
import { h } from "./dom.js";
import { live } from "./live.js";
import { expander } from "./original.js";
import { card, code, counted, empty, number, paging, table, to } from "./parts.js";

export function topics(page) {
  const { home, path, query } = page;
  const node = parseInt(query.node) || 0;
  const load = () =>
    Promise.all([get(`${home}/tree`, { node, depth: 2 }), get(`${home}/tree/${node}`)]);
  const draw = ([{ root }, { path: above, excerpts }]) => [
    h(
      "nav.row.path",
      above.map((topic, n) => [n > 0 && "→", to(path, topic.label, { node: topic.node })]),
    ),
    excerpts.length ? passages(home, excerpts) : branches(page, root),
  ];
  return card(
    "Topics",
    live(load, draw),
    live(() => get(`${home}/index`), index),
  );
}

function branches(page, { children, passages }) {
  const { offset, limit, links } = paging(page);
  const shown = children.slice(offset, offset + limit);
  const share = (topic) =>
    h(
      "span.meter",
      h("span.track", h("span", { style: { width: `${(100 * topic.passages) / passages}%` } })),
      number(topic.passages),
    );
  const columns = {
    Topic: ({ node, label }) => to(page.path, h("span.unbroken", label), { node }),
    Passages: share,
    "Within it": (topic) =>
      h("span.clamped.muted", topic.children.map((child) => child.label).join(" · ")),
  };
  const advice = empty(
    "No topics yet. They grow from sessions and documents: try ",
    code(`crystal-hub index PATH --agent ${page.agent}`),
    ".",
  );
  return [table(shown, columns, advice), links(shown.length, children.length)];
}

function passages(home, excerpts) {
  return table(excerpts, {
    Passage: ({ text }) => h("span.verbatim.excerpt", text),
    From: ({ stream }) => stream,
    "": ({ id }) => expander(`${home}/sessions/dashboard`, id),
  });
}

function index({ passages, pending, failed, problem }) {
  const state = `${counted(passages, "passage")}, ${pending ? `${number(pending)} still to embed` : "all indexed"}.`;
  return [
    h("p.muted", state, failed > 0 && ` ${failed} failed: run crystal-hub reindex.`),
    problem && h("p.problem", problem),
  ];
}
