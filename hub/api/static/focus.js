// Keeps the keyboard's place on a page, whose parts are drawn anew as things change.

const FOCUSABLE = "a[href], button, input, select, textarea, summary, [tabindex='0']";

const main = document.querySelector("main");
const controls = () => [...main.querySelectorAll(FOCUSABLE)];
const keyOf = (control) => (control.matches("summary") ? control.parentNode : control).dataset.key;
let last;

/** If the control that had the focus is gone, its successor gets it, or else its neighbour. */
export function restoreFocus() {
  if (!last || ![document.body, main].includes(document.activeElement)) return;
  const all = controls();
  const same = all.find((one) => one === last.control || (last.key && keyOf(one) === last.key));
  const mayStillCome = main.querySelector(".loading");
  const near = !mayStillCome && all[Math.min(last.place, all.length - 1)];
  (same || near || main).focus({ preventScroll: true });
}

/** Another page starts at its top. */
export function forgetFocus() {
  last = undefined;
}

main.addEventListener("focusin", ({ target: control }) => {
  if (!control.matches(FOCUSABLE) || control.closest("dialog")) return;
  last = { control, key: keyOf(control), place: controls().indexOf(control) };
});

// Someone who clicks on plain text wants to read or select it, and not to go back to a control.
main.addEventListener("pointerdown", ({ target }) => target.closest(FOCUSABLE) || forgetFocus());
