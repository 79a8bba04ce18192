// The plainer pages of a vault: its sessions and its audit log.

import { at, get } from "./api.js";
import { live } from "./live.js";
import { card, code, empty, foldable, meter, number, paging, table, to, when } from "./parts.js";

export function sessions(page) {
  const { range, paged } = paging(page);
  const columns = {
    Session: ({ name, user }) => to(`${page.home}/${at`sessions/${name}`}`, name, { user }),
    User: ({ user }) => user && to(page.home, user, { user }),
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
  return card(
    "Sessions",
    live(() => get(`${page.home}/sessions`, range), draw),
  );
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
