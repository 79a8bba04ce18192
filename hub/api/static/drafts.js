// What the user has typed and not saved. It outlasts leaving the page.

import { viewed } from "./api.js";

const PREFIX = "crystal-hub draft ";

export function draftOf(name) {
  const key = PREFIX + JSON.stringify([name, viewed().user]);
  return {
    read: () => JSON.parse(localStorage.getItem(key)),
    keep: (value) => localStorage.setItem(key, JSON.stringify(value)),
    drop: () => localStorage.removeItem(key),
  };
}

/** Has an input keep its text under that name. `clear` on the input ends that. */
export function drafted(name, input) {
  const draft = draftOf(name);
  input.value = draft.read() ?? "";
  input.addEventListener("input", () => (input.value ? draft.keep(input.value) : draft.drop()));
  return Object.assign(input, { clear: () => ((input.value = ""), draft.drop()) });
}

/** Those for one user, or else all. */
export function dropDrafts(user) {
  const ending = user ? `,${JSON.stringify(user)}]` : "";
  for (const key of Object.keys(localStorage)) {
    if (key.startsWith(PREFIX) && key.endsWith(ending)) localStorage.removeItem(key);
  }
}
