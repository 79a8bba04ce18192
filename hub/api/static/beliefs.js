// What an agent believes: its lasting rules, what has changed, and what a new session is told.

import { call, get } from "./api.js";
import { chip } from "./badges.js";
import { h } from "./dom.js";
import { live } from "./live.js";
import { card, empty, paging, searchForm, to, when } from "./parts.js";
import { rules, timeline } from "./rules.js";

export function beliefs(page) {
  const advice = "No lasting rules here. Each user has their own, so name one above to see theirs.";
  return [
    card("Lasting rules", rules(page, page.home, advice)),
    card("What would a new session see?", preview(page)),
    card("What has changed", changes(page)),
  ];
}

/** What the user said, with a link to where they said it, and what followed. */
export function statement(home, { said, later }) {
  const source = to(`${home}/events/${said.id}`, when(said.time));
  return [
    h("p", source, " ", h("span.verbatim", said.text), " ", said.project && chip(said.project)),
    timeline(home, said.statement, later),
  ];
}

function changes(page) {
  const { range, paged } = paging(page);
  const line = (change) => h("article.hit", statement(page.home, change));
  const advice = empty("Nothing yet. When the user changes what they said, both are listed here.");
  return live(
    () => get(`${page.home}/changes`, range),
    ({ changes }) => paged(changes, (shown) => (shown.length ? shown.map(line) : advice)),
  );
}

function preview(page) {
  const { q } = page.query;

  // Each session marks its notes in its own way, which is no change worth drawing.
  async function load() {
    const { messages } = await call("POST", `${page.home}/window-preview`, { request: q });
    return messages.map(({ content }) => content.replace(/(?<=<\/?hub)-[a-z]+/g, ""));
  }

  const draw = (texts) => texts.map((text) => h("pre.tall", { tabindex: 0 }, text));
  return [
    searchForm(page, "A request, as the user would type it", null, "Ask"),
    q ? live(load, draw) : h("p.muted", "Nothing is stored, and no model is asked."),
  ];
}
