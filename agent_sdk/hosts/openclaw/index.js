// A context engine for OpenClaw. `crystal-hub connect openclaw` installs it, and puts errors.js and
// transport.js of the TypeScript client beside it.
// Nothing here throws, since OpenClaw would then drop the engine until its next start.

import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { BadRequest, TooLarge } from "./errors.js";
import { fromHub, textOf, toHub } from "./messages.js";
import { Transport, wasNeverSent } from "./transport.js";

const connection = JSON.parse(readFileSync(new URL("connection.json", import.meta.url)));

const transport = new Transport({ url: connection.url, timeout: 15_000, retries: 0 });

const DEFAULT_BUDGET = 32_000;
const FOR_HISTORY = 0.6; // Of a budget that the system prompt and the reply also come out of.
const RESERVED = 0.1; // For the tools and the current turn, which OpenClaw has not taken off.
const START_TIMEOUT = 120_000;
const REMEMBERED = 256;
const LONGEST_TASK = 50_000;
const LONGEST_RESULT = 100_000;
const NAMES_A_PEER = /(^|:)(direct|dm|group|channel|openai-user|openresponses-user):/;

const windows = new Map(); // The last of each session, for while the hub is down.
const sessionIds = new Map(); // By session key.
const children = new Map(); // By session key.
const turnBudgets = new Map(); // By session id, until its turn is committed.
let warn = console.warn;
let warned = false;

// Gives the reply, or null. `refused` is called if sending the same again would not help.
async function call(by, route, given, { refused, mayStart = !warned } = {}) {
  const { agent, token, project, user } = by;
  try {
    const fields = { ...given, agent, project, user };
    const reply = await transport.send(route.replace(" ", " /v1/agents/{agent}"), fields, {
      token,
    });
    warned = false;
    return reply;
  } catch (error) {
    if (error instanceof BadRequest || error instanceof TooLarge) refused?.(error.message);
    if (wasNeverSent(error) && mayStart && connection.start && (await startTheHub())) {
      return call(by, route, given, { refused, mayStart: false });
    }
    if (!warned) warn(`Going on without Crystal Hub for now. ${error.message}`);
    warned = true;
    return null;
  }
}

// OpenClaw's key names the sender just where its `dmScope` keeps senders apart. A group is a user
// of its own, since all its members read the replies.
function userOf(sessionKey = "") {
  const user = sessionKey.replace(/^agent:[^:]*:/, "").replace(/:thread:[^:]*$/, "");
  if (!NAMES_A_PEER.test(user)) return undefined;
  const name = user.replace(/(^|:)(direct|dm):/, "$1");
  return connection.owners?.includes(name) ? undefined : name;
}

// A sub-agent works for its parent's user, also until the hub has made a child of it.
function actor(sessionKey) {
  const child = children.get(sessionKey);
  return child ? (child.own ?? child.parent) : { ...connection, user: userOf(sessionKey) };
}

function remember(map, key, value) {
  map.delete(key);
  map.set(key, value);
  if (map.size > REMEMBERED) map.delete(map.keys().next().value);
}

// The hook that announces a sub-agent lacks its task, so it is delegated to at its first prompt.
async function delegate(child, prompt) {
  if (!child || child.own || !prompt) return;
  const task = prompt.slice(0, LONGEST_TASK);
  const budget = 2000 + task.length;
  const made = await call(child.parent, "POST /delegate", { session: child.session, task, budget });
  if (made) child.own = { agent: made.name, token: made.token };
}

// Says whether it has started.
function startTheHub() {
  const [command, ...given] = connection.start;
  return new Promise((resolve) => {
    execFile(command, given, { timeout: START_TIMEOUT }, (error) => resolve(!error));
  });
}

// As a turn begins, OpenClaw takes its prompt and its reserve off the budget. Later it does not.
function budgetFor(sessionId, tokenBudget = DEFAULT_BUDGET) {
  const most = turnBudgets.get(sessionId) ?? (connection.budget ?? 1e8) * FOR_HISTORY;
  remember(turnBudgets, sessionId, Math.floor(Math.min(tokenBudget, most)));
  return turnBudgets.get(sessionId);
}

const engine = {
  info: {
    id: "crystal-hub",
    name: "Crystal Hub",
    ownsCompaction: true,
    transcriptSemantics: {
      currentTurnFence: "before-current-turn-entry-v1",
      turnAdvancementIdempotency: "atomic-idempotent-v1",
    },
  },

  async ingest() {
    return { ingested: false };
  },

  async assemble({ sessionId, sessionKey, messages, tokenBudget, prompt }) {
    remember(sessionIds, sessionKey, sessionId);
    await delegate(children.get(sessionKey), prompt);
    const budget = budgetFor(sessionId, tokenBudget);
    const window = await call(actor(sessionKey), "POST /sessions/{session}/window", {
      session: sessionId,
      messages: messages.map(toHub),
      budget,
      reserve: Math.floor(budget * RESERVED),
      query: prompt || undefined,
      tags: false,
    });
    if (!window) return withoutTheHub(windows.get(sessionId), messages);
    const assembled = fromHub(window.messages);
    const newest = Math.max(0, ...assembled.slice(-1).map((message) => message.timestamp));
    remember(windows, sessionId, { assembled, newest });
    return { messages: assembled, estimatedTokens: window.tokens };
  },

  async commitTurn({ advancementKey, sessionId, sessionKey, messages, isHeartbeat }) {
    const key = createHash("sha256").update(advancementKey).digest("hex").slice(0, 32);
    const turn = messages.map((message, n) => ({ ...toHub(message), id: `${key}-${n}` }));
    if (isHeartbeat && turn[0]?.role === "user") turn[0].origin = "system";
    const [by, child] = [actor(sessionKey), children.get(sessionKey)];
    const reply = messages.findLast((message) => message.role === "assistant");
    if (child && reply) child.result = textOf(reply);
    turnBudgets.delete(sessionId);
    let isRefused = false;
    const refused = (why) => {
      isRefused = true;
      warn(`Crystal Hub did not store ${turn.length} messages: ${why}`);
    };
    const fields = { session: sessionId, messages: turn };
    const stored = await call(by, "POST /ingest", fields, { refused });
    // On any other answer than these two, OpenClaw keeps the turn on disk and sends it again.
    if (!stored && !isRefused) return { status: "pending" };
    return { status: stored?.added === 0 ? "duplicate" : "committed" };
  },

  async compact({ sessionId, sessionKey, customInstructions: note = "" }) {
    const fields = { session: sessionId, note };
    const done = await call(actor(sessionKey), "POST /sessions/{session}/compact", fields);
    return done ? { ok: true, compacted: true } : { ok: false, compacted: false, reason: "no hub" };
  },

  async prepareSubagentSpawn({ parentSessionKey, parentSessionId, childSessionKey }) {
    const session = parentSessionId ?? sessionIds.get(parentSessionKey) ?? parentSessionKey;
    remember(children, childSessionKey, { parent: actor(parentSessionKey), session });
    return { rollback: () => engine.onSubagentEnded({ childSessionKey, reason: "deleted" }) };
  },

  async onSubagentEnded({ childSessionKey, reason }) {
    const { parent, own, result } = children.get(childSessionKey) ?? {};
    children.delete(childSessionKey);
    if (!own) return;
    const isReturn = reason === "completed" && result;
    if (isReturn) await call(own, "POST /return", { result: result.slice(0, LONGEST_RESULT) });
    else await call(parent, "DELETE /children/{child}", { child: own.agent });
  },
};

// By time, since OpenClaw may hand over its own history or an earlier window.
function withoutTheHub(last, history) {
  const newer = history.filter((message) => !last || message.timestamp > last.newest);
  const messages = [...(last?.assembled ?? []), ...newer];
  return { messages, estimatedTokens: Math.ceil(JSON.stringify(messages).length / 4) };
}

function tool(schema, { sessionId = "openclaw", sessionKey }) {
  return {
    ...schema,
    label: schema.name,
    async execute(_, given) {
      const fields = { session: sessionId, name: schema.name, arguments: given };
      const result = await call(actor(sessionKey), "POST /sessions/{session}/tool", fields);
      return { content: [{ type: "text", text: result?.text ?? "The memory service is down." }] };
    },
  };
}

export default function register(api) {
  warn = (message) => api.logger.warn(message);
  api.registerContextEngine("crystal-hub", () => engine);
  for (const schema of connection.tools) {
    api.registerTool((context) => tool(schema, context), { name: schema.name });
  }
}
