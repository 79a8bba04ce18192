/** Calls the model for as many turns as it needs, and gives them as one reply without tags. */

import { TagFilter } from "../tags/filter.js";
import type { Exchange } from "./exchange.js";
import type { Generated, Model, Streamed, StreamPart } from "./types.js";

export async function generate(model: Model, exchange: Exchange): Promise<Generated> {
  const shown = new ShownText(exchange.usesTags);
  const content: Generated["content"] = [];
  while (true) {
    const result = await model.doGenerate(await exchange.next());
    const last = result.content.findLast((part) => part.type === "text");
    for (const part of result.content) {
      if (part.type !== "text") content.push(part);
      else
        content.push({
          ...part,
          text: shown.feed(part.text) + (part === last ? shown.flush() : ""),
        });
    }
    if (await exchange.take({ ...result, text: shown.endTurn() })) continue;
    return {
      ...result,
      content: content.filter((part) => part.type !== "text" || part.text),
      usage: exchange.usage ?? result.usage,
      warnings: [...result.warnings, ...exchange.warnings],
    };
  }
}

export async function stream(model: Model, exchange: Exchange): Promise<Streamed> {
  // The first turn starts here, so that the AI SDK can retry a call that its provider refuses.
  const first = await model.doStream(await exchange.next());
  const parts = turns(model, exchange, first);
  const readable = new ReadableStream<StreamPart>({
    async pull(controller) {
      const { value, done } = await parts.next();
      if (done) controller.close();
      else controller.enqueue(value);
    },
    async cancel() {
      await parts.return();
    },
  });
  return { ...first, stream: readable };
}

async function* turns(
  model: Model,
  exchange: Exchange,
  first: Streamed,
): AsyncGenerator<StreamPart, void> {
  const shown = new ShownText(exchange.usesTags);
  try {
    for (let turn = first; ; turn = await model.doStream(await exchange.next())) {
      let finish: Extract<StreamPart, { type: "finish" }> | undefined;
      for await (const part of turn.stream) {
        if (part.type === "finish") finish = part;
        else if (part.type !== "stream-start") yield* relayed(part, shown);
        else if (turn === first)
          yield { ...part, warnings: [...part.warnings, ...exchange.warnings] };
      }
      if (!finish) return; // A reply that broke off is not stored, and its tags do not run.
      if (await exchange.take({ ...finish, text: shown.endTurn() })) continue;
      return yield { ...finish, usage: exchange.usage ?? finish.usage };
    }
  } catch (error) {
    yield { type: "error", error };
  }
}

function* relayed(part: StreamPart, shown: ShownText): Generator<StreamPart> {
  if (part.type === "text-delta") {
    const delta = shown.feed(part.delta);
    if (delta || part.providerMetadata) yield { ...part, delta };
    return;
  }
  if (part.type === "text-end") {
    const delta = shown.flush();
    if (delta) yield { type: "text-delta", id: part.id, delta };
  }
  yield part;
}

/** The text that the user sees. It has no tags, and a blank line between the model's turns. */
class ShownText {
  readonly #hidesTags: boolean;
  #filter = new TagFilter();
  #written = "";
  #hasSpoken = false;
  #gap = "";

  constructor(hidesTags: boolean) {
    this.#hidesTags = hidesTags;
  }

  feed(chunk: string): string {
    this.#written += chunk;
    return this.#spaced(this.#hidesTags ? this.#filter.feed(chunk) : chunk);
  }

  /** Gives what was held back, at the end of a part. */
  flush(): string {
    const rest = this.#filter.flush();
    this.#filter = new TagFilter();
    return this.#spaced(rest);
  }

  /** Gives all that the model wrote in this turn, with its tags. */
  endTurn(): string {
    const written = this.#written;
    this.#written = "";
    this.#gap = this.#hasSpoken ? "\n\n" : "";
    return written;
  }

  #spaced(text: string): string {
    if (!text) return text;
    const spaced = this.#gap + text;
    this.#gap = "";
    this.#hasSpoken = true;
    return spaced;
  }
}
