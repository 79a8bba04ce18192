/** Turns the AI SDK's prompts into the hub's OpenAI format, and its windows back into prompts. */

import {
  type Block,
  only,
  type Settings,
  settingsForHub,
  settingsForModel,
  toBlock,
  toPart,
} from "./blocks.js";
import type { Prompt, ProviderOptions } from "./types.js";

/** A message as the hub takes it. It passes on the fields that it does not know. */
export interface Message extends Settings {
  role: string;
  content: string | Block[] | null;
  tool_calls?: ToolCall[];
  tool_call_id?: string;
  tool_name?: string;
  output_type?: string;
  origin?: string;
}

interface ToolCall extends Settings {
  id: string;
  function: { name: string; arguments: string };
}

interface Turn {
  role: string;
  content: string | Block[];
  providerOptions?: ProviderOptions;
}

type Output = { type: string; value?: unknown; reason?: string };

const APPROVAL = "tool-approval-response";

export function toHub(prompt: Prompt): Message[] {
  return (prompt as Turn[]).flatMap(({ role, content, providerOptions }): Message[] => {
    const settings = settingsForHub(providerOptions);
    if (typeof content === "string") return [{ role, content, ...settings }];
    if (role === "tool") {
      // A message's settings, such as a cache marker, apply at its end.
      return content.map((part, n) => result(part, n + 1 < content.length ? {} : providerOptions));
    }
    const isCall = (part: Block) => part.type === "tool-call" && !part.providerExecuted;
    const said = content.filter((part) => !isCall(part)).map(toBlock);
    const calls = content.filter(isCall).map(call);
    return [{ role, content: said, tool_calls: calls.length ? calls : undefined, ...settings }];
  });
}

/** `history` is what the window was made from, and shows which messages the hub has changed. */
export function fromHub(window: Message[], history: Message[]): Prompt {
  const unchanged = new Set(history.filter(({ role }) => role === "assistant").map(essence));
  const prompt: Turn[] = [];
  for (const message of window) {
    for (const turn of turnsOf(message)) {
      const isChanged = turn.role === "assistant" && !unchanged.has(essence(message));
      const last = prompt.at(-1);
      // Some providers want the results of parallel calls in one message.
      if (turn.role === "tool" && last?.role === "tool")
        last.content = [...parts(last), ...parts(turn)];
      else prompt.push(isChanged ? { ...turn, content: parts(turn).map(unreferenced) } : turn);
    }
  }
  return prompt as Prompt;
}

export function textOf(message: Message): string {
  const texts = parts(message).filter((block) => block.type === "text");
  return texts.map((block) => block.text).join("");
}

export function parts({ content }: Message): Block[] {
  if (Array.isArray(content)) return content;
  return content ? [{ type: "text", text: content }] : [];
}

function call(part: Block): ToolCall {
  const named = { name: String(part.toolName), arguments: JSON.stringify(part.input ?? {}) };
  return { id: String(part.toolCallId), function: named, providerOptions: part.providerOptions };
}

function result(part: Block, atEnd: ProviderOptions | undefined): Message {
  if (part.type === APPROVAL) return { role: "user", origin: "system", content: [toBlock(part)] };
  const { type, value, reason = "The tool was not allowed to run." } = part.output as Output;
  const text = type.endsWith("json") ? JSON.stringify(value) : String(value ?? reason);
  return {
    role: "tool",
    content: type === "content" ? (value as Block[]).map(toBlock) : text,
    tool_call_id: String(part.toolCallId),
    tool_name: String(part.toolName),
    output_type: type,
    ...settingsForHub({ ...atEnd, ...part.providerOptions }),
  };
}

function turnsOf(message: Message): Turn[] {
  const { role, tool_calls = [], tool_call_id: toolCallId, tool_name: toolName = "tool" } = message;
  const providerOptions = settingsForModel(message);
  if (role === "system") return [{ role, content: textOf(message), providerOptions }];
  if (role === "tool") {
    const part = { type: "tool-result", toolCallId, toolName, providerOptions };
    return [{ role, content: [{ ...part, output: outputOf(message) }] }];
  }
  const all = parts(message).map(toPart);
  const calls = tool_calls.map(({ id, function: { name, arguments: input }, providerOptions }) => ({
    type: "tool-call",
    toolCallId: id,
    toolName: name,
    input: JSON.parse(input),
    providerOptions,
  }));
  return [
    { role: "tool", content: all.filter((part) => part.type === APPROVAL) },
    { role, content: [...all.filter((part) => part.type !== APPROVAL), ...calls], providerOptions },
  ].filter((turn) => turn.content.length);
}

function outputOf(message: Message): Output {
  const { content, output_type: type = "text" } = message;
  if (Array.isArray(content)) return { type: "content", value: content.map(toPart) };
  const text = content ?? "";
  if (type === "execution-denied") return { type, reason: text };
  try {
    if (type.endsWith("json")) return { type, value: JSON.parse(text) };
  } catch {
    // The hub has shortened the result, or has added a note to it.
  }
  return { type: type.startsWith("error") ? "error-text" : "text", value: text };
}

/** A provider that stores replies would be sent an item's id alone, and so undo the hub's change. */
function unreferenced(part: Block): Block {
  return { ...part, providerOptions: only(part.providerOptions, (name) => name !== "itemId") };
}

function essence(message: Message): string {
  return JSON.stringify(message, (name, value) => (name === "cache_control" ? undefined : value));
}
