// What the pages of records share: players' names, gains, tables of figures, and lists that come a page at a time.

import { avatar } from "../kit/avatar.js";
import { h, put } from "../kit/dom.js";
import { path, request } from "../shell/api.js";
import { button } from "../shell/controls.js";
import { loggedIn } from "../shell/login.js";
import { isGuest, session } from "../shell/session.js";
import { formatNumber, shownName, t } from "../shell/texts.js";

/** @param {string} player */
export function playerLink(player) {
  return h("a", { class: "player-link", href: path`#/players/${player}` }, avatar(player), h("span", {}, shownName(player)));
}

/** With its sign, so that colour is not all that tells a gain from a loss. @param {number} amount */
export function gain(amount) {
  const sign = ["−", "", "+"][Math.sign(amount) + 1];
  return h("span", { class: "gain", "data-sign": Math.sign(amount) }, sign + formatNumber(Math.abs(amount)));
}

/** @param {string} kind Its class. @param {string[]} columns Keys under `account`. @param {HTMLElement} body */
export function figures(kind, columns, body) {
  const head = h("thead", {}, h("tr", {}, columns.map((column) => h("th", { scope: "col" }, t(`account.${column}`)))));
  return h("table", { class: `figures ${kind}` }, head, body);
}

/** @param {Child[]} cells @param {import("../kit/dom.js").Props} [props] */
export const figureRow = (cells, props) => h("tr", props, cells.map((cell) => h("td", {}, cell)));

/** Rating, won, drawn and lost, and net chips. @param {Json} score */
export function scoreCells({ rated, rating, provisional, wins, draws, losses, net }) {
  const shown = h("b", { "data-provisional": provisional, title: provisional ? t("account.provisional") : null }, `${rating}${provisional ? "?" : ""}`);
  return [rated ? shown : "–", [wins, draws, losses].join(" / "), gain(net)];
}

/** Explains the mark, if any of these ratings has it. @param {Json[]} scores */
export const provisionalNote = (scores) => scores.some((score) => score.rated && score.provisional) && h("small", {}, t("account.provisional_note"));

/**
 * Fills a list with the first page of an answer, and gives the button that adds the next.
 * @param {HTMLElement} list @param {string} address
 * @param {{query?: Json, rowsOf: (page: any) => HTMLElement[], ask?: typeof request, signal: AbortSignal}} options
 */
export async function paged(list, address, { query, rowsOf, ask = request, signal }) {
  const more = button(t("account.more"), load);
  let from = {};

  async function load() {
    const page = await ask("GET", address, { query: { ...query, ...from }, signal });
    list.append(...rowsOf(page));
    from = { before: page.next };
    more.hidden = page.next === null;
  }

  await load();
  return more;
}

/** Gives the player's name. A visitor is asked to log in instead, after which the screen is built afresh.
 * @param {HTMLElement} root */
export function playerOrPrompt(root) {
  const enter = button(t("shell.log_in"), () => loggedIn("log_in"), { class: "button primary" });
  if (!session.value) put(root, h("div", { class: "notice stack" }, h("h1", {}, t("account.log_in_first")), h("div", {}, enter)));
  return session.value?.username;
}

/** The same for a page that guests do not have. A guest is offered an account. @param {HTMLElement} root */
export function memberOrPrompt(root) {
  if (!isGuest()) return playerOrPrompt(root);
  const create = button(t("shell.create_account"), () => loggedIn(), { class: "button primary" });
  return void put(root, h("div", { class: "notice stack" }, h("h1", {}, t("shell.guest.no_page")), h("p", { class: "quiet" }, t("shell.guest.note")), h("div", {}, create)));
}
