// A query, the topics that are closest to it, and what each hit's score is made of.

import { at, call } from "./api.js";
import { badge, chip } from "./badges.js";
import { h } from "./dom.js";
import { live } from "./live.js";
import { card, code, counted, empty, field, searchForm, table, to, when } from "./parts.js";
import { scopeFields } from "./scopes.js";

const MODES = ["hybrid", "beam", "vector", "keyword"];
const ANY = "any";
const KINDS = [ANY, "crystal", "event"];
const ARROW = " → ";
const BRANCHES = 12;

export function search(page) {
  const { q, mode = "hybrid", kind, session, since, until } = page.query;
  const menu = (name, label, values) => {
    const option = (value) =>
      h("option", { selected: value === page.query[name] }, value);
    return field(label, h("select", { name }, values.map(option)));
  };
  const day = (name, label) =>
    field(label, h("input", { type: "date", name, value: page.query[name] }));
  const filters = h(
    "div.row.filters",
    menu("mode", "Mode", MODES),
    menu("kind", "Kind", KINDS),
    scopeFields(page, "session", "user"),
    day("since", "From"),
    day("until", "Through"),
  );
  const form = searchForm(page, "Search this vault", filters);
  if (!q)
    return card(
      "Search",
      form,
      empty("Ask as the agent would, and see what it would find and why."),
    );
  const among = { kind: kind === ANY ? null : kind, session };
  const period = { since: since && midnight(since), until: until && midnight(until, 1) };
  const request = { query: q, mode, trace: true, ...among, ...period };
  const load = () => call("POST", `${page.home}/search`, request);
  return [card("Search", form), live(load, (found) => results(page, found), { once: true })];
}

/** In the browser's time zone, as the page shows all times. */
function midnight(day, later = 0) {
  const moment = new Date(`${day}T00:00`);
  moment.setDate(moment.getDate() + later);
  return moment.toJSON() ?? day;
}

function results({ home }, { hits, branches, compared, degraded }) {
  const listed = hits.length
    ? hits.map((hit) => oneHit(home, hit))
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

function oneHit(home, hit) {
  const place = hit.file && `${hit.file}, ${hit.page ? `page ${hit.page}` : `line ${hit.line}`}`;
  const source =
    hit.kind === "crystal"
      ? to(`${home}/${at`crystals/${hit.id}`}`, code(hit.id))
      : [
          hit.owner
            ? code(hit.id)
            : to(`${home}/events/${hit.id}`, "Open it in its conversation"),
          hit.session && to(`${home}/${at`sessions/${hit.session}`}`, hit.session),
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
