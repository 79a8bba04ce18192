// Chooses the page for the address.

import { toast } from "./actions.js";
import { at, isSignedIn, signIn, signOut } from "./api.js";
import { legend } from "./badges.js";
import { beliefs } from "./beliefs.js";
import { conversation } from "./conversation.js";
import { crystal } from "./crystal.js";
import { crystals } from "./crystals.js";
import { h, nodes } from "./dom.js";
import { dropDrafts } from "./drafts.js";
import { forgetFocus, restoreFocus } from "./focus.js";
import { card, code, empty, to } from "./parts.js";
import { profile } from "./profile.js";
import { scopeBar } from "./scopes.js";
import { scratchpad } from "./scratchpad.js";
import { search } from "./search.js";
import { session } from "./session.js";
import { team } from "./team.js";
import { topics } from "./topics.js";
import { audit, sessions } from "./vault.js";

const TABS = { sessions, profile, beliefs, crystals, scratchpad, search, topics, audit };
const DETAILS = { sessions: session, crystals: crystal, events: conversation };
const THEME = "crystal-hub theme";
const WANTED = "crystal-hub page";

const main = document.querySelector("main");
let shownPath;

async function show(event) {
  const [path, parameters] = location.hash.replace(/^#\/?/, "").split("?");
  const [section, agent, tab = "sessions", id] = path.split("/").map(decoded);
  if (section === "login") return enter(agent);
  document.getElementById("sign-out").hidden = !isSignedIn();
  const page = { path, query: Object.fromEntries(new URLSearchParams(parameters)), agent, id };
  if (!isSignedIn()) return draw({ ...page, path: "login" }, [], signInAdvice(event?.type));
  if (!section) return draw(page, [], team(page));
  const views = id ? DETAILS : TABS;
  if (section !== "agents" || !agent || !Object.hasOwn(views, tab)) {
    return draw(page, [], empty("There is no such page. ", to("", "Go to the team.")));
  }
  page.home = at`agents/${agent}`;
  const trail = [to(page.home, agent), id && tab in TABS && to(`${page.home}/${tab}`, tab)];
  const top = id ? whose(page) : [tabs(page, tab), scopeBar(page, tab)];
  draw(page, trail, [h("h1", id ?? agent), top, views[tab](page)]);
}

function draw({ path, agent, id }, trail, content) {
  const isSamePage = path === shownPath;
  shownPath = path;
  document.title = nodes([id, agent, "Crystal Hub"]).join(" · ");
  document.getElementById("trail").replaceChildren(...nodes(trail));
  // The old height stays while the new content loads, so that the page does not jump.
  main.style.minHeight = isSamePage ? `${scrollY + innerHeight}px` : "";
  main.replaceChildren(...nodes([content, isSignedIn() && legend()]));
  main.focus({ preventScroll: true });
  if (isSamePage) return restoreFocus();
  forgetFocus();
  scrollTo(0, 0);
}

function whose({ query: { user } }) {
  return user && h("p.muted", "The memory of the user ", code(user), ".");
}

function tabs({ home }, current) {
  const links = Object.keys(TABS).map((name) => {
    const tab = to(`${home}/${name}`, name[0].toUpperCase() + name.slice(1));
    if (name === current) tab.setAttribute("aria-current", "page");
    return tab;
  });
  return h("nav.tabs", { "aria-label": "Vault" }, links);
}

function signInAdvice(occasion) {
  localStorage.setItem(WANTED, location.hash);
  const advice = [
    occasion === "signedout" &&
      "The hub no longer knows this browser. A sign-in lasts a day, and ends when the hub gets a new admin token. ",
    "Run ",
    code("crystal-hub open"),
    " in a terminal. Its link signs this browser in.",
  ];
  return h("div.narrow", card("Sign in", h("p", advice)));
}

async function enter(oneTimeCode) {
  history.replaceState(null, "", localStorage.getItem(WANTED) || "#/");
  localStorage.removeItem(WANTED);
  await signIn(oneTimeCode).catch((error) => toast(error.message, "problem"));
  show();
}

function decoded(segment) {
  try {
    return decodeURIComponent(segment);
  } catch {
    return segment;
  }
}

function applyTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const theme = localStorage.getItem(THEME) ?? system;
  document.documentElement.style.colorScheme = localStorage.getItem(THEME) ?? "";
  const other = theme === "dark" ? "light" : "dark";
  const toggle = document.getElementById("theme");
  toggle.textContent = other === "dark" ? "Dark" : "Light";
  toggle.onclick = () => {
    if (other === system) localStorage.removeItem(THEME);
    else localStorage.setItem(THEME, other);
    applyTheme();
  };
}

document.getElementById("sign-out").onclick = () =>
  signOut()
    .finally(() => dropDrafts())
    .finally(show);
addEventListener("hashchange", show);
addEventListener("signedout", show);
matchMedia("(prefers-color-scheme: dark)").onchange = applyTheme;
applyTheme();
show();
