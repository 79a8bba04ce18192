// The whole hub: its agents, their delegations, its workspaces and its health.

import { at, get } from "./api.js";
import { h } from "./dom.js";
import { live } from "./live.js";
import {
  badge,
  card,
  clamped,
  code,
  empty,
  meter,
  number,
  paging,
  searchForm,
  table,
  to,
  when,
} from "./parts.js";

const STATES = {
  out: "accent",
  returned: "good",
  declined: "bad",
  revoked: "bad",
  withdrawn: "bad",
  expired: "bad",
};
const FLAGS = ["read_only", "disable_memory", "disable_imports", "disable_inquiries"];

const agentLink = (name) => to(at`agents/${name}`, name);

const latest = ({ sessions }) => sessions.find((session) => session.budget) ?? sessions[0];

export function team(page) {
  const { q } = page.query;
  const knowing = q && live(() => get("vaults", { query: q, limit: 10 }), whoKnows, { once: true });
  return [
    h("h1", "Team"),
    live(() => get("status"), health),
    card("Who knows about…", searchForm(page, "A subject, such as invoices"), knowing),
    card("Agents", agents(paging(page))),
    card("Delegations", delegations(paging(page, "tasks"))),
    card(
      "Workspaces",
      live(() => get("workspaces"), workspaces),
    ),
  ];
}

function health({ agents, embedder, jobs, indexing, degraded }) {
  const queued = Object.values(jobs?.queued ?? {}).reduce((a, b) => a + b, 0);
  const done = Object.values(jobs?.done ?? {}).reduce((a, b) => a + b, 0);
  const tiles = {
    Agents: [number(agents), "with their children"],
    Workers:
      jobs?.runner === "inline"
        ? ["In the hub", "no Redis"]
        : [jobs?.workers ?? "Unknown", "on Redis"],
    Queue: [jobs ? `${number(queued)} waiting` : "Unknown", `${number(done)} jobs done`],
    Index: [
      indexing.length ? `Indexing ${indexing.length}` : degraded.length ? "Degraded" : "Up to date",
      embedder.split("/").pop(),
    ],
  };
  const tile = ([name, [figure, remark]]) =>
    h("div.tile", h("span", name), h("strong", figure), h("span", remark));
  return [
    h("div.tiles", Object.entries(tiles).map(tile)),
    degraded.map((text) => h("p.problem", text)),
  ];
}

function whoKnows({ vaults }) {
  const evidence = (view) =>
    view.problem ?? view.evidence.map((hit) => clamped(hit.summary ?? hit.text));
  const columns = {
    Agent: (view) => agentLink(view.name),
    "#Score": (view) => view.score?.toFixed(2),
    Evidence: evidence,
  };
  return table(vaults, columns, empty("No agent knows about that. Try other words."));
}

function agents({ limit, offset, links }) {
  const columns = {
    Agent: (view) => agentLink(view.name),
    Role: (view) => badge(view.role, view.role === "coordinator" ? "accent" : "plain"),
    "#Crystals": (view) => number(view.crystals),
    Subjects: (view) => view.problem ?? clamped(view.subjects.join(", ")),
    Session: (view) =>
      latest(view) &&
      to(at`agents/${view.name}/sessions/${latest(view).name}`, clamped(latest(view).name)),
    Window: (view) => latest(view) && meter(latest(view).tokens, latest(view).budget),
    Active: ({ sessions: [last] }) => last && when(last.updated),
  };
  const advice = empty(
    "No agents yet. Run ",
    code("crystal-hub connect HOST"),
    " or ",
    code("crystal-hub agents add NAME"),
    ".",
  );
  return live(
    () => get("vaults", { limit, offset }),
    ({ vaults, total }) => [table(vaults, columns, advice), links(vaults.length, total)],
  );
}

function delegations({ limit, offset, links }) {
  const columns = {
    From: ({ parent, session }) => to(at`agents/${parent}/sessions/${session}`, parent),
    To: ({ child }) => agentLink(child),
    Task: ({ task }) => clamped(task),
    State: ({ state }) => badge(state, STATES[state]),
    Result: ({ result }) => clamped(result),
  };
  const advice = empty(
    "None yet. An agent delegates with ",
    code("<hub_delegate>"),
    " or ",
    code("session.delegate()"),
    ".",
  );
  return live(
    () => get("delegations", { limit, offset }),
    ({ delegations }) => [table(delegations, columns, advice), links(delegations.length)],
  );
}

function workspaces({ workspaces }) {
  const advice = (name) =>
    h("span.muted", "None. Run ", code(`crystal-hub workspace add ${name} AGENT`));
  return table(workspaces, {
    Workspace: ({ name }) => name,
    State: (one) => [
      one.running ? badge("running", "good") : badge("stopped"),
      FLAGS.filter((flag) => one[flag]).map((flag) => badge(flag)),
    ],
    Members: ({ name, members }) =>
      Object.keys(members).length
        ? h("span.row", Object.keys(members).map(agentLink))
        : advice(name),
    Takes: ({ rules }) =>
      rules.map((rule) => `${rule.prefix}* ${rule.condition ?? ""}`).join(", ") || "everything",
  });
}
