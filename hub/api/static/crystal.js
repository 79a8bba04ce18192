// One crystal: its editor, and its versions.

import { action } from "./actions.js";
import { call, get, go } from "./api.js";
import { chip } from "./badges.js";
import { conflict } from "./conflict.js";
import { h } from "./dom.js";
import { draftOf } from "./drafts.js";
import { live } from "./live.js";
import { button, card, confirmed, empty, field, table, to, when } from "./parts.js";

/** What a person can change, as the API takes it. */
const fieldsOf = (crystal) => ({
  text: crystal.text,
  summary: crystal.given_summary ?? "",
  keywords: crystal.keywords.join(", "),
  topic: crystal.topic ?? "",
  pin: crystal.pinned,
});

export function crystal(page) {
  const { path, id } = page;
  if (id.includes("/"))
    return empty(
      "This crystal is shared. ",
      to(`agents/${id.replace("/", "/crystals/")}`, "Open it in its owner's vault."),
    );

  function goBack(old, current) {
    const work = () => save(path, fieldsOf(old), current);
    return old !== current && button("Go back to", `version ${old.version}`, work);
  }

  const versions = ({ crystals }) =>
    table(crystals, {
      "#Version": ({ version }) => version,
      Written: ({ updated }) => when(updated),
      By: ({ author }) => author,
      Text: ({ text }) => h("span.verbatim", text),
      Keywords: ({ keywords }) => keywords.map((word) => chip(word)),
      "": (old) => h("span.actions", goBack(old, crystals[0])),
    });
  return [
    card("Edit", editor(page)),
    card(
      "Versions",
      live(() => get(`${path}/versions`), versions),
    ),
  ];
}

async function save(path, fields, base) {
  const { outcome, crystal } = await call("PATCH", path, { ...fields, version: base.version });
  if (outcome === "unchanged") return "Nothing has changed.";
  const undo = () => call("PATCH", path, { ...fieldsOf(base), version: crystal.version });
  return { text: `Saved as version ${crystal.version}.`, undo, saved: crystal };
}

function editor({ home, path, id }) {
  const draft = draftOf(path);
  const inputs = {
    text: h("textarea", { rows: 6, required: true }),
    summary: h("input", { placeholder: "The first line" }),
    keywords: h("input"),
    topic: h("input"),
    pin: h("input", { type: "checkbox" }),
  };
  const property = (name) => (name === "pin" ? "checked" : "value");
  const names = Object.keys(inputs);
  const typed = () => Object.fromEntries(names.map((name) => [name, inputs[name][property(name)]]));
  const fill = (fields) => names.forEach((name) => (inputs[name][property(name)] = fields[name]));
  const edited = () => names.filter((name) => base && typed()[name] !== fieldsOf(base)[name]);
  const oninput = () => (edited().length ? draft.keep({ base, fields: typed() }) : draft.drop());
  let base = draft.read()?.base;
  if (base) fill(draft.read().fields);

  // A field that the user has left alone takes the newer value.
  function moveTo(current, text = current.text) {
    const own = Object.fromEntries(edited().map((name) => [name, typed()[name]]));
    fill({ ...fieldsOf(current), ...own, text });
    base = current;
    oninput();
  }

  function follow(current) {
    if (current.text === (base ?? current).text && edited().includes("text"))
      return void moveTo(current, inputs.text.value);
    if (!edited().includes("text") || inputs.text.value === current.text)
      return void moveTo(current);
    const texts = { base: base.text, theirs: current.text, editor: inputs.text };
    return conflict(id, texts, (text) => {
      moveTo(current, text);
      form.querySelector(".conflict").remove();
      inputs.text.focus();
    });
  }

  async function remove() {
    const reason = await confirmed(`Delete ${id}?`, "Delete it", "Reason, for the audit log");
    if (reason === null) return null;
    await call("DELETE", path, { reason });
    draft.drop();
    go(`${home}/crystals`);
    return { text: `Deleted ${id}.`, undo: () => call("POST", `${path}/restore`) };
  }

  const onsubmit = action(async () => {
    if (!base) return "There is nothing to save.";
    const sent = typed();
    const done = await save(path, sent, base);
    const saved = done.saved ?? base;
    const since = Object.entries(typed()).filter(([name, value]) => value !== sent[name]);
    fill({ ...fieldsOf(saved), ...Object.fromEntries(since) });
    base = saved;
    oninput();
    return done;
  });
  const form = h(
    "form.stack",
    { onsubmit, oninput },
    field("Text", inputs.text),
    live(() => get(path), follow),
    field("Summary", inputs.summary),
    h("div.row", field("Keywords, with commas", inputs.keywords), field("Topic", inputs.topic)),
    h("label.row", inputs.pin, "Pinned: every session opens with it"),
    h("div.row.spread", h("button", "Save"), button("Delete", "", remove, "danger")),
  );
  return form;
}
