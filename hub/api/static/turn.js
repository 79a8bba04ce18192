// One turn: what the hub added and why, what left, and exactly what was sent.

import { get } from "./api.js";
import { badge, chip } from "./badges.js";
import { h } from "./dom.js";
import { live } from "./live.js";
import { expander } from "./original.js";
import { clamped, counted, empty, number, paging, table } from "./parts.js";

export function turnDetail({ home }, { kept, cause, added, left, messages, ...sizes }) {
  if (!kept) return empty("The messages of this turn have expired, or quoted something that was since withheld or erased.");
  const additions = table(added, {
    Kind: ({ kind }) => chip(kind, "accent"),
    Text: ({ text }) => h("pre", { tabindex: 0 }, text),
    Why: ({ why }) => why.map((reason) => h("p", reason)),
  });
  const departures = table(left, {
    From: ({ origin }) => chip(origin),
    Message: ({ excerpt, shortened }) => [shortened && badge("shortened"), clamped(excerpt)],
    "#Tokens": ({ tokens }) => number(tokens),
    "": ({ id }) => id && h("span.actions", expander(home, id)),
  });
  const gone = left.reduce((sum, { tokens }) => sum + tokens, 0);
  return [
    cause && h("p", badge("rewritten"), cause),
    balance(gone, sizes),
    fold("New at this turn", counted(added.length, "note"), additions),
    fold("Left the window", counted(gone, "token"), departures),
    fold("Sent to the model", counted(messages.length, "message"), messages.map(message)),
    fold("The same as JSON", "", h("pre", { tabindex: 0 }, JSON.stringify(messages, null, 2))),
  ];
}

function balance(gone, { tokens, stayed, came, recounted }) {
  const before = stayed + gone - recounted;
  const correction = recounted ? `, counted anew as ${number(before + recounted)}` : "";
  return h(
    "p.balance",
    `Of the last window's ${counted(before, "token")}${correction}, ${number(gone)} left and `,
    `${number(stayed)} stayed. ${number(came)} came, which makes ${number(tokens)}.`,
  );
}

export function history(page) {
  const { range, paged } = paging(page);
  return live(
    () => get(`${page.path}/history`, range),
    ({ messages, total }) => paged(messages, (shown) => shown.map(message), total),
  );
}

function fold(title, amount, content) {
  return h(
    "details",
    { "data-key": title },
    h("summary", title, h("span.muted", amount)),
    content ?? empty("Nothing at this turn."),
  );
}

// An item of the Responses format has a type in place of a role.
function message({ role, type, content, tool_calls: calls, ...item }) {
  const lines = [
    role ? textOf(content) : JSON.stringify(item),
    ...(calls ?? []).map((call) => `${call.function?.name}(${call.function?.arguments})`),
  ];
  return h(
    "div.message",
    h("span", chip(role ?? type)),
    h("pre", { tabindex: 0 }, lines.filter(Boolean).join("\n")),
  );
}

function textOf(content) {
  if (Array.isArray(content)) return content.map(textOf).join("\n");
  if (!content || typeof content === "string") return content;
  if (content.type === "tool_use") return `${content.name}(${JSON.stringify(content.input)})`;
  return content.text ?? content.thinking ?? textOf(content.content) ?? `[${content.type}]`;
}
