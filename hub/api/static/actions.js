// What the user does to the hub: one thing at a time, each with a way back.

import { asViewed, viewed } from "./api.js";
import { h, nodes } from "./dom.js";
import { restoreFocus } from "./focus.js";
import { refresh } from "./live.js";

let isBusy = false;
let toastTimer, lastDone;

/** An event handler that runs `work`, which gives a text or `{ text, undo }`. */
export function action(work) {
  return async (event) => {
    event.preventDefault();
    if (isBusy) return;
    isBusy = true;
    const scope = viewed();
    let done;
    try {
      done = await work(event);
    } catch (error) {
      toast(error.message, "problem");
    }
    isBusy = false;
    // Success is announced once the page shows it, since its buttons act on the old state until then.
    if (done) {
      lastDone = event;
      document.getElementById("toast").replaceChildren();
    }
    await refresh();
    if (lastDone === event)
      toast(done.text ?? done, "", done.undo && (() => asViewed(scope, done.undo)));
    restoreFocus();
  };
}

/** One that can be undone stays until it is closed, or another comes. */
export function toast(text, kind = "", undo = null) {
  const element = document.getElementById("toast");
  const close = () => {
    element.replaceChildren();
    restoreFocus();
  };
  const takeBack = action(() => undo().then(() => "Undone."));
  const buttons = undo && [
    h("button.small.undo", { onclick: takeBack, "aria-keyshortcuts": "Control+Z" }, "Undo"),
    h("button.small", { onclick: close }, "Dismiss"),
  ];
  clearTimeout(toastTimer);
  element.className = kind;
  element.replaceChildren(...nodes([h("span", text), buttons]));
  if (!undo) toastTimer = setTimeout(close, kind ? 12_000 : 4000);
}

addEventListener("keydown", (event) => {
  const isUndo = event.key === "z" && (event.ctrlKey || event.metaKey);
  if (!isUndo || event.target.matches("input, textarea")) return;
  event.preventDefault(); // The browser would also undo the last typing, in whatever field.
  document.querySelector(".undo")?.click();
});

// By the second click of a double click, another button may be where the first one was.
addEventListener(
  "click",
  (event) => {
    if (event.detail < 2 || !event.target.closest("button")) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);
