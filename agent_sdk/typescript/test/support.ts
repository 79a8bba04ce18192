/** The tests run against the hub that `CRYSTAL_HUB_URL` names. `make test` starts one for them. */

import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import type { TestContext } from "node:test";
import { type Agent, Hub } from "../src/index.js";

export const hub = new Hub();

export function newName(): string {
  return `a${crypto.randomUUID().slice(0, 8)}`;
}

export function newAgent(): Agent {
  return hub.agent(newName());
}

export function user(content: string) {
  return { role: "user" as const, content };
}

export function log(name: string, lines: number): string {
  const line = (n: number) =>
    `${name} line ${n}: request ${n * 7919} took ${n * 31} ms on node ${n}`;
  return Array.from({ length: lines }, (_, n) => line(n)).join("\n");
}

/** Stands between a client and the hub, as a network does. It records requests and can fail. */
export async function network(t: TestContext) {
  const state = {
    url: "",
    requests: [] as { path: string; body: string }[],
    /** How many of the coming replies are lost after the hub has acted. */
    losses: 0,
    isDown: false,
  };
  const server = createServer(async (request, response) => {
    const { method, url: path = "", headers } = request;
    const body = await text(request);
    state.requests.push({ path, body });
    if (state.isDown) return void response.writeHead(502).end("<h1>Bad Gateway</h1>");
    const passed = ["authorization", "idempotency-key"].map((name) => [name, `${headers[name]}`]);
    const reply = await fetch(hub.url + path, {
      method,
      headers: Object.fromEntries(passed),
      body: body || undefined,
    });
    const answer = await reply.text();
    if (state.losses-- > 0) request.socket.destroy();
    else response.writeHead(reply.status).end(answer);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  state.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return state;
}
