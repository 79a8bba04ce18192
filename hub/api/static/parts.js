// What several pages are made of.

import { link } from "./api.js";
import { h } from "./dom.js";
import { action } from "./live.js";

export const PAGE = 25;

export const number = (value) => value.toLocaleString("en");
export const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
export const code = (text) => h("code", text);
export const badge = (text, kind = "plain") => h(`span.badge.${kind}`, text);
export const empty = (...advice) => h("p.empty", advice);
export const clamped = (text) => text && h("span.clamped", text);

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
  const step = (text, by) => {
    const href = link(path, { ...query, [name]: Math.max(offset + by, 0) });
    return h("a", { href, "data-key": `${name} ${text}` }, text);
  };
  return {
    offset,
    limit: PAGE,
    links(shown, total) {
      const hasMore = total === undefined ? shown === PAGE : offset + shown < total;
      if (!offset && !hasMore) return null;
      const range = `${offset + 1}–${offset + shown}${total ? ` of ${number(total)}` : ""}`;
      return h(
        "nav.pager",
        offset > 0 && step("Previous", -PAGE),
        shown > 0 && h("span", range),
        hasMore && step("Next", PAGE),
      );
    },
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
export function searchForm({ path, query }, label, ...extras) {
  const onsubmit = (event) => {
    event.preventDefault();
    location.hash = link(path, Object.fromEntries(new FormData(event.target)));
  };
  const input = h("input", {
    type: "search",
    name: "q",
    value: query.q,
    placeholder: label,
    "aria-label": label,
    "data-key": "q",
  });
  return h("form.row", { role: "search", onsubmit }, input, extras, h("button", "Search"));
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

/** Asks for a reason, which may be left empty. Gives null if the user backs out. */
export function confirmed(title, verb) {
  const reason = h("input", { autofocus: true });
  const form = h(
    "form.stack",
    { method: "dialog" },
    field("Reason, for the audit log", reason),
    h("button.danger", { value: "yes" }, verb),
  );
  const element = dialog(title, form);
  return new Promise((done) =>
    element.addEventListener("close", () => done(element.returnValue ? reason.value : null)),
  );
}
