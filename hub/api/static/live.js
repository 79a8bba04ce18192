// Parts of a page that follow the hub.

import { get, isSignedIn } from "./api.js";
import { h, nodes } from "./dom.js";

const EVERY = 2500;
const parts = new Set();
let answeredAt = new Date();

/** Draws what `load` gives, and again whenever that changes. With `once`, it is not reloaded. */
export function live(load, draw, { once = false } = {}) {
  const element = h("div.live", h("p.muted", "Loading…"));
  const offer = h("button.small.newer", { onclick: () => update(true) }, "Show what is new");
  let drawn, latest;

  async function update(isWanted) {
    const loading = (latest = load());
    const outcome = await loading.then(
      (data) => ({ data }),
      (error) => ({ error }),
    );
    if (loading !== latest) return;
    const isOffline = outcome.error && !outcome.error.status;
    const now = outcome.error?.message ?? JSON.stringify(outcome.data);
    if (now === drawn || (isOffline && drawn)) return;
    if (!isWanted && isBeingRead(element)) return offer.isConnected || element.append(offer);
    drawn = now;
    redraw(element, outcome.error ? h("p.problem", now) : draw(outcome.data));
  }

  update(true);
  if (!once) parts.add({ element, update });
  return element;
}

/** Unless the user has asked for it, a part that is being read stays as it is. */
export function refresh(isWanted = true) {
  for (const part of parts) if (!part.element.isConnected) parts.delete(part);
  return Promise.all([...parts].map((part) => part.update(isWanted)));
}

function isBeingRead(element) {
  const selection = getSelection();
  return (
    (!selection.isCollapsed && selection.containsNode(element, true)) ||
    element.querySelector("details[open], input:focus, textarea:focus") ||
    [...element.querySelectorAll("pre")].some((text) => text.scrollTop)
  );
}

// Keyboard focus and opened details outlast a redraw, by their `data-key`.
function redraw(element, children) {
  const keyed = () => [...element.querySelectorAll("[data-key]")];
  const hadFocus = element.contains(document.activeElement);
  const focused = keyed().findLast((part) => part.contains(document.activeElement))?.dataset.key;
  const opened = new Set(
    keyed()
      .filter((part) => part.open)
      .map((part) => part.dataset.key),
  );
  element.replaceChildren(...nodes(children));
  for (const part of keyed()) {
    if (opened.has(part.dataset.key)) part.open = true;
    if (part.dataset.key !== focused) continue;
    (part.querySelector("summary") ?? part).focus({ preventScroll: true });
  }
  if (hadFocus && !element.contains(document.activeElement)) {
    element.tabIndex = -1;
    element.focus({ preventScroll: true });
  }
}

async function checkConnection() {
  const isThere = await get("status").then(Boolean, (error) => error.status);
  if (isThere) answeredAt = new Date();
  const warning = `The hub does not answer. This is how it was at ${answeredAt.toLocaleTimeString()}.`;
  document.getElementById("connection").textContent = isThere ? "" : warning;
}

(async function poll() {
  for (;;) {
    await new Promise((wake) => setTimeout(wake, EVERY));
    if (!document.hidden && isSignedIn()) await Promise.all([checkConnection(), refresh(false)]);
  }
})();
