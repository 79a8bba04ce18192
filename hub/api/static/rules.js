// A list of rules, and what a person can do about each: a session's, or the lasting ones.

import { at, call, get } from "./api.js";
import { badge, chip } from "./badges.js";
import { h } from "./dom.js";
import { live } from "./live.js";
import { adder, button, empty, paging, table, to, when } from "./parts.js";
import { audience } from "./scopes.js";

/** `path` is that of the session, or of the agent. */
export function rules(page, path, advice) {
  const { home } = page;
  const isSession = path !== home;
  const retire = (id) => call("DELETE", `${path}/${at`rules/${id}`}`);
  const restore = (id) => call("POST", `${home}/${at`rules/${id}/restore`}`);

  function change({ id, isEnded, lifetime, session }) {
    const isOwn = isSession && (lifetime === "task" || session === page.id);
    const verb = isOwn ? "Unpin" : "Retire";
    const [name, forth, back] = isEnded ? ["Restore", restore, retire] : [verb, retire, restore];
    const text = `${id} ${isEnded ? "holds again" : "has ended"}.`;
    return button(name, id, () => forth(id).then(() => ({ text, undo: () => back(id) })));
  }

  function state({ isEnded, in_window: isIn, pinned }) {
    if (isEnded) return [badge("ended"), isIn && badge("still being sent")];
    return [
      pinned && badge("pinned"),
      isSession && badge(isIn ? "in the window" : "out of the window"),
    ];
  }

  const columns = {
    Rule: (rule) => [
      h(rule.isEnded ? "s.verbatim" : "span.verbatim", rule.text),
      timeline(home, rule.statement, rule.later),
    ],
    Said: ({ event, time, user, project }) => [
      event && [user ?? "The user", ", ", to(`${home}/events/${event}`, when(time)), " "],
      project && chip(project),
    ],
    Why: ({ lifetime, why }) => h("span.muted", isSession && `${lifetime}: `, why),
    State: state,
    "": (rule) => h("span.actions", change(rule)),
  };

  async function load() {
    const lists = [false, true].map((ended) => get(`${path}/rules`, { carried: isSession, ended }));
    const [held, ended] = await Promise.all(lists);
    return [...held.rules, ...ended.rules.map((rule) => ({ ...rule, isEnded: true }))];
  }

  async function add(text) {
    const known = (await get(`${path}/rules`)).rules.map((rule) => rule.id);
    const pinned = await call("POST", `${path}/rules`, { text });
    return known.includes(pinned.id)
      ? `${pinned.id} says that already.`
      : { text: pinned.text, undo: () => retire(pinned.id) };
  }

  const { ofAll } = paging(page, "rules");
  return [
    live(load, (all) => ofAll(all, (shown) => table(shown, columns, empty(advice)))),
    adder(`${path} rule`, "A rule to pin", isSession ? "Pin" : `Pin ${audience()}`, add),
  ];
}

/** What followed a statement, in order of time. Each link can be cut. */
export function timeline(home, earlier, later) {
  function entry({ id, text, time, statement }) {
    const path = `${home}/links/${earlier}/${statement}`;
    const cut = async () => ({ ...(await call("DELETE", path)), undo: () => call("PUT", path) });
    return h(
      "li",
      to(`${home}/events/${id}`, when(time)),
      h("span.verbatim", text),
      button("Cut link", `to “${text}”`, cut, "small"),
    );
  }

  return later.length > 0 && h("ol.timeline", later.map(entry));
}
