// One event, among those that were said around it.

import { at, get } from "./api.js";
import { badge, chip } from "./badges.js";
import { h } from "./dom.js";
import { live } from "./live.js";
import { expander } from "./original.js";
import { card, to, when } from "./parts.js";

export function conversation({ home, path, id }) {
  function message({ id: own, speaker, time, text, is_cut: isCut }) {
    return h(
      "div.message",
      { "aria-current": own === id && "true", tabindex: own === id && -1 },
      h("span", chip(speaker), h("br"), to(`${home}/events/${own}`, when(time))),
      h("div.stack", h("pre", { tabindex: 0 }, text), isCut && expander(home, own)),
    );
  }

  function draw({ session, turn, abandoned, events }) {
    const place = `${home}/${at`sessions/${session}`}`;
    const shown = events.map(message);
    const chosen = shown[events.findIndex((event) => event.id === id)];
    requestAnimationFrame(() => chosen?.scrollIntoView({ block: "center" }));
    return [
      h(
        "p.row",
        session && to(place, `The session ${session}`),
        turn && to(place, `Its window at turn ${turn}`, { turn }),
        abandoned && badge("abandoned"),
      ),
      shown,
      h("p.muted", "Follow the time of the first or the last message to read on."),
    ];
  }

  return card(
    "Conversation",
    live(() => get(path), draw, { once: true }),
  );
}
