import assert from "node:assert/strict";
import { test } from "node:test";
import {
  BadRequest,
  BudgetTooSmall,
  Conflict,
  Forbidden,
  Hub,
  NotFound,
  Unauthorized,
  Unavailable,
} from "../src/index.js";
import { hub, network, newAgent, newName, user } from "./support.js";

const RULE = "Never book me a night flight.";

test("a crystal is written, edited, found and deleted", async () => {
  const agent = newAgent();
  const { id } = (await agent.write("The staging database is called kestrel.")).crystal;
  await agent.edit(id, { text: "The staging database is called merlin.", version: 1 });
  await assert.rejects(agent.edit(id, { text: "Late.", version: 1 }), Conflict);
  assert.match((await agent.read(id)).text, /merlin/);
  assert.equal((await agent.search("staging database", { kind: "crystal" })).hits[0]?.id, id);
  await agent.delete(id);
  assert.equal((await agent.crystals({ limit: 5 })).total, 0);
});

test("a rule reaches its user's next session, and nobody else's", async () => {
  const agent = newAgent();
  await agent.session("monday", { user: "ada" }).window([user(RULE)]);
  const shownTo = async (name: string) => {
    const window = await agent.session(`${name}2`, { user: name }).window([user("Book Rome.")]);
    return JSON.stringify(window.messages);
  };
  assert.ok((await shownTo("ada")).includes(RULE));
  assert.ok(!(await shownTo("bob")).includes(RULE));
});

test("a pinned rule can be retired", async () => {
  const ada = newAgent().within({ user: "ada" });
  const id = await ada.addRule(RULE);
  assert.deepEqual(
    (await ada.rules()).map((rule) => rule.text),
    [RULE],
  );
  await ada.retireRule(id);
  assert.deepEqual(await ada.rules(), []);
});

test("a subject leaves the profile when it is forgotten, and the admin can restore it", async () => {
  const name = newName();
  const ada = hub.agent(name).within({ user: "ada" });
  await ada.ingest("one", [user("I am allergic to cashews.")], { wait: true });
  const profile = async () => JSON.stringify(await ada.profile());
  await ada.forget("cashews", { dryRun: true });
  assert.match(await profile(), /cashews/);
  await ada.forget("cashews");
  assert.doesNotMatch(await profile(), /cashews/);
  await assert.rejects(ada.withheld(), Forbidden);
  const admin = hub.agent(name, { asAdmin: true }).within({ user: "ada" });
  const [withheld] = await admin.withheld();
  await admin.restoreWithheld(withheld?.id ?? "");
  assert.match(await profile(), /cashews/);
  await hub.forget(name, { kind: "user", id: "ada" });
  assert.doesNotMatch(await profile(), /cashews/);
});

test("one who waits gets a task, and its sender gets the result", async () => {
  const lead = hub.agent(newName(), { role: "coordinator" });
  const worker = newAgent();
  await worker.crystals();
  const session = lead.session("plan");
  await session.window([user("Audit the invoices.")]);
  const waiting = worker.wait({ seconds: 20 });
  await session.delegate("Count the invoices.", { to: worker.name });
  assert.match(JSON.stringify(await waiting), /Count the invoices/);
  await worker.finish("There are 41.");
  assert.match(JSON.stringify(await lead.wait({ seconds: 20 })), /There are 41/);
});

test("only what is new in a history is uploaded, unless it was edited", async (t) => {
  const line = await network(t);
  const session = new Hub({ url: line.url }).agent(newName()).session("s");
  const first = user("First.");
  const history = [first, { role: "assistant", content: "Yes." }, user("Second.")];
  const uploaded = () => JSON.parse(line.requests.at(-1)?.body ?? "").messages.length;
  await session.window(history.slice(0, 1));
  await session.window(history);
  assert.equal(uploaded(), 2);
  first.content = "Edited.";
  await session.window(history);
  assert.equal(uploaded(), 3);
  assert.deepEqual(await session.history(), history);
});

test("the whole history is sent when another client has moved the session on", async () => {
  const agent = newAgent();
  const [mine, other] = [agent.session("s"), agent.session("s")];
  const history = [user("First."), { role: "assistant", content: "Yes." }, user("Second.")];
  await mine.window(history.slice(0, 1));
  await other.window([user("Something else.")]);
  await mine.window(history);
  assert.deepEqual(await mine.history(), history);
});

test("a tag runs once although its reply is lost twice", async (t) => {
  const line = await network(t);
  const agent = new Hub({ url: line.url }).agent(newName());
  const session = agent.session("s");
  await session.window([user("Hello.")]);
  line.losses = 2;
  const reply = await session.output("Done.<scratchpad_append>one line</scratchpad_append>");
  assert.equal(reply.text, "Done.");
  assert.equal(line.requests.filter(({ path }) => path.endsWith("/output")).length, 3);
  assert.equal((await agent.scratchpad()).text.trim(), "one line");
});

test("a write to the hub itself is not repeated once it was sent", async (t) => {
  const line = await network(t);
  line.losses = 1;
  await assert.rejects(new Hub({ url: line.url }).createAgent(newName()), Unavailable);
  assert.equal(line.requests.length, 1);
});

test("an agent goes on after its token was rotated, unless it was given the token", async () => {
  const { name, token } = await hub.createAgent(newName());
  const [found, given] = [hub.agent(name), new Hub({ token }).agent(name)];
  await Promise.all([found.crystals(), given.crystals()]);
  await hub.rotateToken(name);
  assert.equal((await found.crystals()).total, 0);
  await assert.rejects(given.crystals(), Unauthorized);
});

test("a refusal has its type, and names its cause", async () => {
  const agent = newAgent();
  await assert.rejects(agent.read("crys-404"), NotFound);
  await assert.rejects(agent.read(".."), BadRequest);
  await assert.rejects(agent.session("s", { budget: 1 }).window([user("Hi")]), BudgetTooSmall);
  // @ts-expect-error A program in plain JavaScript can misspell the field.
  const misspelled = agent.session("s", { userId: "ada" });
  await assert.rejects(misspelled.window([user("Hi")]), { name: "BadRequest", message: /user/ });
});

test("a name stays a name in a path and in a query", async () => {
  const agent = newAgent().within({ user: "a&project=b #é" });
  await agent.session("a/b?c#d %2F").window([user("Hi")]);
  const [session] = (await agent.sessions()).sessions;
  assert.deepEqual([session?.name, session?.user], ["a/b?c#d %2F", "a&project=b #é"]);
});

test("a signal ends a wait, and the pause before a retry", async (t) => {
  const signal = () => AbortSignal.timeout(100);
  await assert.rejects(newAgent().wait({ signal: signal() }), { name: "TimeoutError" });
  const line = await network(t);
  line.isDown = true;
  const away = new Hub({ url: line.url, retries: 100 });
  await assert.rejects(away.status({ signal: signal() }), { name: "TimeoutError" });
});

test("the hub's tools are offered, and run", async () => {
  const agent = newAgent();
  const session = agent.session("s", { tags: false });
  assert.match(JSON.stringify(await session.tools()), /vault_write/);
  assert.ok((await session.runTool("vault_write", { text: "The build is on Tuesdays." })).ok);
  assert.equal((await agent.call("GET /crystals", {})).total, 1);
});

test("the local hub is found by its folder, and its token goes to no other", async (t) => {
  const { CRYSTAL_HUB_TOKEN, CRYSTAL_HUB_DATA: data } = process.env;
  t.after(() => Object.assign(process.env, { CRYSTAL_HUB_TOKEN }));
  delete process.env.CRYSTAL_HUB_TOKEN;
  assert.ok((await new Hub({ data }).status()).version);
  const { url } = await network(t);
  assert.throws(() => new Hub({ url }), Unauthorized);
  assert.throws(() => new Hub({ data: `${data}/none` }), /crystal-hub start/);
});
