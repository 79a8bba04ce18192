// Parts of a page that follow the hub, and actions that change it.

import { h, nodes } from "./dom.js";

const EVERY = 2500;
const parts = new Set();
let toastTimer;

/** Draws what `load` gives, and again whenever that changes. With `once`, it is not reloaded. */
export function live(load, draw, { once = false } = {}) {
  const element = h("div.live", h("p.muted", "Loading…"));
  let drawn, latest;

  async function update() {
    const loading = (latest = load());
    const outcome = await loading.then(
      (data) => ({ data }),
      (error) => ({ error }),
    );
    if (loading !== latest) return;
    const isOffline = outcome.error && !outcome.error.status;
    document.getElementById("connection").textContent = isOffline ? "Reconnecting…" : "";
    const now = outcome.error?.message ?? JSON.stringify(outcome.data);
    if (now === drawn || (isOffline && drawn)) return;
    drawn = now;
    redraw(element, outcome.error ? h("p.problem", now) : draw(outcome.data));
  }

  const part = { element, update, pending: update() };
  if (!once) parts.add(part);
  return element;
}

export function refresh() {
  for (const part of parts) {
    if (part.element.isConnected) part.pending = part.update();
    else parts.delete(part);
  }
  return Promise.all([...parts].map((part) => part.pending));
}

/** An event handler that runs `work`, and says what came of it. */
export function action(work) {
  return async (event) => {
    event.preventDefault();
    try {
      toast(await work(event));
    } catch (error) {
      toast(error.message, "problem");
    }
    await refresh();
  };
}

export function toast(text, kind = "") {
  const element = document.getElementById("toast");
  clearTimeout(toastTimer);
  element.className = kind;
  element.textContent = text ?? "";
  toastTimer = setTimeout(() => (element.textContent = ""), kind ? 12_000 : 4000);
}

// Keyboard focus and opened details outlast a redraw, by their `data-key`.
function redraw(element, children) {
  const keyed = () => [...element.querySelectorAll("[data-key]")];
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
}

(async function poll() {
  for (;;) {
    await new Promise((wake) => setTimeout(wake, EVERY));
    if (!document.hidden) await refresh();
  }
})();
