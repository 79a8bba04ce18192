// One crystal: its editor, and its versions.

import { action } from "./actions.js";
import { call, get, go } from "./api.js";
import { chip } from "./badges.js";
import { conflict } from "./conflict.js";
import { h } from "./dom.js";
import { draftOf } from "./drafts.js";
import { live } from "./live.js";
import { button, card, confirmed, empty, field, table, to, unsavedSign, when } from "./parts.js";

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

  // A crystal that never existed has no versions either, and so the page says that.
  const isDeleted = () =>
    get(path).then(
      () => false,
      (error) =>
        error.status === 404 ? get(`${path}/versions`).then(Boolean) : Promise.reject(error),
    );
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
    live(isDeleted, (deleted) =>
      deleted ? card("Deleted", restorer(page)) : card("Edit", editor(page)),
    ),
    card(
      "Versions",
      live(() => get(`${path}/versions`), versions),
    ),
  ];
}

function restorer({ path, id }) {
  return [h("p", "The agent no longer sees this crystal."), restoring(path, id)];
}

export function restoring(path, id) {
  return button("Restore", id, async () => {
    await call("POST", `${path}/restore`);
    return { text: `Restored ${id}.`, undo: () => call("DELETE", path) };
  });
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
  const unsaved = unsavedSign();
  let base = draft.read()?.base;
  if (base) fill(draft.read().fields);

  function oninput() {
    unsaved.show(edited().length);
    if (edited().length) draft.keep({ base, fields: typed() });
    else draft.drop();
  }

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
    const reason = await confirmed(`Delete ${id}?`, "Delete it", {
      label: "Reason, for the audit log",
      content: h("p", "The messages and rules that say the same will no longer open a session."),
    });
    if (reason === null) return null;
    await call("DELETE", path, { reason });
    draft.drop();
    go(`${home}/crystals`);
    return { text: `Deleted ${id}.`, undo: () => call("POST", `${path}/restore`) };
  }

  const onsubmit = action(async () => {
    if (!base) return "There is nothing to save.";
    if (!edited().length) return "Nothing has changed.";
    // Only what was edited is sent, so that the hub drops a summary of the old text.
    const sent = typed();
    const changes = Object.fromEntries(edited().map((name) => [name, sent[name]]));
    const done = await save(path, changes, base);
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
    h(
      "div.row.spread",
      h("span.row", h("button", "Save"), unsaved),
      button("Delete", "", remove, "danger"),
    ),
  );
  return form;
}
