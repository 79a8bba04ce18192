// A vault's crystals, and those that were deleted.

import { at, call, get } from "./api.js";
import { badge, chip } from "./badges.js";
import { h } from "./dom.js";
import { live } from "./live.js";
import { adder, button, card, code, empty, paging, searchForm, table, to, when } from "./parts.js";

export function crystals(page) {
  const { home, query } = page;
  const { range, paged } = paging(page);
  const pathOf = (id) => `${home}/${at`crystals/${id}`}`;

  function pinning({ id, pinned }) {
    const set = (pin) => call("PATCH", pathOf(id), { pin });
    const done = { text: `${pinned ? "Unpinned" : "Pinned"} ${id}.`, undo: () => set(pinned) };
    return button(pinned ? "Unpin" : "Pin", id, () => set(!pinned).then(() => done));
  }

  async function add(text) {
    const { outcome, crystal } = await call("POST", `${home}/crystals`, { text });
    if (outcome !== "created") return `${crystal.id} says that already.`;
    return { text: `Added ${crystal.id}.`, undo: () => call("DELETE", pathOf(crystal.id)) };
  }

  const found = {
    Id: ({ id }) => to(pathOf(id), code(id)),
    Summary: ({ summary, pinned }) => [pinned && badge("pinned"), summary],
    Updated: ({ updated, time }) => when(updated ?? time),
  };
  const listed = {
    ...found,
    Keywords: ({ keywords }) => keywords.map((word) => chip(word)),
    "": (crystal) => h("span.actions", pinning(crystal)),
  };
  const advice = empty("No crystals yet. The agent saves one with ", code("<vault_write>"), ".");
  const list = query.q
    ? live(
        () => call("POST", `${home}/crystal-search`, { query: query.q, limit: range.limit }),
        ({ hits }) => table(hits, found, empty("No crystal matches. Try other words.")),
      )
    : live(
        () => get(`${home}/crystals`, range),
        ({ crystals, total }) => paged(crystals, (shown) => table(shown, listed, advice), total),
      );
  return [
    card(
      "Crystals",
      searchForm(page, "Search crystals"),
      list,
      adder(`${home} crystal`, "A lasting fact", "Add", add),
    ),
    deleted(page, pathOf),
  ];
}

function deleted(page, pathOf) {
  const { range, paged } = paging(page, "deleted");
  const restore = (id) => async () => {
    await call("POST", `${pathOf(id)}/restore`);
    return { text: `Restored ${id}.`, undo: () => call("DELETE", pathOf(id)) };
  };
  const columns = {
    Id: ({ id }) => to(pathOf(id), code(id)),
    Summary: ({ summary }) => summary,
    "": ({ id }) => h("span.actions", button("Restore", id, restore(id))),
  };
  return live(
    () => get(`${page.home}/deleted-crystals`, range),
    ({ crystals, total }) =>
      total > 0 &&
      card(
        "Deleted",
        paged(crystals, (shown) => table(shown, columns), total),
      ),
  );
}
