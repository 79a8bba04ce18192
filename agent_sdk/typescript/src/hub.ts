import { Agent } from "./agent.js";
import { locate, type Whereabouts } from "./discovery.js";
import { Unauthorized } from "./errors.js";
import type { Abortable, Models, Options, Reply, Route } from "./routes.js";
import { Transport } from "./transport.js";

const AGENT_TOKEN_PREFIX = "cha_";
const ERASE = "POST /v1/vaults/{name}/forget";

/** The routes that take as long as their work does, or as long as the caller has asked. */
const WAITING = /\/(task-news|forget|cleanup|reflection)$/;

export interface HubOptions extends Whereabouts {
  /** How many milliseconds one attempt may take. The default is a minute. */
  timeout?: number;
  /** How often a request is sent again if the hub is away or busy. The default is 3. */
  retries?: number;
}

export interface AgentOptions {
  /** The role to give the agent. */
  role?: Models["AgentInfo"]["role"];
  /** The agent's own token, as a child has one. */
  token?: string;
  /** Keeps the admin's rights, which some calls need, in place of the agent's. */
  asAdmin?: boolean;
}

/** A hub. Without options it is the one that the environment names, or else the local one. */
export class Hub {
  readonly #transport: Transport;
  readonly #token: string;

  constructor({ timeout = 60_000, retries = 3, ...whereabouts }: HubOptions = {}) {
    const { url, token } = locate(whereabouts);
    this.#transport = new Transport({ url, timeout, retries });
    this.#token = token;
  }

  get url(): string {
    return this.#transport.url;
  }

  /** Acts with that agent's token. With the admin's token, the first call makes a new agent. */
  agent(name: string, { role, token, asAdmin }: AgentOptions = {}): Agent {
    const isOwn = asAdmin || this.#token.startsWith(AGENT_TOKEN_PREFIX);
    const given = token || (isOwn ? this.#token : undefined);
    let known = given;
    return new Agent(name, async (route, fields) => {
      const asked = { agent: name, signal: (fields as Abortable).signal };
      const mayBeOld = known !== undefined && !given;
      known ??= (await this.call("PUT /v1/agents/{agent}", { ...asked, role })).token;
      try {
        return await this.#send(route, fields, known, true);
      } catch (error) {
        if (!(error instanceof Unauthorized && mayBeOld)) throw error;
      }
      known = (await this.call("GET /v1/agents/{agent}/token", asked)).token;
      return this.#send(route, fields, known, true);
    });
  }

  /** Gives the hub's version and health. */
  status(options: Abortable = {}): Promise<Models["Status"]> {
    return this.call("GET /v1/status", options);
  }

  /** Lists every agent. It is for the admin. */
  async agents(options: Abortable = {}): Promise<Models["AgentInfo"][]> {
    return (await this.call("GET /v1/agents", options)).agents;
  }

  /** Makes an agent, or throws `Conflict` if it exists. It is for the admin. */
  createAgent(name: string, options: Options<"POST /v1/agents", "name"> = {}) {
    return this.call("POST /v1/agents", { ...options, name });
  }

  /** Gives an agent a new token, and ends its old one. It is for the admin. */
  rotateToken(agent: string, options: Abortable = {}): Promise<Models["Credentials"]> {
    return this.call("POST /v1/agents/{agent}/token", { ...options, agent });
  }

  /** Lists every vault, or those that know most about a `query`. It is for coordinators. */
  async vaults(options: Options<"GET /v1/vaults"> = {}): Promise<Models["VaultView"][]> {
    return (await this.call("GET /v1/vaults", options)).vaults;
  }

  /** Erases a session, a crystal or more of one vault for good. It is for the admin. */
  forget(name: string, what: Options<typeof ERASE, "name">): Promise<Models["Erased"]> {
    return this.call(ERASE, { ...what, name });
  }

  /** Erases an end user for good, from the vault of every agent. It is for the admin. */
  forgetUser(user: string, options: Abortable = {}): Promise<Models["Erased"]> {
    return this.call("POST /v1/users/forget", { ...options, user });
  }

  /** Calls any route of the HTTP reference, with this client's own token. */
  call<R extends Route>(route: R, fields: Options<R>): Promise<Reply<R>> {
    // Only a vault keeps receipts, so a write to the hub itself is not safe to repeat.
    const isRepeatable = route.startsWith("GET") || route === "PUT /v1/agents/{agent}";
    return this.#send(route, fields, this.#token, isRepeatable) as Promise<Reply<R>>;
  }

  #send(route: string, given: object, token: string, isRepeatable: boolean): Promise<unknown> {
    const { signal, ...fields } = given as Abortable & Record<string, unknown>;
    const waits = WAITING.test(route) || fields.wait === true;
    return this.#transport.send(route, fields, { token, signal, isRepeatable, waits });
  }
}
