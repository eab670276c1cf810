// My games: first those where it is the player's move, then all else that they have going on.

import { h, loadStyle, put } from "../kit/dom.js";
import { invitationCall, tableCall, ticketCall } from "../lobby/call-kinds.js";
import { engagements, includesMe } from "../lobby/engagements.js";
import { steadyRows } from "../lobby/lists.js";
import { ownGames, turns } from "../lobby/own-matches.js";
import { row } from "../lobby/rows.js";
import { path } from "../shell/api.js";
import { learnGameNames, picture } from "../shell/games.js";
import { session } from "../shell/session.js";
import { shownName, t } from "../shell/texts.js";
import { countdown } from "../shell/times.js";
import { screenTitle } from "../shell/title.js";
import { termsLine } from "../terms/words.js";
import { tournamentRow } from "../tournaments/row.js";

/** @typedef {import("../lobby/lists.js").Row} Row */

const PARTS = /** @type {const} */ (["your_move", "invitations", "their_move", "tournaments", "waiting"]);

/** @param {HTMLElement} root @param {Visit} visit */
export async function show(root, { signal }) {
  await Promise.all([learnGameNames(), loadStyle("/web/lobby/lobby.css")]);
  const lists = PARTS.map(() => h("ul", { class: "listing" }));
  const fills = lists.map(steadyRows);
  const sections = PARTS.map((part, place) => h("section", { "data-part": part }, h("h2", { class: "eyebrow" }, t(`lobby.mine.${part}`)), lists[place]));
  lists[0].dataset.empty = t(session.value ? "lobby.mine.no_move" : "lobby.mine.log_in");

  function draw() {
    const { invitations, tables, tickets, tournaments } = engagements.value;
    const games = ownGames();
    const rows = {
      your_move: games.filter(({ turn }) => turn.isMine).map(matchRow),
      invitations: invitations.map(invitationCall).map(callRow),
      their_move: games.filter(({ turn }) => !turn.isMine).map(matchRow),
      tournaments: tournaments.map(tournamentRow),
      waiting: [...tables.map(tableCall), ...tickets.map(ticketCall)].map(callRow),
    };
    PARTS.forEach((part, place) => {
      fills[place](rows[part]);
      sections[place].hidden = place > 0 && !rows[part].length;
    });
  }

  for (const state of [engagements, turns]) state.watch(draw, signal);
  screenTitle.set(t("lobby.mine.title"));
  put(root, h("div", { class: "my-games stack" }, h("h1", {}, t("lobby.mine.title")), sections));
  draw();
}

/** @param {number | null | undefined} until */
const timeLeft = (until) => (until ? h("span", { class: "time-left" }, t("lobby.mine.time_left"), " ", countdown(until)) : null);

/** @param {ReturnType<typeof ownGames>[number]} game @returns {Row} */
function matchRow({ live, turn: { isMine, deadline } }) {
  const href = path`#/matches/${live.match}`;
  const rivals = t("lobby.mine.against", { names: live.players.filter((player) => !includesMe([player])).map(shownName) });
  const link = () => h("a", { class: `button ${isMine ? "primary" : ""}`, href }, t(isMine ? "lobby.mine.play" : "lobby.mine.look"));
  return [[live, deadline], () => row(live, href, rivals, link(), timeLeft(deadline))];
}

/** @param {import("../lobby/call-kinds.js").LobbyCall} call @returns {Row} */
function callRow(call) {
  const { words, terms, controls } = call;
  const told = () => h("div", {}, h("p", {}, words), termsLine(terms), timeLeft(terms.expires_at));
  return [call, () => h("li", { class: "call-row" }, picture(terms.game), told(), h("span", { class: "row" }, controls()))];
}
