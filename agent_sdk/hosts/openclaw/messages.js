// OpenClaw's messages in the hub's OpenAI format, and back. What only OpenClaw needs travels in
// the field `openclaw`, which the hub passes through.

const NO_COST = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };
const NO_USAGE = { ...NO_COST, totalTokens: 0, cost: { ...NO_COST, total: 0 } };

export function toHub({ role, content, usage, details, toolCallId, ...openclaw }) {
  if (role === "toolResult") return { role: "tool", tool_call_id: toolCallId, content, openclaw };
  if (role === "user") return { role, content, openclaw };
  if (role !== "assistant") {
    const { summary, command, output, timestamp } = openclaw;
    const text = content ?? summary ?? `$ ${command}\n${output}`;
    return { role: "user", origin: "system", content: text, openclaw: { timestamp } };
  }
  const blocks = asBlocks(content);
  const calls = blocks.filter(isCall).map(({ id, name, arguments: given, type, ...openclaw }) => ({
    id,
    function: { name, arguments: JSON.stringify(given ?? {}) },
    openclaw,
  }));
  const said = blocks.filter((block) => !isCall(block));
  return { role, content: said, ...(calls.length ? { tool_calls: calls } : {}), openclaw };
}

// Times are shown to the model, so a note of the hub's own takes that of the message before it.
export function fromHub(messages) {
  let timestamp = 0;
  return messages.map(({ role, content, tool_calls = [], tool_call_id, openclaw }) => {
    timestamp = openclaw?.timestamp ?? timestamp;
    const own = { ...openclaw, timestamp };
    if (role === "tool") {
      const result = { role: "toolResult", toolCallId: tool_call_id, content: asBlocks(content) };
      return { toolName: "tool", isError: false, ...own, ...result };
    }
    if (role !== "assistant") return { ...own, role: "user", content };
    const calls = tool_calls.map(({ id, function: { name, arguments: given }, openclaw }) => ({
      ...openclaw,
      type: "toolCall",
      id,
      name,
      arguments: JSON.parse(given),
    }));
    return { ...own, role, content: [...asBlocks(content), ...calls], usage: NO_USAGE };
  });
}

export function textOf({ content }) {
  const blocks = asBlocks(content).filter((block) => block.type === "text");
  return blocks.map((block) => block.text).join("\n");
}

function asBlocks(content) {
  if (Array.isArray(content)) return content;
  return content ? [{ type: "text", text: content }] : [];
}

function isCall(block) {
  return block.type === "toolCall";
}
