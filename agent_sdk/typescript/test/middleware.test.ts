import assert from "node:assert/strict";
import { describe, test } from "node:test";
import {
  generateText,
  type ModelMessage,
  simulateReadableStream,
  stepCountIs,
  streamText,
  tool,
  wrapLanguageModel,
} from "ai";
import { MockLanguageModelV3 } from "ai/test";
import { z } from "zod";
import { crystalHub, type MiddlewareOptions } from "../src/ai/index.js";
import type { Generated, Prompt, StreamPart } from "../src/ai/types.js";
import { BadRequest, Hub, Unavailable } from "../src/index.js";
import { log, network, newAgent, newName, user } from "./support.js";

type Reply = string | Generated["content"];
type Request = Omit<Parameters<typeof generateText>[0], "model" | "prompt">;

const RULE = "Flag suspicious emails, never delete them.";
const USAGE = {
  inputTokens: { total: undefined, noCache: 10, cacheRead: undefined, cacheWrite: undefined },
  outputTokens: { total: 5, text: 5, reasoning: undefined },
};

/** A model that gives these replies, and keeps the prompts that it was sent. */
function scripted(options: MiddlewareOptions, ...replies: Reply[]) {
  const prompts: Prompt[] = [];
  const answer = (prompt: Prompt): Generated => {
    prompts.push(prompt);
    const reply = replies.shift() ?? "Done.";
    const content = typeof reply === "string" ? [{ type: "text" as const, text: reply }] : reply;
    const unified = content.at(-1)?.type === "tool-call" ? "tool-calls" : "stop";
    return { content, finishReason: { unified, raw: unified }, usage: USAGE, warnings: [] };
  };
  const mock = new MockLanguageModelV3({
    supportedUrls: { "*/*": [/^https:/] },
    doGenerate: async ({ prompt }) => answer(prompt),
    doStream: async ({ prompt }) => ({
      stream: simulateReadableStream({ chunks: [...streamed(answer(prompt))] }),
    }),
  });
  const model = wrapLanguageModel({ model: mock, middleware: crystalHub(options) });
  return { model, prompts, shown: (n = -1) => JSON.stringify(prompts.at(n)) };
}

function* streamed({ content, ...end }: Generated): Generator<StreamPart> {
  yield { type: "stream-start", warnings: [] };
  for (const part of content) {
    if (part.type !== "text" && part.type !== "reasoning") {
      yield part;
      continue;
    }
    const about = { id: "0", providerMetadata: part.providerMetadata };
    yield { type: `${part.type}-start`, ...about };
    for (const delta of part.text.match(/.{1,4}/gs) ?? []) {
      yield { type: `${part.type}-delta`, id: "0", delta };
    }
    yield { type: `${part.type}-end`, ...about };
  }
  yield { type: "finish", ...end };
}

function call(toolCallId: string, input: object = {}) {
  return { type: "tool-call" as const, toolCallId, toolName: "read", input: JSON.stringify(input) };
}

/** As JSON has it, without fields that are undefined. */
function plain(value: unknown): unknown {
  return JSON.parse(JSON.stringify(value));
}

async function generated(model: ReturnType<typeof scripted>["model"], request: Request) {
  const result = await generateText({ ...request, messages: request.messages ?? [], model });
  const { text, totalUsage: usage, warnings, response } = result;
  return { text, usage, warnings, messages: response.messages };
}

const streamedWhole: typeof generated = async (model, request) => {
  const { messages = [], tools, stopWhen, providerOptions, system } = request;
  const asked = { model, messages, tools, stopWhen, providerOptions, system };
  const result = streamText({ ...asked, onError: () => {} });
  for await (const part of result.fullStream) if (part.type === "error") throw part.error;
  const [text, usage, warnings] = [
    await result.text,
    await result.totalUsage,
    await result.warnings,
  ];
  return { text, usage, warnings, messages: (await result.response).messages };
};

Object.assign(globalThis, { AI_SDK_LOG_WARNINGS: false });

for (const [name, ask] of Object.entries({ generateText: generated, streamText: streamedWhole })) {
  describe(name, () => {
    test("each user is remembered, and kept from the others", async () => {
      const { model, shown } = scripted({ agent: newName() });
      const say = (session: string, name: string, text: string) =>
        ask(model, {
          messages: [user(text)],
          providerOptions: { crystalHub: { session, user: name } },
        });
      await say("one", "ada", RULE);
      await say("two", "ada", "Check my inbox.");
      assert.ok(shown().includes(RULE));
      await say("three", "bob", "Check my inbox.");
      assert.ok(!shown().includes(RULE));
    });

    test("a tag runs, and is hidden", async () => {
      const agent = newAgent();
      const reply = "Noted. <vault_write>The build is on Tuesdays.</vault_write>If a <";
      const { model, prompts } = scripted({ agent, session: "s", user: "ada" }, reply);
      assert.equal((await ask(model, { messages: [user("Hi")] })).text, "Noted. If a <");
      assert.equal((await agent.within({ user: "ada" }).crystals()).total, 1);
      assert.equal(prompts.length, 1);
    });

    test("without tags, the program's own markup stays and does not run", async () => {
      const agent = newAgent();
      const reply = "<scratchpad>Mine.</scratchpad>";
      const { model } = scripted({ agent, session: "s", user: "ada", tags: false }, reply);
      assert.equal((await ask(model, { messages: [user("Hi")] })).text, reply);
      assert.equal((await agent.within({ user: "ada" }).scratchpad()).text, "");
    });

    test("a model that asks the hub is called again, and keeps what it was told", async () => {
      const agent = newAgent();
      await agent.within({ user: "ada" }).writeScratchpad("The door code is 4711.");
      const replies = ["Let me look. <scratchpad_get/>", "I have it."];
      const { model, prompts, shown } = scripted({ agent, session: "s", user: "ada" }, ...replies);
      const { text, usage } = await ask(model, { messages: [user("Look at your notes.")] });
      assert.equal(text, "Let me look. \n\nI have it.");
      assert.equal(usage.outputTokens, 10);
      assert.match(JSON.stringify(prompts[1]?.at(-1)), /4711/);
      const messages = [user("Look at your notes."), { role: "assistant" as const, content: text }];
      await ask(model, { messages: [...messages, user("Thanks.")] });
      assert.ok(shown().startsWith(shown(1).slice(0, -1)));
    });

    test("a model that never stops asking is stopped", async () => {
      const replies = Array(20).fill("<scratchpad_get/>");
      const { model, prompts } = scripted({ agent: newName(), session: "s" }, ...replies);
      await ask(model, { messages: [user("Hi")] });
      assert.equal(prompts.length, 5);
    });

    test("a long run of tools fits the budget, and keeps the rule", async () => {
      const providerMetadata = { openai: { itemId: "rs_1" }, anthropic: { signature: "signed" } };
      const thought = { type: "reasoning" as const, text: "I will read on.", providerMetadata };
      const replies = Array.from({ length: 14 }, (_, n) => [
        thought,
        call(`a${n}`, { n }),
        call(`b${n}`, { n }),
      ]);
      const agent = newAgent();
      const { model, prompts, shown } = scripted({ agent, session: "s", budget: 8000 }, ...replies);
      const read = tool({
        inputSchema: z.object({ n: z.number() }),
        execute: ({ n }) => ({ lines: log(`log${n}`, 30) }),
      });
      await ask(model, { messages: [user(RULE)], tools: { read }, stopWhen: stepCountIs(20) });
      assert.ok(shown().includes(RULE) && shown().includes("log13 line 29"));
      assert.ok(!shown().includes("log1 line 29"));
      for (const prompt of prompts) {
        const parts = prompt.flatMap(({ content }) => [content].flat() as { type: string }[]);
        const count = (type: string) => parts.filter((part) => part.type === type).length;
        assert.equal(count("tool-call"), count("tool-result"));
      }
      const [reply, results] = prompts[1]?.slice(-2) ?? [];
      const expected = { type: "reasoning", text: thought.text, providerOptions: providerMetadata };
      assert.deepEqual(plain(reply?.content[0]), expected);
      assert.equal(results?.content.length, 2);
      assert.match(JSON.stringify(results), /"type":"json"/);
      assert.equal((await agent.session("s").history()).length, 1 + 14 * 3);
    });

    test("a hub that is away is an error, unless the caller would go on without it", async (t) => {
      const line = await network(t);
      line.isDown = true;
      const agent = new Hub({ url: line.url, retries: 0 }).agent(newName());
      const request = { messages: [user("Hi")] };
      await assert.rejects(ask(scripted({ agent, session: "s" }).model, request), Unavailable);
      const lenient = scripted({ agent, session: "s", ifUnavailable: "continue" }, "Hello.");
      const { text, warnings } = await ask(lenient.model, request);
      assert.equal(text, "Hello.");
      assert.match(JSON.stringify(warnings), /without Crystal Hub/);
      assert.deepEqual(plain(lenient.prompts), [
        [{ role: "user", content: [{ type: "text", text: "Hi" }] }],
      ]);
    });

    test("a call that names no conversation, or misspells its user, is refused", async () => {
      const request = { messages: [user("Hi")] };
      await assert.rejects(ask(scripted({ agent: newName() }).model, request), BadRequest);
      const { model } = scripted({ agent: newName(), session: "s", ifUnavailable: "continue" });
      const providerOptions = { crystalHub: { userId: "ada" } };
      await assert.rejects(ask(model, { ...request, providerOptions }), BadRequest);
    });
  });
}

test("every kind of part reaches the model as it would without the hub", async () => {
  const about = { toolName: "read", input: { path: "a" } };
  const result = (toolCallId: string, output: object) => ({
    type: "tool-result",
    toolCallId,
    toolName: "read",
    output,
  });
  const picture = { type: "image-data", data: "AQID", mediaType: "image/png" };
  const messages = [
    {
      role: "user",
      content: [
        { type: "text", text: "What are these?" },
        { type: "image", image: new Uint8Array([1, 2, 3]), mediaType: "image/png" },
        { type: "image", image: new URL("https://example.invalid/cat.png") },
        { type: "file", data: "AQID", mediaType: "application/pdf", filename: "a.pdf" },
      ],
    },
    {
      role: "assistant",
      content: [
        { type: "tool-call", toolCallId: "web", ...about, providerExecuted: true },
        result("web", { type: "json", value: [{ id: 1 }] }),
        { type: "text", text: "I will look.", providerOptions: { openai: { itemId: "msg_1" } } },
        ...["a", "b", "c"].map((toolCallId) => ({ type: "tool-call", toolCallId, ...about })),
      ],
    },
    {
      role: "tool",
      content: [
        result("a", { type: "content", value: [{ type: "text", text: "A cat." }, picture] }),
        result("b", { type: "error-json", value: { code: 2 } }),
        result("c", { type: "execution-denied", reason: "Not that file." }),
      ],
    },
    { role: "assistant", content: "Two cats." },
    user("Thanks."),
  ] as ModelMessage[];
  const { model, prompts } = scripted({ agent: newName(), session: "s", tags: false });
  await generateText({ model, messages });
  const bare = new MockLanguageModelV3({ supportedUrls: { "*/*": [/^https:/] } });
  await generateText({ model: bare, messages }).catch(() => {});
  const expected = JSON.stringify(bare.doGenerateCalls[0]?.prompt).replace(
    '{"0":1,"1":2,"2":3}',
    '"AQID"',
  );
  const withoutNotes = JSON.stringify(prompts[0])
    .replace(/,\{"text":"<hub-[^}]*\}/g, "")
    .replace(/\\n\\n<hub-.*?<\/hub-\w+>/g, "");
  assert.deepEqual(JSON.parse(withoutNotes), JSON.parse(expected));
  assert.ok((prompts[0]?.[0]?.content[2] as { data: unknown } | undefined)?.data instanceof URL);
});

test("a cache marker moves with the program's", async () => {
  const { model, shown } = scripted({ agent: newName(), session: "s" });
  const providerOptions = { anthropic: { cacheControl: { type: "ephemeral" } } };
  const history: ModelMessage[] = [];
  for (const text of ["One.", "Two.", "Three."]) {
    await generateText({ model, messages: [...history, { ...user(text), providerOptions }] });
    history.push(user(text), { role: "assistant", content: "Done." });
  }
  assert.equal(shown().match(/cacheControl/g)?.length, 1);
  assert.ok(shown().indexOf("cacheControl") > shown().indexOf("Three."));
});

test("a reply that the hub has changed is not sent as a reference to the provider's copy", async () => {
  const providerMetadata = { openai: { itemId: "msg_1" } };
  const reply = [{ type: "text" as const, text: log("essay", 600), providerMetadata }];
  const { model, shown } = scripted({ agent: newName(), session: "s", budget: 6000 }, reply);
  const { messages } = await generated(model, { messages: [user("Write.")] });
  await generateText({ model, messages: [user("Write."), ...messages, user("Shorter.")] });
  assert.ok(!shown().includes("essay line 300") && !shown().includes("msg_1"));
});
