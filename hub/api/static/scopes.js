// Fields that name a session, a user or a project, and suggest those that were active last.

import { get } from "./api.js";
import { h } from "./dom.js";
import { field } from "./parts.js";

const LABELS = { session: "Session", user: "User", project: "Project" };

export function scopeFields({ home, query }, ...names) {
  const recent = get(`${home}/sessions`, { limit: 200, user: "" }).catch(() => ({ sessions: [] }));
  return names.map((name) => {
    const list = h("datalist", { id: `known-${name}` });
    recent.then(({ sessions }) => {
      const known = new Set(sessions.map((one) => one[name === "session" ? "name" : name]));
      list.append(...[...known].filter(Boolean).map((value) => h("option", { value })));
    });
    const input = h("input", { name, value: query[name], list: list.id, "data-key": name });
    return [field(LABELS[name], input), list];
  });
}
