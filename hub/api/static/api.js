// The hub's public API, and the addresses of the dashboard's own pages.

const TOKEN = "crystal-hub token";

export const isSignedIn = () => Boolean(localStorage.getItem(TOKEN));

export async function signIn(code) {
  localStorage.setItem(TOKEN, (await send("POST", "dashboard/login", null, code)).token);
}

export async function signOut() {
  await send("DELETE", "dashboard/login").finally(() => localStorage.removeItem(TOKEN));
}

export const get = (path, query) => send("GET", `v1/${path}${queryString(query)}`);
export const call = (method, path, body = {}) => send(method, `v1/${path}`, body);

/** A template whose values are path segments: at`agents/${name}`. */
export function at(texts, ...values) {
  return String.raw(texts, ...values.map(encodeURIComponent));
}

/** A page has the path of what it shows. */
export const link = (path, query) => `#/${path}${queryString(query)}`;

function queryString(query = {}) {
  const given = Object.entries(query).filter(([, value]) => value);
  return given.length ? `?${new URLSearchParams(given)}` : "";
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
