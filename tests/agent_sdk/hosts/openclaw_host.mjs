// Stands in for OpenClaw: loads the plugin, and answers a call to it for each line of input.

import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

const warnings = [];
const tools = {};
let engine;

(await import(pathToFileURL(process.argv[2]))).default({
  logger: { warn: (message) => warnings.push(message) },
  registerContextEngine: (_, make) => (engine = make()),
  registerTool: (make, { name }) => (tools[name] = make),
});

const extras = {
  warnings: () => warnings,
  tool: ({ name, given, ...context }) => tools[name](context).execute("id", given),
};
for await (const line of createInterface({ input: process.stdin })) {
  const [method, given] = JSON.parse(line);
  console.log(JSON.stringify((await (extras[method] ?? engine[method])(given)) ?? null));
}
