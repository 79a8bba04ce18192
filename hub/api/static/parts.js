// What several pages are made of.

import { action } from "./actions.js";
import { go, link, viewed } from "./api.js";
import { h } from "./dom.js";
import { drafted } from "./drafts.js";

export const PAGE = 25;
const LONGEST_LIST = 1000;
const SHORT = 120;

export const number = (value) => value.toLocaleString("en");
export const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
export const code = (text) => h("code", text);
export const empty = (...advice) => h("p.empty", advice);
export const clamped = (text) => text && h("span.clamped", text);

/** A text of any length. A long one opens in place. */
export function foldable(text, key) {
  if (!text || (text.length <= SHORT && !text.includes("\n"))) return text;
  const start = `${text.slice(0, SHORT).split("\n")[0]}…`;
  return h(
    "details.long",
    { "data-key": key },
    h("summary", start),
    h("pre", { tabindex: 0 }, text),
  );
}

export function to(path, text, query) {
  const href = link(path, query);
  return h("a", { href, "data-key": href }, text);
}

export function button(text, key, work, kind = "small") {
  const name = `${text} ${key}`.trim();
  return h(
    `button.${kind}`,
    { type: "button", "aria-label": name, "data-key": name, onclick: action(work) },
    text,
  );
}

export function card(title, ...content) {
  return h("section.card", { "aria-label": title }, h("h2", title), content);
}

export function when(time) {
  const moment = new Date(time);
  const isToday = moment.toDateString() === new Date().toDateString();
  const form = isToday ? { timeStyle: "short" } : { dateStyle: "medium" };
  return h(
    "time",
    { datetime: time, title: moment.toLocaleString() },
    moment.toLocaleString([], form),
  );
}

/** `columns` maps each heading to what a row has under it. A `#` makes a column of figures. */
export function table(rows, columns, otherwise) {
  if (!rows.length) return otherwise;
  const cell = (tag, name, content) =>
    h(
      name.startsWith("#") ? `${tag}.figure` : tag,
      { "data-name": name.replace("#", "") },
      content,
    );
  const names = Object.keys(columns);
  return h(
    "table",
    h(
      "thead",
      h(
        "tr",
        names.map((name) => cell("th", name, name.replace("#", ""))),
      ),
    ),
    h(
      "tbody",
      rows.map((row) =>
        h(
          "tr",
          names.map((name) => cell("td", name, columns[name](row))),
        ),
      ),
    ),
  );
}

/** The page of a list that the address asks for, under the parameter `name`. */
export function paging({ path, query }, name = "from") {
  const offset = Math.max(parseInt(query[name]) || 0, 0);
  const at = (start) => link(path, { ...query, [name]: Math.max(start, 0) });
  const step = (text, by) => h("a", { href: at(offset + by), "data-key": `${name} ${text}` }, text);

  /** `rows` start at `offset`, and one beyond the page says that there are more. */
  function paged(rows, draw, total) {
    if (offset && !rows.length) {
      location.replace(at(total ? Math.floor((total - 1) / PAGE) * PAGE : 0));
      return null;
    }
    const shown = rows.slice(0, PAGE);
    const range = `${offset + 1}–${offset + shown.length}${total ? ` of ${number(total)}` : ""}`;
    const links = [
      offset > 0 && step("Previous", -PAGE),
      h("span", range),
      rows.length > PAGE && step("Next", PAGE),
    ];
    return [draw(shown), (offset > 0 || rows.length > PAGE) && h("nav.pager", links)];
  }

  return {
    range: { offset, limit: PAGE + 1 },
    /** For `ofAll`, from a route that has no offset. */
    limit: Math.min(offset + PAGE + 1, LONGEST_LIST),
    paged,
    ofAll: (rows, draw) => paged(rows.slice(offset), draw, rows.length),
  };
}

export function meter(tokens, budget) {
  if (!budget) return h("span.muted", "no window");
  const width = `${Math.min((100 * tokens) / budget, 100)}%`;
  const title = `${number(tokens)} of ${number(budget)} tokens`;
  return h(
    "span.meter",
    { title },
    h("span.track", h("span", { style: { width } })),
    `${Math.round((100 * tokens) / budget)}%`,
  );
}

/** A form whose fields go into the address, so that a search can be shared. */
export function searchForm({ path, query }, label, extras, verb = "Search") {
  const onsubmit = (event) => {
    event.preventDefault();
    go(path, { ...viewed(), ...Object.fromEntries(new FormData(event.target)) });
  };
  const input = h("input", {
    type: "search",
    name: "q",
    value: query.q,
    placeholder: label,
    "aria-label": label,
    "data-key": "q",
  });
  return h("form.row", { role: "search", onsubmit }, input, h("button", verb), extras);
}

/** One line to type, and a button. `work` is given the text, which stays if that fails. */
export function adder(name, label, verb, work) {
  const attributes = { required: true, placeholder: label, "aria-label": label, "data-key": name };
  const input = drafted(name, h("input", attributes));
  const onsubmit = action(async () => {
    const done = await work(input.value);
    input.clear();
    return done;
  });
  return h("form.row", { onsubmit }, input, h("button", { "data-key": `${name} button` }, verb));
}

/** A line beside an editor's Save button, which `show` turns on while there is something to save. */
export function unsavedSign() {
  const sign = h("span.badge.warn", { hidden: true }, "Not saved yet");
  return Object.assign(sign, { show: (isUnsaved) => (sign.hidden = !isUnsaved) });
}

export function field(label, input) {
  return h("label.field", h("span", label), input);
}

export function dialog(title, ...content) {
  const close = h("button.small", { onclick: () => element.close() }, "Close");
  const top = h("div.row.spread", h("h2", title), close);
  const element = h(
    "dialog",
    { "aria-label": title, onclose: () => element.remove() },
    top,
    content,
  );
  document.querySelector("main").append(element);
  element.showModal();
  return element;
}

/**
 * Asks before a step is taken, and shows the `content` first. Gives the text that was typed under
 * the `label`, if there is one, or null if the user backs out.
 */
export function confirmed(title, verb, { label, content }) {
  const answer = h("input", { autofocus: true });
  const form = h(
    "form.stack",
    { method: "dialog" },
    content,
    label && field(label, answer),
    h("button.danger", { value: "yes" }, verb),
  );
  const element = dialog(title, form);
  return new Promise((done) => {
    element.addEventListener("close", () => done(element.returnValue ? answer.value : null));
    addEventListener("hashchange", () => done(null), { once: true });
  });
}
