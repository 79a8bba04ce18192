import { BadRequest, BY_STATUS, HubError, TooManyRequests, Unavailable } from "./errors.js";

const FIRST_PAUSE = 200;

/**
 * @typedef {object} Sending
 * @property {string} token
 * @property {AbortSignal} [signal]
 * @property {boolean} [isRepeatable] If false, the request is retried only if it was never sent.
 * @property {boolean} [waits] Whether the hub takes as long as it needs, so that no timeout applies.
 */

/** Sends requests to one hub, and decides when to send one again. */
export class Transport {
  /** @param {{ url: string, timeout: number, retries: number }} options */
  constructor({ url, timeout, retries }) {
    this.url = url;
    this.timeout = timeout;
    this.retries = retries;
  }

  /**
   * Gives the reply's JSON. Every attempt carries the same key, so the hub acts only once.
   *
   * @param {string} route A method and a path, such as `GET /v1/agents/{agent}/profile`.
   * @param {Record<string, unknown>} fields They fill the path, and the rest go in the request.
   * @param {Sending} sending
   * @returns {Promise<unknown>}
   */
  async send(route, fields, { token, signal, isRepeatable = true, waits = false }) {
    const { method, path, body } = requestFor(route, fields);
    const headers = {
      authorization: `Bearer ${token}`,
      "content-type": "application/json",
      "idempotency-key": crypto.randomUUID(),
    };
    for (let attempt = 0; ; attempt++) {
      const limits = [signal, waits ? undefined : AbortSignal.timeout(this.timeout)];
      const either = AbortSignal.any(limits.filter((limit) => limit !== undefined));
      try {
        return await this.#attempt(path, { method, headers, body, signal: either });
      } catch (error) {
        signal?.throwIfAborted();
        const mayRetry = isRepeatable ? isPassing(error) : wasNeverSent(error);
        if (!mayRetry || attempt >= this.retries) throw error;
      }
      await pause(FIRST_PAUSE * 2 ** attempt, signal);
    }
  }

  /**
   * @param {string} path
   * @param {RequestInit} request
   */
  async #attempt(path, request) {
    let response, text;
    try {
      response = await fetch(this.url + path, request);
      text = await response.text();
    } catch (cause) {
      const why = codeOf(cause) ?? /** @type {Error} */ (cause).message;
      const advice = "Is `crystal-hub serve` running?";
      throw new Unavailable(`The hub at ${this.url} did not answer (${why}). ${advice}`, { cause });
    }
    const reply = parsed(text);
    if (response.ok && reply) return reply;
    const strange = `${response.url} answered ${response.status}, and not as a hub does.`;
    throw new (BY_STATUS[response.status] ?? HubError)(reply?.error?.message ?? strange);
  }
}

/**
 * Says whether the same request may succeed a little later.
 *
 * @param {unknown} error
 * @returns {error is HubError}
 */
export function isPassing(error) {
  return error instanceof Unavailable || error instanceof TooManyRequests;
}

/**
 * Says whether nothing was listening at the hub's address.
 *
 * @param {unknown} error
 */
export function wasNeverSent(error) {
  return codeOf(error) === "ECONNREFUSED";
}

/**
 * @param {string} route
 * @param {Record<string, unknown>} fields
 */
function requestFor(route, fields) {
  const [method, template = ""] = route.split(" ");
  const path = template.replace(/{(\w+)}/g, (_, name) => segment(fields[name]));
  const rest = Object.entries(fields).filter(
    ([name, value]) => value != null && !template.includes(`{${name}}`),
  );
  if (method !== "GET") return { method, path, body: JSON.stringify(Object.fromEntries(rest)) };
  const query = new URLSearchParams(rest.map(([name, value]) => [name, String(value)]));
  return { method, path: rest.length ? `${path}?${query}` : path };
}

/** @param {unknown} name */
function segment(name) {
  const text = typeof name === "number" ? String(name) : name;
  if (typeof text !== "string" || ["", ".", ".."].includes(text) || /\p{Surrogate}/u.test(text)) {
    throw new BadRequest(`${JSON.stringify(name)} cannot be used as a name or an id.`);
  }
  return encodeURIComponent(text);
}

/**
 * Finds the system's code for a failure, which `fetch` wraps in errors of its own.
 *
 * @param {unknown} error
 * @returns {string | undefined}
 */
function codeOf(error) {
  if (!(error instanceof Error)) return undefined;
  return "code" in error && typeof error.code === "string" ? error.code : codeOf(error.cause);
}

/** @param {string} text */
function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/**
 * @param {number} milliseconds
 * @param {AbortSignal} [signal]
 * @returns {Promise<void>}
 */
function pause(milliseconds, signal) {
  return new Promise((resolve, reject) => {
    const abort = () => {
      clearTimeout(timer);
      reject(signal?.reason);
    };
    const timer = setTimeout(() => {
      signal?.removeEventListener("abort", abort);
      resolve();
    }, milliseconds);
    signal?.addEventListener("abort", abort, { once: true });
  });
}
