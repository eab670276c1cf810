// A table, a quick-match line and a live match, each as a row of a list.

import { chipCount } from "../kit/chips.js";
import { h, range } from "../kit/dom.js";
import { path } from "../shell/api.js";
import { button } from "../shell/controls.js";
import { gameName, picture } from "../shell/games.js";
import { shownName, t } from "../shell/texts.js";
import { lineOf } from "../terms/options.js";
import { termsLine } from "../terms/words.js";
import { tournamentLink } from "../tournaments/tag.js";
import { quickMatch, sitDown } from "./actions.js";
import { engagements, includesMe } from "./engagements.js";

const MOST_PIPS = 6;

/** @typedef {import("./lists.js").Row} Row */

/** @param {import("./overview.js").Overview} lobby @param {string} [only] A game. */
export function rowsOf({ tables, queues, matches }, only) {
  const wanted = (/** @type {{game: string}} */ { game }) => !only || game === only;
  const standingFirst = tables.filter(wanted).sort((a, b) => Number(Boolean(b.standing)) - Number(Boolean(a.standing)));
  return {
    /** @type {Row[]} */
    tables: standingFirst.map((table) => [table, () => tableRow(table)]),
    /** @type {Row[]} */
    queues: queues.filter(wanted).map((queue) => [[queue, isInLine(queue)], () => queueRow(queue)]),
    /** @type {Row[]} */
    matches: matches.filter(wanted).map((live) => [live, () => matchRow(live)]),
  };
}

/** @param {{game: string, stake: number, tournament?: TournamentTag | null}} terms @param {string} href @param {Child} who @param {Child} control @param {Child} [more] */
export function row({ game, stake, tournament }, href, who, control, more) {
  const title = h("p", {}, h("a", { href }, gameName(game)), stake ? chipCount(stake) : h("small", {}, tournament ? tournamentLink(tournament) : t("hall.free")));
  return h("li", {}, picture(game), h("div", {}, title, h("small", {}, who), more), control);
}

/** @param {string[]} players */
const names = (players) => players.map(shownName).join(", ");

/** @param {number} taken @param {number} seats */
function pips(taken, seats) {
  const dots = seats > MOST_PIPS ? `${taken}/${seats}` : range(seats).map((seat) => h("i", { "data-taken": seat < taken }));
  return h("span", { class: "pips", role: "img", "aria-label": t("lobby.seats_taken", { taken, seats }) }, dots);
}

/** @param {LobbyTable} table */
function tableRow(table) {
  const { state, players, standing } = table;
  const href = path`#/tables/${table.id}`;
  const who = [standing && t("lobby.standing", { name: standing }), names(players), table.away.length && t("hall.away_note", { names: table.away })].filter(Boolean).join(" · ");
  const control =
    state === "open" && !includesMe(players) && players.length < table.seats
      ? button(t("hall.sit"), () => sitDown(table), { class: "button primary" })
      : h("a", { class: "button", href }, t(includesMe(players) ? "lobby.return" : "hall.watch"));
  return row(table, href, [pips(players.length, table.seats), who], control, termsLine(table));
}

/** @param {Queue} queue */
function isInLine(queue) {
  return engagements.value.tickets.some((mine) => lineOf(mine) === lineOf(queue));
}

/** @param {Queue} queue */
function queueRow(queue) {
  const who = [pips(Math.min(queue.tickets, queue.seats - 1), queue.seats), t("lobby.in_line", { count: queue.tickets })];
  const control = !isInLine(queue) && button(t("lobby.join_line"), () => quickMatch(queue), { class: "button primary" });
  return row(queue, path`#/games/${queue.game}`, who, control, termsLine(queue));
}

/** @param {LiveMatch} live */
function matchRow(live) {
  const href = path`#/matches/${live.match}`;
  return row(live, href, names(live.players), h("a", { class: "button", href }, t(includesMe(live.players) ? "lobby.return" : "hall.watch")));
}
