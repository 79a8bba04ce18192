// Shows the original of an item or event, a page at a time.

import { call } from "./api.js";
import { h } from "./dom.js";
import { button, dialog } from "./parts.js";

/** An item needs its session's `path`. An event's id belongs to the whole vault. */
export function expander(home, id, path = `${home}/sessions/dashboard`) {
  return button("Expand", id, async () => {
    const original = h("pre", { tabindex: 0 });
    const more = button("More", "", readOn);
    let lines;

    async function readOn() {
      const page = await call("POST", `${path}/expand`, { id, lines });
      original.append(page.text);
      lines = page.next;
      more.hidden = !lines;
    }

    await readOn();
    dialog(id, original, more);
  });
}
