// The plainer pages of a vault: its sessions and its audit log.

import { asViewed, at, call, get } from "./api.js";
import { h } from "./dom.js";
import { live } from "./live.js";
import {
  button,
  card,
  code,
  empty,
  foldable,
  meter,
  number,
  paging,
  table,
  to,
  when,
} from "./parts.js";

const PERSONAL =
  "This agent is personal. Its sessions that name no user are all one person's, and share their memory.";
const NOT_PERSONAL =
  "This agent is not personal. A session that names no user shares no memory with any other if it " +
  "comes through the proxy, or if the agent also has named users. Make it personal only if one person uses it.";

export function sessions(page) {
  const { range, paged } = paging(page);
  const columns = {
    Session: ({ name, user }) => to(`${page.home}/${at`sessions/${name}`}`, name, { user }),
    User: ({ user, memory }) =>
      user && to(page.home, memory === "stranger" ? "A stranger" : user, { user }),
    Project: ({ project }) => project,
    "#Messages": ({ messages }) => number(messages),
    Window: ({ tokens, budget }) => meter(tokens, budget),
    Active: ({ updated }) => when(updated),
  };
  const advice = empty(
    "No sessions yet. Run the agent, or ",
    code(`crystal-hub import FILE --agent ${page.agent}`),
    ".",
  );
  const draw = ({ sessions, total }) =>
    paged(sessions, (shown) => table(shown, columns, advice), total);
  return [
    card(
      "Sessions",
      live(() => get(`${page.home}/sessions`, range), draw),
    ),
    card("Sessions without a user", sharing(page)),
  ];
}

function sharing({ agent, home }) {
  const set = (personal) => asViewed({}, () => call("PATCH", home, { personal }));
  const isPersonal = async () =>
    (await get("agents")).agents.some((one) => one.name === agent && one.personal);

  function draw(personal) {
    const text = personal ? `${agent} is no longer personal.` : `${agent} is personal now.`;
    const change = () => set(!personal).then(() => ({ text, undo: () => set(personal) }));
    return [
      h("p", personal ? PERSONAL : NOT_PERSONAL),
      button(personal ? "Make it serve many people" : "Make it personal", "", change),
    ];
  }

  return live(isPersonal, draw);
}

export function audit(page) {
  const { range, paged } = paging(page);
  const columns = {
    When: ({ time }) => when(time),
    Who: ({ actor }) => actor,
    Did: ({ action }) => action,
    To: ({ subject }) => code(subject),
    Detail: ({ action, subject, detail, time }) => [
      subject === "scratchpad" && detail && "It had said: ",
      foldable(detail, `${time} ${action}`),
    ],
  };
  const advice = empty(
    "Nothing here. Writes, deletions, shares and inspections are listed as they happen.",
  );
  const draw = ({ entries }) => paged(entries, (shown) => table(shown, columns, advice));
  return card(
    "Audit log",
    live(() => get(`${page.home}/audit`, range), draw),
  );
}
