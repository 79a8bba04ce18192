import type { Session } from "../session.js";
import { type Message, parts, textOf } from "./messages.js";

const REMEMBERED_REPLIES = 100;

/**
 * One session, and the turns of it that the program never saw.
 *
 * A model that asks the hub for something is called again within one request, and the program gets
 * the turns as a single reply. They are put back here, so that the model keeps what it was told.
 */
export class Conversation {
  readonly session: Session;
  /** The provider's count of the last window. */
  inputTokens: number | undefined;
  readonly #turnsByReply = new Map<string, string[]>();

  constructor(session: Session) {
    this.session = session;
  }

  /** Notes the text of each turn that answered the `request`. */
  remember(request: Message | undefined, turns: string[]): void {
    this.#turnsByReply.set(key(request, turns.join("")), turns);
    const [oldest = ""] = this.#turnsByReply.keys();
    if (this.#turnsByReply.size > REMEMBERED_REPLIES) this.#turnsByReply.delete(oldest);
  }

  restored(history: Message[]): Message[] {
    return history.flatMap((message, n) => {
      const isReply = message.role === "assistant" && this.#turnsByReply.size > 0;
      const turns = isReply && this.#turnsByReply.get(key(history[n - 1], textOf(message)));
      if (!turns) return [message];
      const text = turns.slice(-1).flatMap((text) => (text ? [{ type: "text", text }] : []));
      const content = [...parts(message).filter((block) => block.type !== "text"), ...text];
      return [...turns.slice(0, -1).map(said), { ...message, content }];
    });
  }
}

export function said(text: string): Message {
  return { role: "assistant", content: text };
}

/** Programs join and trim a reply's text in their own ways. */
function key(request: Message | undefined, reply: string): string {
  const asked = request && (request.tool_call_id ?? textOf(request));
  return JSON.stringify([asked, reply.replace(/\s/g, "")]);
}
