// A query, the topics that are closest to it, and what each hit's score is made of.

import { at, call, searched } from "./api.js";
import { badge, chip } from "./badges.js";
import { h } from "./dom.js";
import { live } from "./live.js";
import { card, code, counted, empty, field, paging, searchForm, table, to, when } from "./parts.js";
import { scopeField } from "./scopes.js";

const MODES = ["hybrid", "beam", "vector", "keyword"];
const ANY = "any";
const KINDS = [ANY, "crystal", "event"];
const ARROW = " → ";
const BRANCHES = 12;
const BOUNDS = { since: "00:00:00", until: "23:59:59.999" };

export function search(page) {
  const { q, mode = "hybrid", kind, session, since, until } = page.query;
  const menu = (name, label, values) => {
    const option = (value) => h("option", { selected: value === page.query[name] }, value);
    return field(label, h("select", { name }, values.map(option)));
  };
  const day = (name, label) =>
    field(label, h("input", { type: "date", name, value: page.query[name]?.slice(0, 10) }));
  const filters = h(
    "div.row.filters",
    menu("mode", "Mode", MODES),
    menu("kind", "Kind", KINDS),
    scopeField(page, "session"),
    day("since", "From"),
    day("until", "Through"),
  );
  const form = searchForm(page, "Search this vault", filters);
  form.addEventListener("formdata", ({ formData }) => {
    for (const [name, time] of Object.entries(BOUNDS)) {
      if (formData.get(name)) formData.set(name, moment(formData.get(name), time));
    }
  });
  if (!q)
    return card(
      "Search",
      form,
      empty("Ask as the agent would, and see what it would find and why."),
    );
  const among = { kind: kind === ANY ? null : kind, session };
  const period = { since: bound("since", since), until: bound("until", until) };
  const { limit, ofAll } = paging(page);
  const request = { query: q, mode, limit, trace: true, ...among, ...period };
  const load = () => call("POST", `${searched(page.home)}/search`, request);
  return [card("Search", form), live(load, (found) => results(page, found, ofAll), { once: true })];
}

/** The address gets the browser's offset from UTC, so that a link means the same everywhere. */
function moment(day, time) {
  const minutes = -new Date(`${day}T${time}`).getTimezoneOffset();
  const offset = new Date(Math.abs(minutes) * 60_000).toJSON().slice(11, 16);
  return `${day}T${time}${minutes < 0 ? "-" : "+"}${offset}`;
}

/** A bare date in an address is a day in UTC. */
function bound(name, given) {
  return given?.length === 10 ? `${given}T${BOUNDS[name]}Z` : given;
}

function results({ home }, { hits, branches, compared, degraded }, ofAll) {
  const listed = hits.length
    ? ofAll(hits, (shown) => shown.map((hit) => oneHit(home, hit)))
    : empty("Nothing matches. Try other words or another mode.");
  return [
    degraded.map((text) => h("p.problem", text)),
    h(
      "div.columns",
      card("Hits", listed),
      card("Closest topics", beam(home, branches, compared, hits)),
    ),
  ];
}

/** A link that opens a hit or an excerpt as the user to whom it belongs. */
export function toHit(home, { kind, id, user }, text) {
  const path = `${home}/${kind === "crystal" ? at`crystals/${id}` : at`events/${id}`}`;
  return to(path, text, user && { user });
}

function oneHit(home, hit) {
  const place = hit.file && `${hit.file}, ${hit.page ? `page ${hit.page}` : `line ${hit.line}`}`;
  const source =
    hit.kind === "crystal"
      ? toHit(home, hit, code(hit.id))
      : [
          hit.owner ? code(hit.id) : toHit(home, hit, "Open it in its conversation"),
          hit.session &&
            to(`${home}/${at`sessions/${hit.session}`}`, hit.session, { user: hit.user }),
        ];
  const signals = Object.entries(hit.explanation)
    .filter(([, part]) => Math.abs(part) >= 0.005)
    .sort(([, a], [, b]) => b - a);
  return h(
    "article.hit",
    h("div.row.spread", h("span.path", hit.path.join(ARROW)), h("strong", hit.score.toFixed(2))),
    h("p.verbatim.excerpt", hit.text),
    h(
      "div.signals",
      signals.map(([name, part]) => chip(`${part > 0 ? "+" : ""}${part.toFixed(2)} ${name}`)),
    ),
    h(
      "div.row.muted",
      source,
      place,
      hit.user && chip(hit.user),
      hit.speaker && h("span", hit.speaker),
      when(hit.time),
      hit.abandoned && badge("abandoned"),
    ),
  );
}

function beam(home, branches, compared, hits) {
  if (!branches.length) return empty("Topics need vectors, and the mode hybrid or beam.");
  const found = (branch) => hits.filter((hit) => hit.path.join() === branch.path.join()).length;
  const shown = branches.filter((branch, n) => n < BRANCHES || found(branch));
  const columns = {
    Topic: ({ anchor, label }) => to(`${home}/topics`, label, { at: anchor }),
    "#Cosine": ({ similarity }) => similarity.toFixed(2),
    "#Hits": (branch) => found(branch) || "",
  };
  const summary = `It reached ${counted(branches.length, "topic")} and compared ${counted(compared, "vector")}.`;
  return [
    h("p.muted", summary, shown.length < branches.length && " These are the best."),
    table(shown, columns),
  ];
}
