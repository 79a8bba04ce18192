// Parts of a page that follow the hub.

import { get, isSignedIn } from "./api.js";
import { h, nodes } from "./dom.js";
import { restoreFocus } from "./focus.js";

const EVERY = 2500;
const parts = new Set();
let answeredAt = new Date();

/** Draws what `load` gives, and again whenever that changes. With `once`, only after actions. */
export function live(load, draw, { once = false } = {}) {
  const element = h("div.live", h("p.muted.loading", "Loading…"));
  const offer = h("button.small.newer", { onclick: () => update(true) }, "Show what is new");
  let drawn, updated;

  // Updates take turns, so that a poll cannot overtake one that the user is waiting for.
  function update(isWanted) {
    const next = () => loadAndDraw(isWanted);
    return (updated = updated ? updated.then(next, next) : next());
  }

  async function loadAndDraw(isWanted) {
    const outcome = await load().then(
      (data) => ({ data }),
      (error) => ({ error }),
    );
    if (drawn && !element.isConnected) return;
    const isOffline = outcome.error && !outcome.error.status;
    const now = outcome.error?.message ?? JSON.stringify(outcome.data);
    if (now === drawn || (isOffline && drawn)) return;
    if (!isWanted && drawn && isBeingRead(element))
      return offer.isConnected || element.append(offer);
    drawn = now;
    redraw(element, outcome.error ? h("p.problem", now) : draw(outcome.data));
  }

  update(true);
  parts.add({ element, update: (isWanted) => (isWanted || !once) && update(isWanted) });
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
    // Any part may push the row away at which the pointer aims, so they all wait.
    document.querySelector(":is(tr, li):hover button") ||
    (!selection.isCollapsed && selection.containsNode(element, true)) ||
    element.querySelector("details[open], input:focus, textarea:focus") ||
    [...element.querySelectorAll("pre")].some((text) => text.scrollTop)
  );
}

// Opened details outlast a redraw, by their `data-key`.
function redraw(element, children) {
  const details = () => [...element.querySelectorAll("details[data-key]")];
  const opened = new Set(details().map((one) => one.open && one.dataset.key));
  element.replaceChildren(...nodes(children));
  for (const one of details()) one.open = opened.has(one.dataset.key);
  restoreFocus();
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
