// The whole hub: its agents, their delegations, its workspaces and its health.

import { at, call, get } from "./api.js";
import { badge } from "./badges.js";
import { h } from "./dom.js";
import { live } from "./live.js";
import {
  adder,
  button,
  card,
  clamped,
  code,
  empty,
  foldable,
  meter,
  number,
  paging,
  searchForm,
  table,
  to,
  when,
} from "./parts.js";
import { scopeField } from "./scopes.js";
import { toHit } from "./search.js";

const HOW_TO_DELEGATE = "None has ended yet. An agent delegates with the tag hub_delegate.";
const FLAGS = ["read_only", "disable_memory", "disable_imports", "disable_inquiries"];

const agentLink = (name) => to(at`agents/${name}`, name);

const latest = ({ sessions }) => sessions.find((session) => session.budget) ?? sessions[0];

export function team(page) {
  const asking = searchForm(
    page,
    "A subject, such as invoices",
    h("div.row.filters", scopeField(page, "user", "All users")),
  );
  return [
    h("h1", "Team"),
    live(() => get("status"), health),
    card("Who knows about…", asking, page.query.q && whoKnows(page)),
    card("Agents", agents(paging(page))),
    card("Open tasks", tasks({ open: true }, paging(page, "open"), "No task is open.")),
    card("Delegations", tasks({ open: false }, paging(page, "tasks"), HOW_TO_DELEGATE)),
    card("Standing rules", standingRules()),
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

function whoKnows(page) {
  const { q: query, user } = page.query;
  const { range, paged } = paging(page, "knowing");
  const evidence = ({ name, problem, evidence }) =>
    problem ??
    evidence.map((hit) => h("p", toHit(at`agents/${name}`, hit, clamped(hit.summary ?? hit.text))));
  const columns = {
    Agent: (view) => agentLink(view.name),
    "#Score": (view) => view.score?.toFixed(2),
    Evidence: evidence,
  };
  const nobody = empty("No agent knows about that. Try other words.");
  return live(
    () => get(user ? "vaults" : "all-users/vaults", { ...range, query, user }),
    ({ vaults, total }) => paged(vaults, (shown) => table(shown, columns, nobody), total),
    { once: true },
  );
}

function agents({ range, paged }) {
  const columns = {
    Agent: (view) => agentLink(view.name),
    Role: (view) => [badge(view.role), view.personal && badge("personal")],
    "#Crystals": (view) => number(view.crystals),
    Subjects: (view) => view.problem ?? clamped(view.subjects.join(", ")),
    Session: (view) =>
      latest(view) &&
      to(at`agents/${view.name}/sessions/${latest(view).name}`, clamped(latest(view).name), {
        user: latest(view).user,
      }),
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
    () => get("all-users/vaults", range),
    ({ vaults, total }) => paged(vaults, (shown) => table(shown, columns, advice), total),
  );
}

function tasks({ open }, { range, paged }, advice) {
  const columns = {
    From: ({ parent, session, user }) =>
      session ? to(at`agents/${parent}/sessions/${session}`, parent, { user }) : agentLink(parent),
    To: ({ child }) => agentLink(child),
    Task: ({ id, task }) => foldable(task, `task ${id}`),
    State: ({ state }) => badge(state),
    ...(open
      ? { Expires: ({ ends }) => when(ends) }
      : { Result: ({ id, result }) => foldable(result, `result ${id}`) }),
  };
  return live(
    () => get("delegations", { ...range, open: String(open) }),
    ({ delegations }) => paged(delegations, (shown) => table(shown, columns, empty(advice))),
  );
}

function standingRules() {
  const names = async () => (await get("workspaces")).workspaces.map(({ name }) => name);
  return live(names, (all) => all.map(standingRulesOf));
}

function standingRulesOf(name) {
  const path = at`workspaces/${name}/standing-rules`;
  const set = (text) => call("POST", path, { text });
  const retire = (id) => call("DELETE", `${path}/${id}`);
  const retiring = ({ id, text }) => {
    const work = async () => ({ ...(await retire(id)), undo: () => set(text) });
    return h("span.actions", button("Retire", `${id} of ${name}`, work));
  };

  async function add(text) {
    const known = (await get(path)).rules.map((rule) => rule.id);
    const done = await set(text);
    return { ...done, undo: !known.includes(done.id) && (() => retire(done.id)) };
  }

  return [
    live(
      () => get(path),
      ({ rules }) => table(rules, { [name]: ({ text }) => h("span.verbatim", text), "": retiring }),
    ),
    adder(path, `A rule for all members of ${name}`, "Set", add),
  ];
}

function workspaces({ workspaces }) {
  const advice = (name) =>
    h("span.muted", "None. Run ", code(`crystal-hub workspace add ${name} AGENT`));
  return table(workspaces, {
    Workspace: ({ name }) => name,
    State: (one) => [
      badge(one.running ? "running" : "stopped"),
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
