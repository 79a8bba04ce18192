import { CDATA_CLOSE, CDATA_OPEN, isSpace, Lexer, NAMES, THINKING, type Token } from "./lexer.js";

const FENCE = 3; // The shortest run of backticks or tildes that makes one.
const LONGEST_SPAN = 4;
const LANGUAGE = /^[\p{L}\p{N}_+#-]*\p{White_Space}*$/u;

/** A step of the grammar. It yields whenever it needs a token that has not come yet. */
type Step<T = void> = Generator<void, T>;
type Found = [ahead: number, token: Token | undefined];

/**
 * Hides the hub's tags from the user while a reply streams in.
 *
 * Show what `feed` returns for each chunk, and what `flush` returns at the end. Together they are
 * the `text` that `session.output` gives for the whole reply.
 */
export class TagFilter {
  readonly #lexer = new Lexer();
  readonly #grammar = this.#document();
  /** For each closing that was looked for in vain, how many tokens are known to lack it. */
  readonly #absent = new Map<string, number>();
  #tokens: Token[] = [];
  #position = 0;
  #taken = 0;
  #isFinal = false;
  #shown = "";

  feed(chunk: string | null | undefined): string {
    for (const token of this.#lexer.read(chunk ?? "", this.#isFinal)) this.#tokens.push(token);
    this.#grammar.next();
    if (this.#position === this.#tokens.length) [this.#tokens, this.#position] = [[], 0];
    const shown = this.#shown;
    this.#shown = "";
    return shown;
  }

  flush(): string {
    this.#isFinal = true;
    return this.feed("");
  }

  *#document(): Step {
    for (let token = yield* this.#peek(0); token; token = yield* this.#peek(0)) {
      const { kind, name = "" } = token;
      if (kind === "run") yield* this.#code(token);
      else if (kind === "open" && THINKING.has(name)) yield* this.#thinking(token);
      else if (kind === "open") yield* this.#tag(name);
      else if (kind === "empty" && NAMES.has(name)) this.#take(1);
      else this.#show(1);
    }
  }

  *#code(run: Token): Step {
    const size = run.text.length;
    let isInFence = size >= FENCE && run.startsLine;
    if (run.text[0] === "`" && size <= LONGEST_SPAN) {
      const [ahead, end] = yield* this.#find((t) => t.kind === "newline" || t.text === run.text);
      if (end?.kind === "run") return this.#show(ahead + 1);
      // Models also open a fence at the end of a sentence, with at most a language after it.
      isInFence ||= size >= FENCE && LANGUAGE.test(this.#text(1, ahead));
    }
    this.#show(1);
    while (isInFence) {
      const token = yield* this.#peek(0);
      if (!token) return;
      if (token.startsLine && token.kind === "run" && token.text.startsWith(run.text)) {
        const [, after] = yield* this.#find((t) => t.kind === "newline" || !isSpace(t.text));
        isInFence = after !== undefined && after.kind !== "newline";
      }
      this.#show(1);
    }
  }

  /** At the start of a line it runs to its end tag, or to the end. Elsewhere it needs one. */
  *#thinking(opening: Token): Step {
    const isEnd = (token: Token) => token.kind === "close" && THINKING.has(token.name ?? "");
    if (!opening.startsLine) {
      const [ahead, end] = yield* this.#findOnce("think", isEnd);
      return this.#show(end ? ahead + 1 : 1);
    }
    for (let token = yield* this.#peek(0); token; token = yield* this.#peek(0)) {
      this.#show(1);
      if (isEnd(token)) return;
    }
  }

  /** Hides a tag up to its closing. A second opening before that shows it to be a mention. */
  *#tag(name: string): Step {
    let [ahead, token] = yield* this.#find((t) => !isSpace(t.text));
    if (token?.name === CDATA_OPEN) {
      const [after, end] = yield* this.#findOnce(CDATA_CLOSE, (t) => t.name === CDATA_CLOSE);
      if (end) ahead = after;
    }
    ahead = Math.max(ahead, (this.#absent.get(name) ?? 0) - this.#taken);
    for (; ; ahead++) {
      [ahead, token] = yield* this.#find((t) => t.name === name && t.kind !== "empty", ahead);
      const isQuoted = this.#tokens[this.#position + ahead - 1]?.kind === "run";
      if (token?.kind !== "open" || !isQuoted) break;
    }
    this.#absent.set(name, this.#taken + ahead);
    if (token?.kind === "close") this.#take(ahead + 1);
    else this.#show(1);
  }

  /** What is not in the rest of the stream is not looked for again. */
  *#findOnce(what: string, wanted: (token: Token) => boolean): Step<Found> {
    const found: Found = this.#absent.has(what) ? [0, undefined] : yield* this.#find(wanted);
    if (!found[1]) this.#absent.set(what, this.#taken);
    return found;
  }

  *#find(wanted: (token: Token) => boolean, from = 1): Step<Found> {
    for (let ahead = from; ; ahead++) {
      const token = yield* this.#peek(ahead);
      if (!token || wanted(token)) return [ahead, token];
    }
  }

  *#peek(ahead: number): Step<Token | undefined> {
    while (this.#position + ahead >= this.#tokens.length && !this.#isFinal) yield;
    return this.#tokens[this.#position + ahead];
  }

  #text(start: number, stop: number): string {
    const tokens = this.#tokens.slice(this.#position + start, this.#position + stop);
    return tokens.map((token) => token.text).join("");
  }

  #show(count: number): void {
    this.#shown += this.#text(0, count);
    this.#take(count);
  }

  #take(count: number): void {
    this.#position += count;
    this.#taken += count;
  }
}

export function withoutTags(text: string): string {
  const filter = new TagFilter();
  return filter.feed(text) + filter.flush();
}
