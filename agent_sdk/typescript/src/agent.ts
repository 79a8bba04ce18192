import type { Abortable, Below, Models, Options, Reply, Send, Whole } from "./routes.js";
import { Session, type SessionOptions } from "./session.js";

const HOME = "/v1/agents/{agent}";

type Own = Below<typeof HOME>;
type Rest<R extends Own, Given extends string = never> = Options<
  Whole<typeof HOME, R>,
  "agent" | keyof Scope | Given
>;

/** Whom a call is made for. One user's memory is never shown to another. */
export interface Scope {
  user?: string;
  project?: string;
  /** An IANA name, such as `Europe/Lisbon`, by which words like "yesterday" are read. */
  timezone?: string;
}

/** One agent's vault. Get it from `Hub.agent`. */
export class Agent {
  readonly name: string;
  readonly #send: Send;

  constructor(name: string, send: Send) {
    this.name = name;
    this.#send = send;
  }

  /** Gives this agent, with every call made for that user, project and time zone. */
  within(scope: Scope): Agent {
    // A misspelled field is sent too, so that the hub refuses it and nobody's words are shared.
    const named = Object.fromEntries(Object.entries(scope).filter(([, name]) => name != null));
    return new Agent(this.name, (route, fields) => this.#send(route, { ...named, ...fields }));
  }

  /** Gives a session, which is made on first use. It keeps its `user` and its `project`. */
  session(name: string, options: SessionOptions & Scope = {}): Session {
    const { budget, reserve, format, tags, recall, ...scope } = options;
    return new Session(this.within(scope), name, { budget, reserve, format, tags, recall });
  }

  /** Saves a crystal. The same `topic` makes a new version of the crystal that has it. */
  write(text: string, options: Rest<"POST /crystals", "text"> = {}) {
    return this.call("POST /crystals", { ...options, text });
  }

  /** Gives one crystal in full. */
  read(id: string, options: Abortable = {}) {
    return this.call("GET /crystals/{id}", { ...options, id });
  }

  /** Makes a new version of a crystal. It throws `Conflict` if `version` is not the current one. */
  edit(id: string, changes: Rest<"PATCH /crystals/{id}", "id">) {
    return this.call("PATCH /crystals/{id}", { ...changes, id });
  }

  /** Takes a crystal out of lists, search and nudges. */
  delete(id: string, options: Rest<"DELETE /crystals/{id}", "id"> = {}) {
    return this.call("DELETE /crystals/{id}", { ...options, id });
  }

  /** Gives a page of crystals, newest first. */
  crystals(options: Rest<"GET /crystals"> = {}) {
    return this.call("GET /crystals", options);
  }

  /** Gives the scratchpad, and when it last changed. */
  scratchpad(options: Abortable = {}) {
    return this.call("GET /scratchpad", options);
  }

  /** Overwrites the scratchpad, unless it has changed from the given `version`. */
  writeScratchpad(text: string, options: Rest<"PUT /scratchpad", "text"> = {}) {
    return this.call("PUT /scratchpad", { ...options, text });
  }

  /** Searches the crystals, and all that was said. */
  search(query: string, options: Rest<"POST /search", "query"> = {}) {
    return this.call("POST /search", { ...options, query });
  }

  /** Stores messages without making a window. With `wait`, it returns once they are indexed. */
  ingest(
    session: string,
    messages: readonly object[],
    options: { wait?: boolean } & Abortable = {},
  ) {
    const given = messages as Record<string, unknown>[];
    return this.call("POST /ingest", { ...options, session, messages: given });
  }

  /** Gives a page of sessions, the last used first. */
  sessions(options: Rest<"GET /sessions"> = {}) {
    return this.call("GET /sessions", options);
  }

  /** Lists the lasting rules, which hold in every session, in the order that they were given. */
  async rules(options: Rest<"GET /rules"> = {}): Promise<Models["Rule"][]> {
    return (await this.call("GET /rules", options)).rules;
  }

  /** Pins a lasting rule, and gives its id. */
  async addRule(text: string, options: Abortable = {}): Promise<string> {
    return (await this.call("POST /rules", { ...options, text })).id;
  }

  /** Ends a lasting rule. One that the agent did not pin itself takes the admin's rights. */
  async retireRule(id: string, options: Abortable = {}): Promise<void> {
    await this.call("DELETE /rules/{id}", { ...options, id });
  }

  /** Gives the most telling things that the user has said of themselves and of the project. */
  profile(options: Abortable = {}) {
    return this.call("GET /profile", options);
  }

  /** Withholds all on a subject from later windows and searches, and says what that is. */
  forget(subject: string, { dryRun, ...options }: { dryRun?: boolean } & Abortable = {}) {
    return this.call("POST /withheld", { ...options, subject, dry_run: dryRun });
  }

  /** Lists the subjects that are withheld. It takes the admin's rights. */
  async withheld(options: Abortable = {}): Promise<Models["Withheld"][]> {
    return (await this.call("GET /withheld", options)).withheld;
  }

  /** Puts a withheld subject back into memory. It takes the admin's rights. */
  async restoreWithheld(id: string, options: Abortable = {}): Promise<void> {
    await this.call("POST /withheld/{id}/restore", { ...options, id });
  }

  /** Returns the result of a task. With several tasks open, name the `task`. */
  async finish(result: string, options: Rest<"POST /return", "result" | "decline"> = {}) {
    await this.call("POST /return", { ...options, result });
  }

  /** Hands a task back undone, and says why. */
  async decline(why: string, options: { task?: string } & Abortable = {}): Promise<void> {
    await this.call("POST /return", { ...options, result: why, decline: true });
  }

  /** Takes back a task that this agent sent. */
  async withdraw(task: string, options: Abortable = {}): Promise<void> {
    await this.call("DELETE /tasks/{task}", { ...options, task });
  }

  /** Waits for a task, or for the end of one. `after` is the `cursor` of an earlier reply. */
  wait({ seconds = 30, ...options }: { seconds?: number; after?: number } & Abortable = {}) {
    return this.call("GET /task-news", { ...options, timeout: seconds });
  }

  /** Calls any route of the HTTP reference that is below `/v1/agents/{agent}`. */
  call<R extends Own>(route: R, fields: Rest<R>): Promise<Reply<Whole<typeof HOME, R>>> {
    const reply = this.#send(route.replace(" ", ` ${HOME}`), { ...fields, agent: this.name });
    return reply as Promise<Reply<Whole<typeof HOME, R>>>;
  }
}
