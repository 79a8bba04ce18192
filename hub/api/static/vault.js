// The plainer pages of a vault: its sessions, its scratchpad and its audit log.

import { at, call, get } from "./api.js";
import { h } from "./dom.js";
import { action, live } from "./live.js";
import {
  button,
  card,
  clamped,
  code,
  empty,
  meter,
  number,
  paging,
  table,
  to,
  when,
} from "./parts.js";

export function sessions(page) {
  const { limit, offset, links } = paging(page);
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
  const draw = ({ sessions, total }) => [
    table(sessions, columns, advice),
    links(sessions.length, total),
  ];
  return card(
    "Sessions",
    live(() => get(`${page.home}/sessions`, { limit, offset }), draw),
  );
}

export function scratchpad({ home }) {
  const path = `${home}/scratchpad`;
  const placeholder = "Empty. Whatever you write here, the agent sees when its next session opens.";
  const editor = h("textarea", { rows: 16, "aria-label": "Scratchpad", placeholder });
  let base = { text: "" };

  function adopt(pad) {
    base = pad;
    editor.value = pad.text;
  }

  // What the agent writes flows into the editor, unless the user has typed there.
  function follow(pad) {
    if (editor.value === base.text || editor.value === pad.text) adopt(pad);
    if (pad.version === base.version)
      return h("p.muted", pad.modified && ["Last written ", when(pad.modified)]);
    const settle = (work) => (event) => (work(), event.target.closest(".conflict").remove());
    return h(
      "div.conflict.stack",
      h("p.problem", "The scratchpad has changed since you began. It now says:"),
      h("pre", pad.text),
      h(
        "div.row",
        button(
          "Discard my edit",
          "",
          settle(() => adopt(pad)),
        ),
        button(
          "I have merged it",
          "",
          settle(() => (base = pad)),
        ),
      ),
    );
  }

  const onsubmit = action(async () => {
    if (!base.version) return "It has not loaded yet.";
    await call("PUT", path, { text: editor.value, version: base.version });
    return "Saved.";
  });
  return card(
    "Scratchpad",
    h(
      "form.stack",
      { onsubmit },
      editor,
      live(() => get(path), follow),
      h("button", "Save"),
    ),
  );
}

export function audit(page) {
  const { limit, offset, links } = paging(page);
  const columns = {
    When: ({ time }) => when(time),
    Who: ({ actor }) => actor,
    Did: ({ action }) => action,
    To: ({ subject }) => code(subject),
    Detail: ({ detail }) => clamped(detail),
  };
  const advice = empty(
    "Nothing here. Writes, deletions, shares and inspections are listed as they happen.",
  );
  const draw = ({ entries }) => [table(entries, columns, advice), links(entries.length)];
  return card(
    "Audit log",
    live(() => get(`${page.home}/audit`, { limit, offset }), draw),
  );
}
