// The scratchpad, which the agent may write while a person edits it.

import { action } from "./actions.js";
import { call, get } from "./api.js";
import { conflict } from "./conflict.js";
import { h } from "./dom.js";
import { draftOf } from "./drafts.js";
import { live } from "./live.js";
import { card, unsavedSign, when } from "./parts.js";

export function scratchpad({ home }) {
  const path = `${home}/scratchpad`;
  const draft = draftOf(path);
  const placeholder = "Empty. Whatever you write here, the agent sees when its next session opens.";
  const unsaved = unsavedSign();
  const editor = h("textarea", { rows: 16, "aria-label": "Scratchpad", placeholder, oninput });
  let base = draft.read()?.base ?? { text: "" };
  editor.value = draft.read()?.text ?? "";
  oninput();

  function oninput() {
    unsaved.show(editor.value !== base.text);
    if (editor.value === base.text) draft.drop();
    else draft.keep({ base, text: editor.value });
  }

  function moveTo(pad, text) {
    base = pad;
    editor.value = text;
    oninput();
  }

  // What the agent writes flows into the editor, unless the user has typed there.
  function follow(pad) {
    if (editor.value === base.text || editor.value === pad.text) moveTo(pad, pad.text);
    if (pad.version === base.version)
      return h("p.muted", pad.modified && ["Last written ", when(pad.modified)]);
    return conflict("The scratchpad", { base: base.text, theirs: pad.text, editor }, (text) => {
      moveTo(pad, text);
      form.querySelector(".conflict").remove();
      editor.focus();
    });
  }

  const onsubmit = action(async () => {
    if (!base.version) return "It has not loaded yet.";
    const [old, text] = [base, editor.value];
    const { version } = await call("PUT", path, { text, version: old.version });
    moveTo({ text, version }, editor.value);
    return { text: "Saved.", undo: () => call("PUT", path, { text: old.text, version }) };
  });
  const form = h(
    "form.stack",
    { onsubmit },
    editor,
    live(() => get(path), follow),
    h("span.row", h("button", "Save"), unsaved),
  );
  return card("Scratchpad", form);
}
