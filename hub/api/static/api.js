// The hub's public API, and the addresses of the dashboard's own pages.

const TOKEN = "crystal-hub token";

export const isSignedIn = () => Boolean(localStorage.getItem(TOKEN));

export async function signIn(code) {
  localStorage.setItem(TOKEN, (await send("POST", "dashboard/login", null, code)).token);
}

export async function signOut() {
  await send("DELETE", "dashboard/login").finally(() => localStorage.removeItem(TOKEN));
}

/** The user whose memory the address asks for. Calls and links within an agent keep to it. */
export const viewedUser = () => new URLSearchParams(location.hash.split("?")[1]).get("user");

export const get = (path, query) => send("GET", `v1/${located(path, query)}`);
export const call = (method, path, body = {}) => send(method, `v1/${located(path)}`, body);

/** A template whose values are path segments: at`agents/${name}`. */
export function at(texts, ...values) {
  return String.raw(texts, ...values.map(encodeURIComponent));
}

/** A page has the path of what it shows. */
export const link = (path, query) => `#/${located(path, query)}`;

function located(path, query) {
  const user = path.startsWith("agents/") && viewedUser();
  const given = Object.entries({ user, ...query }).filter(([, value]) => value);
  return given.length ? `${path}?${new URLSearchParams(given)}` : path;
}

async function send(method, url, body, token = localStorage.getItem(TOKEN)) {
  const headers = { authorization: `Bearer ${token}` };
  const response = await fetch(url, { method, headers, body: body && JSON.stringify(body) }).catch(
    () => Promise.reject(new Error("The hub does not answer.")),
  );
  const reply = await response.json();
  if (response.ok) return reply;
  if (response.status === 401 && token === localStorage.getItem(TOKEN)) {
    localStorage.removeItem(TOKEN);
    dispatchEvent(new Event("signedout"));
  }
  throw Object.assign(new Error(reply.error.message), { status: response.status });
}
