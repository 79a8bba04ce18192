// Shows the original of an item or event.

import { at, get } from "./api.js";
import { h } from "./dom.js";
import { button, dialog } from "./parts.js";

/** An item needs its session's `path`. An event's id belongs to the whole vault. */
export function expander(home, id, path = `${home}/sessions/dashboard`) {
  return button("Expand", id, async () => {
    const { text } = await get(`${path}/${at`originals/${id}`}`);
    dialog(id, h("pre", { tabindex: 0 }, text));
  });
}
