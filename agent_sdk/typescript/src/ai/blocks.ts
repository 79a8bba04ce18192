/** Turns the parts of the AI SDK's messages into blocks that the hub can weigh, and back. */

import type { ProviderOptions } from "./types.js";

/** A part or a block, with whatever fields its type has. */
export interface Block extends Settings {
  type: string;
  [field: string]: unknown;
}

/** The settings for providers, which a message or a part may have. */
export interface Settings {
  providerOptions?: ProviderOptions;
  cache_control?: ProviderOptions;
}

const MEDIA = /^(reasoning-)?(file|image)/;
const CACHE_MARKER = /^cache(Control|_control|Point)$/;

export function toBlock(part: Block): Block {
  const { type, providerOptions, ...fields } = part;
  const settings = settingsForHub(providerOptions);
  if (type === "text") return { type, ...fields, ...settings };
  // The hub does not count a signature, and drops thinking once the text before it has changed.
  if (type === "reasoning")
    return { type: "thinking", thinking: part.text, signature: providerOptions };
  const own = { ...(asJson(fields) as object), ...settings, kept_type: type };
  if (MEDIA.test(type)) {
    const isImage = [type, part.mediaType].some((name) => String(name).startsWith("image"));
    return { ...own, type: isImage ? "image" : "file" };
  }
  // A provider's own tool call stands in one message with its result. The hub cuts both or neither.
  if (type === "tool-call") return { ...own, type: "server_tool_use", id: part.toolCallId };
  return { ...own, type: "part", tool_use_id: part.toolCallId };
}

export function toPart(block: Block): Block {
  const { type, kept_type = type, id, tool_use_id, cache_control, ...fields } = block;
  if (type === "thinking") {
    const providerOptions = block.signature as ProviderOptions | undefined;
    return { type: "reasoning", text: block.thinking, providerOptions };
  }
  const providerOptions = settingsForModel(block);
  return { ...(revived(fields) as object), type: kept_type as string, providerOptions };
}

/** Programs move their cache markers every turn. The hub follows those in `cache_control`. */
export function settingsForHub(options: ProviderOptions | undefined): Settings {
  return {
    providerOptions: only(options, (name) => !CACHE_MARKER.test(name)),
    cache_control: only(options, (name) => CACHE_MARKER.test(name)),
  };
}

export function settingsForModel(settings: Settings): ProviderOptions | undefined {
  let options = settings.providerOptions;
  for (const [provider, markers] of Object.entries(settings.cache_control ?? {})) {
    options = { ...options, [provider]: { ...options?.[provider], ...markers } };
  }
  return options;
}

/** Keeps, for each provider, the options whose names are wanted. */
export function only(
  options: ProviderOptions | undefined,
  isWanted: (name: string) => boolean,
): ProviderOptions | undefined {
  const kept = Object.entries(options ?? {}).flatMap(([provider, own]) => {
    const wanted = Object.entries(own).filter(([name]) => isWanted(name));
    return wanted.length ? [[provider, Object.fromEntries(wanted)]] : [];
  });
  return kept.length ? Object.fromEntries(kept) : undefined;
}

/** A file may be bytes or a URL, which JSON has no form for. Models take base64 as they do bytes. */
function asJson(value: unknown): unknown {
  if (value instanceof Uint8Array) return base64(value);
  return value instanceof URL ? { kept_url: value.href } : mapped(value, asJson);
}

function revived(value: unknown): unknown {
  const url = (value as { kept_url?: string } | null)?.kept_url;
  return url ? new URL(url) : mapped(value, revived);
}

function mapped(value: unknown, change: (inner: unknown) => unknown): unknown {
  if (Array.isArray(value)) return value.map(change);
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([name, inner]) => [name, change(inner)]));
}

function base64(bytes: Uint8Array): string {
  const step = 1 << 14; // A call takes only so many arguments.
  let binary = "";
  for (let n = 0; n < bytes.length; n += step) {
    binary += String.fromCharCode(...bytes.subarray(n, n + step));
  }
  return btoa(binary);
}
