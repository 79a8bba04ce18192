// What the user does to the hub: one thing at a time, each with a way back.

import { asUser, viewedUser } from "./api.js";
import { h, nodes } from "./dom.js";
import { refresh } from "./live.js";

let isBusy = false;
let toastTimer;

/** An event handler that runs `work`, which gives a text or `{ text, undo }`. */
export function action(work) {
  return async (event) => {
    event.preventDefault();
    if (isBusy) return;
    isBusy = true;
    try {
      const user = viewedUser();
      const done = await work(event);
      if (done) toast(done.text ?? done, "", done.undo && (() => asUser(user, done.undo)));
    } catch (error) {
      toast(error.message, "problem");
    }
    isBusy = false;
    await refresh();
  };
}

/** One that can be undone stays until it is closed, or another comes. */
export function toast(text, kind = "", undo = null) {
  const element = document.getElementById("toast");
  const close = () => element.replaceChildren();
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
