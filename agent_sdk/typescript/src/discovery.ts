/** Finds the hub: from the options, then the environment, then the local hub's data folder. */

import { Unauthorized, Unavailable } from "./errors.js";

export interface Whereabouts {
  /** The hub's address. By default it is `CRYSTAL_HUB_URL`, or else that of the local hub. */
  url?: string;
  /** By default it is `CRYSTAL_HUB_TOKEN`, or else the local hub's admin token. */
  token?: string;
  /** The local hub's data folder. By default it is `CRYSTAL_HUB_DATA`, or `~/.crystal-hub`. */
  data?: string;
}

export function locate(given: Whereabouts): { url: string; token: string } {
  const environment = globalThis.process?.env ?? {};
  const folder = given.data || environment.CRYSTAL_HUB_DATA || "~/.crystal-hub";
  const named = given.url || (given.data ? "" : environment.CRYSTAL_HUB_URL);
  const url = (named || read(folder, "address")).replace(/\/+$/, "");
  if (!url) {
    throw new Unavailable(
      `No hub is running on ${folder}. Start one with \`crystal-hub start\`, ` +
        "or set CRYSTAL_HUB_URL and CRYSTAL_HUB_TOKEN.",
    );
  }
  if (!/^https?:\/\//.test(url)) {
    throw new Unavailable(`"${url}" is no address for a hub. Write it as http://HOST:PORT.`);
  }
  const token = (given.token || environment.CRYSTAL_HUB_TOKEN || adminToken(folder, url)).trim();
  if (!token) {
    throw new Unauthorized(`There is no token for ${url}. Pass one, or set CRYSTAL_HUB_TOKEN.`);
  }
  if (!/^[ -~]+$/.test(token)) {
    throw new Unauthorized("The token has characters that no token has. Copy it again.");
  }
  return { url, token };
}

/** The local admin token must never travel to some other hub. */
function adminToken(folder: string, url: string): string {
  const isLocal = url.replace("//localhost:", "//127.0.0.1:") === read(folder, "address");
  return isLocal ? read(folder, "admin.token") : "";
}

/** Node's modules are asked for and not imported, so that the package also loads without them. */
function read(folder: string, name: string): string {
  const fs = globalThis.process?.getBuiltinModule?.("node:fs");
  if (!fs) return "";
  const home = () => process.getBuiltinModule("node:os").homedir();
  const path = `${folder.replace(/^~(?=$|\/)/, home)}/${name}`;
  return fs.existsSync(path) ? fs.readFileSync(path, "utf8").trim() : "";
}
