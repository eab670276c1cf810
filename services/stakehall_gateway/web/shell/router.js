// Shows the screen that the address names. The old one stays in view, and takes no taps, until the new one is ready.

import { byId, h, put } from "../kit/dom.js";
import { Refusal } from "./api.js";
import { button } from "./controls.js";
import { closeDialogs } from "./dialogs.js";
import { loggedIn } from "./login.js";
import { session } from "./session.js";
import { t } from "./texts.js";
import { screenTitle } from "./title.js";
import { refusalInWords } from "./toasts.js";
import { isKeptOut } from "./visibility.js";

const FOR_STRANGERS = /^#\/(admin|join)(\/|\?|$)/;
/** The refusals that a login may lift. */
const MAY_BE_PRIVATE = ["no_such_match", "no_such_table", "no_such_tournament"];

let leaving = new AbortController();
/** @type {Record<string, ScreenLoader>} */
let routes = {};

/** @param {Record<string, ScreenLoader>} screens By address. They are passed in, since they import this file. */
export function startRouter(screens) {
  routes = screens;
  addEventListener("hashchange", async () => {
    closeDialogs();
    byId("screen").firstElementChild?.setAttribute("inert", "");
    await render();
    scrollTo(0, 0);
    if (document.activeElement === document.body) byId("screen").focus({ preventScroll: true });
  });
  render();
}

/** @param {string} hash @param {{replace?: boolean}} [options] `replace` keeps the present screen out of Back. */
export function go(hash, { replace } = {}) {
  if (replace) location.replace(hash);
  else location.hash = hash;
}

/** Builds the present screen afresh. */
export async function render() {
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  const root = h("div", { class: "screen" });
  const main = byId("screen");
  main.ariaBusy = "true";
  screenTitle.set("");
  try {
    const { load, params, query } = find(location.hash.slice(1) || "/");
    const { show } = await (isKeptOut() && !FOR_STRANGERS.test(location.hash) ? import("../screens/members-only.js") : load());
    if (!signal.aborted) await show(root, { params, query, signal });
  } catch (error) {
    if (!signal.aborted) put(root, deadEnd(error));
  }
  if (signal.aborted) return;
  put(main, root);
  main.ariaBusy = null;
}

/** @param {string} address */
function find(address) {
  const [path, search] = (address.startsWith("/") ? address : `/rooms/${address}`).split("?");
  for (const [pattern, load] of Object.entries(routes)) {
    const found = new RegExp(`^${pattern.replace(/:(\w+)/g, "(?<$1>[^/]+)")}/?$`).exec(path);
    if (!found) continue;
    const params = Object.entries(found.groups ?? {}).map(([name, value]) => [name, decoded(value)]);
    return { load, params: Object.fromEntries(params), query: new URLSearchParams(search) };
  }
  throw new Refusal({ code: "not_found" });
}

/** @param {string} segment */
function decoded(segment) {
  try {
    return decodeURIComponent(segment);
  } catch {
    throw new Refusal({ code: "not_found" });
  }
}

/** @param {unknown} error */
function deadEnd(error) {
  if (!(error instanceof Refusal)) reportError(error);
  const home = h("a", { class: "button primary", href: "#/" }, t("shell.to_the_hall"));
  const mayLogIn = !session.value && error instanceof Refusal && MAY_BE_PRIVATE.includes(error.facts.cause);
  const other = mayLogIn ? button(t("shell.log_in"), () => loggedIn("log_in")) : button(t("shell.try_again"), () => location.reload());
  return h(
    "div",
    { class: "notice stack" },
    h("h1", {}, error instanceof Refusal ? refusalInWords(error) : t("shell.broken")),
    h("div", { class: "row centre" }, home, other),
  );
}
