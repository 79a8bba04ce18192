/** Splits model output, which is not XML, into tokens. It follows `agent_sdk/tags.py`. */

export const NAMES = new Set([
  ...["vault_write", "crystal_search", "crystal_read", "crystal_list"],
  ...["crystal_edit", "crystal_delete", "recall"],
  ...["scratchpad", "scratchpad_append", "scratchpad_get", "scratchpad_clear"],
  ...["curate", "evict", "context_query", "context_expand", "compact"],
  ...["rule_add", "rule_lift", "forget"],
  ...["hub_vault", "hub_vaults", "hub_delegate", "hub_return", "hub_withdraw", "hub_share"],
]);
export const THINKING = new Set(["think", "thinking"]);
export const CDATA_OPEN = "<![CDATA[";
export const CDATA_CLOSE = "]]>";

const LONGEST_OPENING = 4096;

const NAME = [...NAMES, ...THINKING].join("|");
const SPACE = String.raw` \t\n\r\f\v`;
const TEXT = /[^<`~\n\]]+/y;
const RUN = /`{1,16}|~{1,16}/y;
const CLOSING = new RegExp(String.raw`</(${NAME})[ \t]{0,8}>`, "iy");
const OPENING = new RegExp(`<(${NAME})(?=[${SPACE}/>])`, "iy");
const ATTRIBUTES = new RegExp(`(?:[^<>=]+|=[${SPACE}]*(?:"[^"]*"|'[^']*'|(?![${SPACE}"'])))*`, "y");
const WITHIN_LIMIT = new RegExp(`.{0,${LONGEST_OPENING}}`, "suy"); // It counts as Python does.
const UNFINISHED = /(?:<\/?\w{0,32}[ \t]{0,8}|<!\[?[A-Z]{0,5}|\]\]?)$/y;

export interface Token {
  kind: "text" | "newline" | "run" | "open" | "empty" | "close";
  text: string;
  name?: string;
  startsLine?: boolean;
}

export function isSpace(text: string): boolean {
  return /^\p{White_Space}+$/u.test(text);
}

export class Lexer {
  #held = "";
  #lineIsBlank = true;

  *read(chunk: string, isFinal: boolean): Generator<Token> {
    const text = this.#held + chunk;
    let position = 0;
    while (position < text.length) {
      const token = next(text, position, isFinal);
      if (!token) break;
      position += token.text.length;
      yield { ...token, startsLine: this.#lineIsBlank };
      this.#lineIsBlank = token.kind === "newline" || (this.#lineIsBlank && isSpace(token.text));
    }
    this.#held = text.slice(position);
  }
}

/** Gives the token at `start`, or nothing if it depends on text that is still to come. */
function next(text: string, start: number, isFinal: boolean): Token | undefined {
  const plain = match(TEXT, text, start);
  if (plain) return { kind: "text", text: plain[0] };
  if (text[start] === "\n") return { kind: "newline", text: "\n" };
  const run = match(RUN, text, start)?.[0];
  if (run)
    return isFinal || start + run.length < text.length ? { kind: "run", text: run } : undefined;
  const marker = [CDATA_OPEN, CDATA_CLOSE].find((one) => text.startsWith(one, start));
  if (marker) return { kind: "text", text: marker, name: marker };
  const closing = match(CLOSING, text, start);
  if (closing) return { kind: "close", text: closing[0], name: closing[1]?.toLowerCase() };
  const head = match(OPENING, text, start)?.[0];
  if (head) return opening(head, match(WITHIN_LIMIT, text, start)?.[0] ?? "", isFinal);
  const mayGrow = !isFinal && match(UNFINISHED, text, start);
  return mayGrow ? undefined : { kind: "text", text: text.charAt(start) };
}

/** `text` starts with the `head` of a tag, and goes on for as long as an opening may. */
function opening(head: string, text: string, isFinal: boolean): Token | undefined {
  const attributes = match(ATTRIBUTES, text, head.length)?.[0] ?? "";
  const stop = text[head.length + attributes.length];
  if (stop === ">") {
    const kind = attributes.trimEnd().endsWith("/") ? "empty" : "open";
    return { kind, text: head + attributes + stop, name: head.slice(1).toLowerCase() };
  }
  const isBroken = isFinal || stop === "<" || [...text].length === LONGEST_OPENING;
  return isBroken ? { kind: "text", text: head } : undefined;
}

function match(pattern: RegExp, text: string, start: number): RegExpExecArray | null {
  pattern.lastIndex = start;
  return pattern.exec(text);
}
