// Shows the original of an item or event, a page at a time.

import { call } from "./api.js";
import { h } from "./dom.js";
import { button, dialog } from "./parts.js";

/** Any session's path will do for an event, since ids belong to the whole vault. */
export function expander(sessionPath, id, text = "Expand") {
  return button(text, id, async () => {
    const original = h("pre", { tabindex: 0 });
    const more = button("More", "", readOn);
    let lines;

    async function readOn() {
      const page = await call("POST", `${sessionPath}/expand`, { id, lines });
      original.append(page.text);
      lines = page.next;
      more.hidden = !lines;
    }

    await readOn();
    dialog(id, original, more);
  });
}
