import { withoutTags } from "../tags/filter.js";
import { isPassing } from "../transport.js";
import { type Conversation, said } from "./conversation.js";
import { fromHub, type Message, toHub } from "./messages.js";
import type { Generated, Params, Usage, Warning } from "./types.js";

const MOST_TURNS = 5;
const CHARACTERS_PER_TOKEN = 3;
const REPLY_TOKENS = 4096;

/** One turn of the model, once it has ended. */
interface Turn extends Pick<Generated, "finishReason" | "usage"> {
  /** The model's words, with their tags. */
  text: string;
}

export interface Policy {
  budget: number;
  tags: boolean;
  ifUnavailable: "throw" | "continue";
}

/** One request of the program: make a window, run the model's tags, and again if the model waits. */
export class Exchange {
  readonly warnings: Warning[] = [];
  /** What all turns so far have cost. */
  usage: Usage | undefined;
  readonly #conversation: Conversation;
  readonly #params: Params;
  readonly #policy: Policy;
  readonly #history: Message[];
  readonly #turns: string[] = [];

  constructor(conversation: Conversation, params: Params, policy: Policy) {
    this.#conversation = conversation;
    this.#params = params;
    this.#policy = policy;
    this.#history = conversation.restored(toHub(params.prompt));
  }

  /** A reply in JSON is data, so what looks like a tag in it is left alone. */
  get usesTags(): boolean {
    return this.#policy.tags && this.#params.responseFormat?.type !== "json";
  }

  /** Gives the parameters for the model's next turn, with a window as their prompt. */
  async next(): Promise<Params> {
    const { session, inputTokens } = this.#conversation;
    const history = [...this.#history, ...this.#turns.map(said)];
    const window = await this.#unlessAway(
      session.window(history, {
        reserve: this.#reserve(),
        usage: inputTokens ? { prompt_tokens: inputTokens } : undefined,
        signal: this.#params.abortSignal,
      }),
    );
    this.#conversation.inputTokens = undefined;
    return window ? { ...this.#params, prompt: fromHub(window.messages, history) } : this.#params;
  }

  /** Stores a turn and runs its tags. Says whether the model has yet to give its answer. */
  async take({ text, finishReason, usage }: Turn): Promise<boolean> {
    this.usage = this.usage ? sum(this.usage, usage) : usage;
    if (this.warnings.length) return false; // The hub has not seen what this turn answers.
    this.#conversation.inputTokens = usage.inputTokens.total;
    const shown = withoutTags(text);
    const hasTags = shown !== text;
    this.#turns.push(shown);
    if (this.#turns.length > 1) this.#conversation.remember(this.#history.at(-1), this.#turns);
    // Storing a reply runs its tags. Where they must not run, the next history brings the reply.
    if (!text || (hasTags && !this.usesTags)) return false;
    const signal = this.#params.abortSignal;
    const reply = await this.#unlessAway(this.#conversation.session.output(text, { signal }));
    // A tag that was only mentioned is not worth a turn.
    const waits = reply !== undefined && hasTags && (reply.needs_turn || !shown.trim());
    return waits && finishReason.unified === "stop" && this.#turns.length < MOST_TURNS;
  }

  /** Programs often allow a reply the model's whole context, so only part of that is kept free. */
  #reserve(): number {
    const { tools = [], responseFormat, maxOutputTokens = REPLY_TOKENS } = this.#params;
    const schemas = JSON.stringify([tools, responseFormat]).length / CHARACTERS_PER_TOKEN;
    return Math.floor(schemas + Math.min(maxOutputTokens, this.#policy.budget / 4));
  }

  async #unlessAway<T>(call: Promise<T>): Promise<T | undefined> {
    try {
      return await call;
    } catch (error) {
      if (this.#policy.ifUnavailable === "throw" || !isPassing(error)) throw error;
      const message = `Going on without Crystal Hub. ${error.message}`;
      this.warnings.push({ type: "other", message });
      return undefined;
    }
  }
}

function sum(first: Usage, second: Usage): Usage {
  return {
    inputTokens: added(first.inputTokens, second.inputTokens),
    outputTokens: added(first.outputTokens, second.outputTokens),
  };
}

function added<Counts extends Record<string, number | undefined>>(a: Counts, b: Counts): Counts {
  const sums = Object.entries(a).map(([name, n]) => [
    name,
    n === undefined ? b[name] : n + (b[name] ?? 0),
  ]);
  return Object.fromEntries(sums);
}
