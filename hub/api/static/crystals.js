// A vault's crystals, and one crystal with its versions.

import { at, call, get, link } from "./api.js";
import { h } from "./dom.js";
import { action, live } from "./live.js";
import {
  badge,
  button,
  card,
  code,
  confirmed,
  empty,
  field,
  paging,
  searchForm,
  table,
  to,
  when,
} from "./parts.js";

export function crystals(page) {
  const { home, query } = page;
  const { limit, offset, links } = paging(page);
  const columns = {
    Id: ({ id }) => to(`${home}/${at`crystals/${id}`}`, code(id)),
    Summary: ({ summary, pinned }) => [pinned && badge("pinned", "accent"), summary],
    ...(query.q ? {} : { Keywords: ({ keywords }) => keywords.map((word) => badge(word)) }),
    Updated: ({ updated, time }) => when(updated ?? time),
  };
  const advice = empty(
    "No crystals yet. The agent saves one with ",
    code("<vault_write>"),
    ", and you can with ",
    code(`crystal-hub vault write ${page.agent} TEXT`),
    ".",
  );
  const list = query.q
    ? live(
        () => call("POST", `${home}/crystal-search`, { query: query.q, limit }),
        ({ hits }) => table(hits, columns, empty("No crystal matches. Try other words.")),
      )
    : live(
        () => get(`${home}/crystals`, { limit, offset }),
        ({ crystals, total }) => [table(crystals, columns, advice), links(crystals.length, total)],
      );
  return card("Crystals", searchForm(page, "Search crystals"), list);
}

export function crystal({ home, path, id }) {
  if (id.includes("/"))
    return empty(
      "This crystal is shared. ",
      to(`agents/${id.replace("/", "/crystals/")}`, "Open it in its owner's vault."),
    );
  const columns = {
    "#Version": ({ version }) => version,
    Written: ({ updated }) => when(updated),
    By: ({ author }) => author,
    Text: ({ text }) => h("span.verbatim", text),
    Keywords: ({ keywords }) => keywords.map((word) => badge(word)),
  };
  return [
    card(
      "Edit",
      live(
        () => get(path),
        (current) => editor(home, path, current),
        { once: true },
      ),
    ),
    card(
      "Versions",
      live(
        () => get(`${path}/versions`),
        ({ crystals }) => table(crystals, columns),
      ),
    ),
  ];
}

function editor(home, path, current) {
  const inputs = {
    text: h("textarea", { rows: 6, required: true }, current.text),
    summary: h("input", { value: current.summary }),
    keywords: h("input", { value: current.keywords.join(", ") }),
    topic: h("input", { value: current.topic }),
  };
  const pin = h("input", { type: "checkbox", checked: current.pinned });

  // A summary that was left as it is follows the new text, so only changes are sent.
  const onsubmit = action(async () => {
    const changed = Object.entries(inputs).filter(
      ([, input]) => input.value !== input.defaultValue,
    );
    const fields = Object.fromEntries(changed.map(([name, input]) => [name, input.value]));
    const done = await call("PATCH", path, {
      ...fields,
      pin: pin.checked,
      version: current.version,
    });
    form.replaceWith(editor(home, path, done.crystal));
    document.querySelector("main textarea").focus();
    return done.outcome === "unchanged"
      ? "Nothing has changed."
      : `Saved as version ${done.crystal.version}.`;
  });

  async function remove() {
    const reason = await confirmed(`Delete ${current.id}?`, "Delete it");
    if (reason === null) return null;
    await call("DELETE", path, { reason });
    location.hash = link(`${home}/crystals`);
    return `Deleted ${current.id}.`;
  }

  const form = h(
    "form.stack",
    { onsubmit },
    field("Text", inputs.text),
    field("Summary", inputs.summary),
    h("div.row", field("Keywords, with commas", inputs.keywords), field("Topic", inputs.topic)),
    h("label.row", pin, "Pinned: every session opens with it"),
    h("div.row.spread", h("button", "Save"), button("Delete", "", remove, "danger")),
  );
  return form;
}
