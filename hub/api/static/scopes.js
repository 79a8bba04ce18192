// The fields that choose whose memory a page shows, and so whom its actions are for.

import { get, go, viewed } from "./api.js";
import { h } from "./dom.js";
import { field } from "./parts.js";

const LABELS = { session: "Session", user: "User", project: "Project" };
const ACROSS_USERS = ["sessions", "search", "topics"];
const BY_PROJECT = ["profile", "beliefs"];

/** A name counts as soon as its field is left, so the fields never say another than the page. */
export function scopeBar(page, tab) {
  const { q } = page.query;

  function apply(event) {
    event.preventDefault();
    go(page.path, { q, ...Object.fromEntries(new FormData(event.currentTarget)) });
  }

  const nobody = ACROSS_USERS.includes(tab) ? "All users" : "No user: the agent's own memory";
  return h(
    "form.row.filters",
    { onsubmit: apply, onchange: apply, "aria-label": "Whose memory" },
    scopeField(page, "user", nobody),
    BY_PROJECT.includes(tab) && scopeField(page, "project", "All projects"),
    h("button", "Show"),
  );
}

/** It suggests the names that were active last. */
export function scopeField({ home, query }, name, placeholder) {
  const list = h("datalist", { id: `known-${name}` });
  const suggest = ({ sessions }) => {
    const known = new Set(sessions.map((one) => one[name === "session" ? "name" : name]));
    list.append(...[...known].filter(Boolean).map((value) => h("option", { value })));
  };
  if (home) get(`${home}/sessions`, { limit: 200, user: "" }).then(suggest, () => {});
  const input = h("input", {
    name,
    value: query[name],
    placeholder,
    list: list.id,
    "data-key": name,
  });
  return [field(LABELS[name], input), list];
}

/** Says for whom something is added, such as "for ann in shop". */
export function audience() {
  const { user, project } = viewed();
  return `for ${user || "every user"}${project && ` in ${project}`}`;
}
