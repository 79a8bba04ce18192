// A vault's crystals, and those that were deleted.

import { at, call, get } from "./api.js";
import { badge, chip } from "./badges.js";
import { restoring } from "./crystal.js";
import { h } from "./dom.js";
import { live } from "./live.js";
import { adder, button, card, code, empty, paging, searchForm, table, to, when } from "./parts.js";
import { audience } from "./scopes.js";

export function crystals(page) {
  const { home, query } = page;
  const { range, paged, limit, ofAll } = paging(page);
  const pathOf = (id) => `${home}/${at`crystals/${id}`}`;

  function pinning({ id, pinned }) {
    const set = (pin) => call("PATCH", pathOf(id), { pin });
    const done = { text: `${pinned ? "Unpinned" : "Pinned"} ${id}.`, undo: () => set(pinned) };
    return button(pinned ? "Unpin" : "Pin", id, () => set(!pinned).then(() => done));
  }

  async function add(text) {
    const { outcome, crystal } = await call("POST", `${home}/crystals`, { text });
    if (outcome !== "created") return `${crystal.id} says that already.`;
    const undo = () => call("POST", `${pathOf(crystal.id)}/retract`);
    return { text: `Added ${crystal.id}.`, undo };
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
  const nothing = empty("No crystal matches. Try other words.");
  const list = query.q
    ? live(
        () => call("POST", `${home}/crystal-search`, { query: query.q, limit }),
        ({ hits }) => ofAll(hits, (shown) => table(shown, found, nothing)),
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
      adder(`${home} crystal`, "A lasting fact", `Add ${audience()}`, add),
    ),
    deleted(page, pathOf),
  ];
}

function deleted(page, pathOf) {
  const { range, paged } = paging(page, "deleted");
  const columns = {
    Id: ({ id }) => to(pathOf(id), code(id)),
    Summary: ({ summary }) => summary,
    "": ({ id }) => h("span.actions", restoring(pathOf(id), id)),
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
