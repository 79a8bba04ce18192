// One turn: what the hub added and why, what left, and exactly what was sent.

import { get } from "./api.js";
import { h } from "./dom.js";
import { live } from "./live.js";
import { expander } from "./original.js";
import { badge, clamped, counted, empty, number, paging, table } from "./parts.js";

export function turnDetail(path, { kept, cause, added, left, messages }) {
  if (!kept) return empty("The messages of this turn have expired or were erased.");
  const additions = table(added, {
    Kind: ({ kind }) => badge(kind, "accent"),
    Text: ({ text }) => h("pre", { tabindex: 0 }, text),
    Why: ({ why }) => why.map((reason) => h("p", reason)),
  });
  const departures = table(left, {
    From: ({ origin }) => badge(origin),
    Message: ({ excerpt }) => clamped(excerpt),
    "#Tokens": ({ tokens }) => number(tokens),
    "": ({ id }) => h("span.actions", expander(path, id)),
  });
  return [
    cause && h("p", badge("rewritten", "warn"), cause),
    fold("Added by the hub", counted(added.length, "note"), additions),
    fold("Left the window", counted(left.length, "message"), departures),
    fold("Sent to the model", counted(messages.length, "message"), messages.map(message)),
    fold("The same as JSON", "", h("pre", { tabindex: 0 }, JSON.stringify(messages, null, 2))),
  ];
}

export function history(page) {
  const { offset, limit, links } = paging(page);
  const advice = empty("It has no messages either. Check its name in the list of sessions.");
  return live(
    () => get(`${page.path}/history`, { offset, limit }),
    ({ messages, total }) => [
      total ? messages.map(message) : advice,
      links(messages.length, total),
    ],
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

function message({ role, content, tool_calls: calls }) {
  const lines = [
    textOf(content),
    ...(calls ?? []).map((call) => `${call.function?.name}(${call.function?.arguments})`),
  ];
  return h(
    "div.message",
    h("span", badge(role)),
    h("pre", { tabindex: 0 }, lines.filter(Boolean).join("\n")),
  );
}

function textOf(content) {
  if (Array.isArray(content)) return content.map(textOf).join("\n");
  if (!content || typeof content === "string") return content;
  if (content.type === "tool_use") return `${content.name}(${JSON.stringify(content.input)})`;
  return content.text ?? content.thinking ?? textOf(content.content) ?? `[${content.type}]`;
}
