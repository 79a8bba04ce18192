/** Middleware for Vercel's AI SDK, which makes each call of a model a window. */

import type { LanguageModelMiddleware } from "ai";
import type { Agent, Scope } from "../agent.js";
import { BadRequest } from "../errors.js";
import { Hub } from "../hub.js";
import { DEFAULT_BUDGET, type SessionOptions } from "../session.js";
import { Conversation } from "./conversation.js";
import { Exchange } from "./exchange.js";
import { generate, stream } from "./replies.js";
import type { Params } from "./types.js";

const REMEMBERED_SESSIONS = 256;

/** Which conversation a call belongs to. A call can also give it as `providerOptions.crystalHub`. */
export interface Chat extends Scope {
  /** The name of the conversation, such as a chat's id. */
  session?: string;
}

export interface MiddlewareOptions
  extends Chat,
    Pick<SessionOptions, "budget" | "tags" | "recall"> {
  /** An agent, or the name of one on the hub that `new Hub()` finds. */
  agent: Agent | string;
  /** With `continue`, the model gets the history as it is while the hub is away, with a warning. */
  ifUnavailable?: "throw" | "continue";
}

/** Gives a model windows and memory. Pass it to `wrapLanguageModel`. */
export function crystalHub(options: MiddlewareOptions): LanguageModelMiddleware {
  const {
    agent: named,
    ifUnavailable = "throw",
    budget = DEFAULT_BUDGET,
    tags = true,
    recall,
    ...usual
  } = options;
  const conversations = new Map<string, Conversation>();
  let agent = named;

  function conversationOf({ session, ...scope }: Chat): Conversation {
    if (!session) {
      throw new BadRequest(
        "Name the conversation: crystalHub({ session }), or providerOptions.crystalHub.session.",
      );
    }
    if (typeof agent === "string") agent = new Hub().agent(agent);
    const key = JSON.stringify([session, scope]);
    const conversation =
      conversations.get(key) ??
      new Conversation(agent.session(session, { ...scope, budget, tags, recall }));
    conversations.delete(key);
    conversations.set(key, conversation);
    const [oldest = ""] = conversations.keys();
    if (conversations.size > REMEMBERED_SESSIONS) conversations.delete(oldest);
    return conversation;
  }

  function exchangeFor(params: Params): Exchange {
    const { crystalHub: chat, ...providerOptions } = params.providerOptions ?? {};
    const policy = { budget, tags, ifUnavailable };
    return new Exchange(
      conversationOf({ ...usual, ...chat }),
      { ...params, providerOptions },
      policy,
    );
  }

  return {
    specificationVersion: "v3",
    wrapGenerate: ({ model, params }) => generate(model, exchangeFor(params)),
    wrapStream: ({ model, params }) => stream(model, exchangeFor(params)),
  };
}
