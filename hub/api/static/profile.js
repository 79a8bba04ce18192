// What a user has said of themselves, and the ways to have it forgotten.

import { at, call, get, go } from "./api.js";
import { statement } from "./beliefs.js";
import { h } from "./dom.js";
import { dropDrafts } from "./drafts.js";
import { live } from "./live.js";
import {
  adder,
  button,
  card,
  code,
  confirmed,
  counted,
  empty,
  paging,
  table,
  when,
} from "./parts.js";

export function profile(page) {
  const { home, query } = page;
  return [
    card("Profile", lines(page)),
    card(
      "Forget a subject",
      h("p.muted", "You are shown what would be withheld before anything changes."),
      adder(`${home} subject`, "A subject, such as my old address", "Preview", (subject) =>
        withhold(home, subject),
      ),
    ),
    card("Withheld", withheld(page)),
    query.user && card("Erase this user", erasure(page)),
  ];
}

function lines({ home }) {
  const columns = {
    Said: (line) => statement(home, line),
    "": ({ said: { text } }) =>
      h(
        "span.actions",
        button("Withhold", `“${text}”`, () => withhold(home, text)),
      ),
  };
  const advice = empty("Nothing yet. Each user has their own profile, so name one above.");
  return live(
    () => get(`${home}/profile`),
    ({ lines }) => table(lines, columns, advice),
  );
}

async function withhold(home, subject) {
  const { parts } = await call("POST", `${home}/withheld`, { subject, dry_run: true });
  if (!parts.length) throw new Error("Nothing was found on that subject. Try other words.");
  const content = [h("p", "The model will no longer be shown these words."), quoted(parts)];
  if ((await confirmed("Withhold this?", "Withhold it", { content })) === null) return null;
  const done = await call("POST", `${home}/withheld`, { subject });
  const undo = () => call("POST", `${home}/withheld/${done.id}/restore`);
  return { text: `Withheld ${counted(done.parts.length, "passage")}.`, undo };
}

function quoted(parts) {
  const part = ({ id, text }) => h("li", code(id), h("span.verbatim", text));
  return h("ol.timeline", parts.map(part));
}

function withheld(page) {
  const { home, agent } = page;

  async function erase({ id, parts }) {
    const content = [
      h("p", "These words leave the hub for good. There is no Undo."),
      quoted(parts),
    ];
    if ((await confirmed(`Erase ${id}?`, "Erase for good", { content })) === null) return null;
    return erased(id, await call("POST", at`vaults/${agent}/forget`, { kind: "withheld", id }));
  }

  const columns = {
    Subject: ({ subject, parts }) => [h("span.verbatim", subject), quoted(parts)],
    Since: ({ time }) => when(time),
    "": (one) =>
      h(
        "span.actions",
        button("Restore", one.id, () => call("POST", `${home}/withheld/${one.id}/restore`)),
        button("Erase", one.id, () => erase(one)),
      ),
  };
  const { ofAll } = paging(page, "withheld");
  return live(
    () => get(`${home}/withheld`),
    ({ withheld }) =>
      ofAll(withheld, (shown) => table(shown, columns, empty("Nothing is withheld."))),
  );
}

function erasure({ agent, path, query: { user } }) {
  const choice = (where, route, request) =>
    button(`Erase from ${where}`, "", () => erase(where, route, request), "danger");

  async function erase(where, route, request) {
    const label = "Type their name";
    const typed = await confirmed(`Erase ${user} from ${where}?`, "Erase for good", { label });
    if (typed === null) return null;
    if (typed !== user) throw new Error("That is not their name, so nothing was erased.");
    const done = await call("POST", route, request);
    dropDrafts(user);
    go(path, { user: "" });
    return erased(`${user} from ${where}`, done);
  }

  return [
    h(
      "p.muted",
      "This erases their sessions, crystals, rules and scratchpad. It cannot be undone.",
    ),
    h(
      "div.row",
      choice("every agent", "users/forget", { user }),
      choice("this agent only", at`vaults/${agent}/forget`, { kind: "user", id: user }),
    ),
  ];
}

function erased(what, { damaged }) {
  const missed = damaged.map((name) => ` ${name} is damaged, and may still hold a copy.`);
  return `Erased ${what}.${missed.join("")}`;
}
