// Badges, and what each means.

import { h } from "./dom.js";

const MEANINGS = {
  "in the window": ["accent", "The model was sent it at its last turn."],
  "out of the window": ["plain", "The model was not sent it. It is stored, and can come back."],
  "cut short": ["plain", "Only its start and its end fit."],
  "a stub": ["plain", "One line stands for it."],
  kept: ["good", "It is to stay whole, for as long as it fits."],
  "kept, but not in": ["warn", "It comes back with the next window, if it fits."],
  summarised: ["accent", "The agent's summary stands for it."],
  evicted: ["bad", "It was taken out, and is not recalled unasked."],
  pinned: ["accent", "Someone chose it. It goes ahead of all that the hub has found."],
  ended: ["bad", "It was retired or lifted."],
  "still being sent": ["warn", "It has ended, but its words were in the last window."],
  rewritten: ["warn", "The window was made afresh, so the provider's cache missed."],
  shortened: ["plain", "A stub, a summary or a part of it stays."],
  abandoned: ["bad", "It is on a branch that the user has edited away."],
  coordinator: ["accent", "It may read every vault, and assign work to any agent."],
  agent: ["plain", "It reads only what it owns or was granted."],
  personal: ["good", "Its sessions that name no user are one person's, and share their memory."],
  out: ["accent", "The task is open."],
  returned: ["good", "Its result went to the sender."],
  declined: ["bad", "The assignee turned it down."],
  revoked: ["bad", "The parent ended its sub-agent's access."],
  withdrawn: ["bad", "The sender took it back."],
  expired: ["bad", "Its time ran out."],
  running: ["good", "Its members can use it."],
  stopped: ["plain", "Only its standing rules hold."],
  read_only: ["plain", "Members can add nothing."],
  disable_memory: ["plain", "Its facts are switched off."],
  disable_imports: ["plain", "It takes no new events."],
  disable_inquiries: ["plain", "Its inquiries are switched off."],
};

/** For a word that is data, such as a keyword. */
export const chip = (text, kind = "plain") => h(`span.badge.${kind}`, text);

export function badge(name) {
  const [kind, title] = MEANINGS[name];
  return h(`span.badge.${kind}`, { title }, name);
}

/** A finger or a keyboard reaches no tooltip. */
export function legend() {
  const entry = ([name, [, meaning]]) => [h("dt", badge(name)), h("dd", meaning)];
  return h(
    "details.glossary",
    h("summary", "What the badges mean"),
    h("dl", Object.entries(MEANINGS).map(entry)),
  );
}
