import type { Agent } from "./agent.js";
import { Conflict } from "./errors.js";
import type { Abortable, Fields, Models } from "./routes.js";

export const DEFAULT_BUDGET = 32_000;

type WindowFields = Fields<"POST /v1/agents/{agent}/sessions/{session}/window">;

export type SessionOptions = Partial<
  Pick<WindowFields, "budget" | "reserve" | "format" | "tags" | "recall">
>;

export interface WindowOptions
  extends Pick<WindowFields, "system" | "query" | "reserve">,
    Abortable {
  /** The provider's `usage` for the last window, which corrects the hub's estimate of tokens. */
  usage?: object;
}

/** What to send to the model. Its messages have the type of the history that it was made from. */
export type Window<Message> = Omit<Models["Window"], "messages"> & { messages: Message[] };

export interface TaskOptions extends Abortable {
  /** The agent that gets the task. Without one, a child is made for it. */
  to?: string;
  /** How many tokens of this session's context go with the task. */
  budget?: number;
  /** The crystals, items or events that must go with it. */
  ids?: string[];
  /** After how many seconds the access that comes with the task ends. */
  expiresIn?: number;
}

/** One conversation of one agent. Get it from `Agent.session`. */
export class Session {
  readonly name: string;
  readonly #agent: Agent;
  readonly #options: SessionOptions;
  /** The messages that the hub has, each as JSON, and the cursor that stands for them. */
  #known?: { messages: string[]; cursor: string };

  constructor(agent: Agent, name: string, options: SessionOptions) {
    this.name = name;
    this.#agent = agent;
    this.#options = options;
  }

  /** Gives what to send to the model. Pass the whole history, and only what is new is uploaded. */
  async window<Message extends object>(
    history: readonly Message[],
    options: WindowOptions = {},
  ): Promise<Window<Message>> {
    const messages = history.map((message) => JSON.stringify(message));
    const ask = (start: number, base?: string) =>
      this.#agent.call("POST /sessions/{session}/window", {
        ...this.#options,
        ...options,
        session: this.name,
        budget: this.#options.budget ?? DEFAULT_BUDGET,
        system: options.system ?? "", // With a `base`, none at all would keep the last one.
        usage: options.usage as Record<string, unknown> | undefined,
        messages: messages.slice(start).map((message) => JSON.parse(message)),
        base,
      });
    const known = this.#known;
    const window = await (known?.messages.every((message, n) => message === messages[n])
      ? ask(known.messages.length, known.cursor).catch((error) => {
          if (error instanceof Conflict) return ask(0);
          throw error;
        })
      : ask(0));
    this.#known = { messages, cursor: window.cursor };
    return window as Window<Message>;
  }

  /** Runs the tags in the model's reply. The same `id` again gives the same result. */
  output(text: string | null | undefined, options: { id?: string } & Abortable = {}) {
    const fields = { ...options, session: this.name, text: text ?? "" };
    return this.#agent.call("POST /sessions/{session}/output", fields);
  }

  /** Answers a slash command, such as `/context show`. */
  async command(line: string, options: Abortable = {}): Promise<string> {
    const fields = { ...options, session: this.name, line };
    return (await this.#agent.call("POST /sessions/{session}/command", fields)).text;
  }

  /** Gives the hub's operations as tool schemas in this session's format. */
  async tools(options: Abortable = {}): Promise<Models["Tools"]["tools"]> {
    const fields = { ...options, format: this.#options.format };
    return (await this.#agent.call("GET /tools", fields)).tools;
  }

  /** Runs one call of those tools. Give the model its `text`, whether or not it is `ok`. */
  runTool(name: string, input: string | object, options: Abortable = {}) {
    const given = typeof input === "string" ? input : JSON.stringify(input);
    const fields = { ...options, session: this.name, name, arguments: given };
    return this.#agent.call("POST /sessions/{session}/tool", fields);
  }

  /** Gives the current branch of the conversation, exactly as it was sent. */
  async history(options: { limit?: number; offset?: number } & Abortable = {}) {
    const fields = { ...options, session: this.name };
    return (await this.#agent.call("GET /sessions/{session}/history", fields)).messages;
  }

  /** Lists the user's rules that hold in this session, in the order that they were given. */
  async rules(options: Abortable = {}): Promise<Models["Rule"][]> {
    const fields = { ...options, session: this.name };
    return (await this.#agent.call("GET /sessions/{session}/rules", fields)).rules;
  }

  /** Says how full the window is, and whose memory the session has. */
  stats(options: Abortable = {}) {
    return this.#agent.call("GET /sessions/{session}/stats", { ...options, session: this.name });
  }

  /** Hands a task on with a slice of this session. A child that is made has its own `token`. */
  delegate(task: string, { expiresIn, ...options }: TaskOptions = {}) {
    const fields = { ...options, session: this.name, task, expires_in: expiresIn };
    return this.#agent.call("POST /delegate", fields);
  }
}
