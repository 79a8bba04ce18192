// An edit of a text that someone else has changed meanwhile: both versions, and ways to settle it.

import { h } from "./dom.js";
import { button } from "./parts.js";

/** `settle` is given the text to go on editing. Nothing is saved until the user saves it. */
export function conflict(what, { base, theirs, editor }, settle) {
  const choice = (name, text) => button(name, "", () => void settle(text()));
  return h(
    "div.conflict.stack",
    h("p.problem", `${what} has changed since you began. Yours is above. It now says:`),
    h("pre", { tabindex: 0 }, theirs),
    h(
      "div.row",
      choice("Keep both", () => merged(base, editor.value, theirs)),
      choice("Keep only mine", () => editor.value),
      choice("Discard my edit", () => theirs),
    ),
  );
}

/** Mine, and after it each line that they have added. */
function merged(base, mine, theirs) {
  if (mine === base) return theirs;
  const old = base.split("\n");
  const isNew = (line) => {
    const at = old.indexOf(line);
    return at < 0 || void old.splice(at, 1);
  };
  return [mine.trimEnd(), ...theirs.split("\n").filter(isNew)].join("\n");
}
