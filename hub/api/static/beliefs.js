// What an agent believes: its lasting rules, what has changed, and what a new session is told.

import { at, call, get, go } from "./api.js";
import { chip } from "./badges.js";
import { h } from "./dom.js";
import { dropDrafts } from "./drafts.js";
import { live } from "./live.js";
import { button, card, confirmed, empty, paging, searchForm, to, when } from "./parts.js";
import { rules, timeline } from "./rules.js";
import { scopeFields } from "./scopes.js";

export function beliefs(page) {
  const { home, path, query } = page;
  const onsubmit = (event) => {
    event.preventDefault();
    go(path, Object.fromEntries(new FormData(event.target)));
  };
  const advice = "No lasting rules here. Each user has their own, so name one above to see theirs.";
  return [
    h(
      "form.row.filters",
      { onsubmit, "aria-label": "Whose beliefs" },
      scopeFields(page, "user", "project"),
      h("button", "Show"),
    ),
    card("Lasting rules", rules(page, home, advice)),
    card("What would a new session see?", preview(page)),
    card("What has changed", changes(page)),
    query.user && card("Erasure", forget(page)),
  ];
}

function changes(page) {
  const { home, query } = page;
  const { range, paged } = paging(page);
  const line = ({ said, later }) =>
    h(
      "article.hit",
      h(
        "p",
        to(`${home}/events/${said.id}`, when(said.time)),
        " ",
        h("span.verbatim", said.text),
        " ",
        said.project && chip(said.project),
      ),
      timeline(home, said.statement, later),
    );
  const advice = empty("Nothing yet. When the user changes what they said, both are listed here.");
  return live(
    () => get(`${home}/changes`, { ...range, project: query.project }),
    ({ changes }) => paged(changes, (shown) => (shown.length ? shown.map(line) : advice)),
  );
}

function preview(page) {
  const { q, user, project } = page.query;
  const kept = Object.entries({ user, project }).map(([name, value]) =>
    h("input", { type: "hidden", name, value }),
  );
  const load = () => call("POST", `${page.home}/window-preview`, { request: q }, { project });
  const draw = ({ messages }) =>
    messages.map(({ content }) => h("pre.tall", { tabindex: 0 }, content));
  return [
    searchForm(page, "A request, as the user would type it", kept, "Ask"),
    q ? live(load, draw, { once: true }) : h("p.muted", "Nothing is stored, and no model is asked."),
  ];
}

function forget({ agent, path, query: { user } }) {
  async function erase() {
    const typed = await confirmed(`Erase all of ${user}?`, "Erase for good", "Type their name");
    if (typed === null) return null;
    if (typed !== user) throw new Error("That is not their name, so nothing was erased.");
    const done = await call("POST", at`vaults/${agent}/forget`, { kind: "user", id: user });
    dropDrafts(user);
    go(path, { user: "" });
    const missed = done.damaged.map((name) => ` ${name} is damaged, and may still hold a copy.`);
    return `Erased ${user}.${missed.join("")}`;
  }

  return [
    h("p.muted", "This erases their sessions, crystals, rules and scratchpad. It cannot be undone."),
    button("Forget this user", "", erase, "danger"),
  ];
}
