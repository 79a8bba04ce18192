// The hub's public API, and the addresses of the dashboard's own pages.

const TOKEN = "crystal-hub token";
const READ_TIMEOUT = 8000;
const CHANGE_TIMEOUT = 600_000;

let lent;

export const isSignedIn = () => Boolean(localStorage.getItem(TOKEN));

export async function signIn(code) {
  localStorage.setItem(TOKEN, (await send("POST", "dashboard/login", null, code)).token);
}

export async function signOut() {
  await send("DELETE", "dashboard/login").finally(() => localStorage.removeItem(TOKEN));
}

/** The user and the project that the address asks for. Calls within an agent keep to them. */
export function viewed() {
  const address = new URLSearchParams(location.hash.split("?")[1]);
  return lent ?? { user: address.get("user") ?? "", project: address.get("project") ?? "" };
}

/** The calls that `work` makes at once are for that user and project, whatever is in view by now. */
export function asViewed(scope, work) {
  lent = scope;
  try {
    return work();
  } finally {
    lent = undefined;
  }
}

export const get = (path, query) => send("GET", `v1/${located(path, query, viewed())}`);
export const call = (method, path, body = {}) =>
  send(method, `v1/${located(path, {}, viewed())}`, body);

/** Where to search an agent's vault: in the memory of the user in view, or else in all. */
export const searched = (home) => (viewed().user ? home : `${home}/all-users`);

/** A template whose values are path segments: at`agents/${name}`. */
export function at(texts, ...values) {
  return String.raw(texts, ...values.map(encodeURIComponent));
}

/** A page has the path of what it shows. */
export const link = (path, query) => `#/${located(path, query, { user: viewed().user })}`;

/** Goes to a page, and draws it anew if it is the present one. */
export function go(path, query) {
  const address = new URL(link(path, query), location).hash;
  if (address === location.hash) dispatchEvent(new Event("hashchange"));
  else location.hash = address;
}

function located(path, query, scope) {
  const fields = { ...(path.startsWith("agents/") && scope), ...query };
  const given = Object.entries(fields).filter(([, value]) => value);
  return given.length ? `${path}?${new URLSearchParams(given)}` : path;
}

/** A read that takes long counts as a hub that hangs. A change, such as an erasure, may. */
async function send(method, url, body, token = localStorage.getItem(TOKEN)) {
  const request = {
    method,
    headers: { authorization: `Bearer ${token}` },
    body: body && JSON.stringify(body),
    signal: AbortSignal.timeout(method === "GET" ? READ_TIMEOUT : CHANGE_TIMEOUT),
  };
  const unanswered = () => Promise.reject(new Error("The hub does not answer."));
  const response = await fetch(url, request).catch(unanswered);
  const reply = await response.json().catch(unanswered);
  if (response.ok) return reply;
  if (response.status === 401 && token === localStorage.getItem(TOKEN)) {
    localStorage.removeItem(TOKEN);
    dispatchEvent(new Event("signedout"));
  }
  const message = reply.error.message.replace(/`(\w+)` (?=must|is )/g, "The $1 ");
  throw Object.assign(new Error(message), { status: response.status });
}
