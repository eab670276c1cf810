// Each thing that a player has going on, as words and buttons: for the bar of calls, and for My games.

import { h } from "../kit/dom.js";
import { path, post, request } from "../shell/api.js";
import { button } from "../shell/controls.js";
import { gameName, seatCounts } from "../shell/games.js";
import { formatNumber, shownName, t } from "../shell/texts.js";
import { wallet } from "../shell/wallet.js";
import { sitDown } from "./actions.js";
import { awaitsNobody, hostOf, mayStart } from "./waiting.js";

/** @typedef {{kind: "move" | "offer" | "wait", id: string, words: string, terms?: LobbyTable | Ticket, until?: number | null, controls: () => Child}} Call */
/** @typedef {Call & {terms: LobbyTable | Ticket}} LobbyCall */

/** @param {{game: string, stake: number}} terms */
function named({ game, stake }) {
  return t(stake ? "lobby.for_stake" : "lobby.for_free", { game: gameName(game), stake: formatNumber(stake), count: stake });
}

/** @param {string} href @param {string} text @param {string} [look] */
const link = (href, text, look = "") => h("a", { class: `button ${look}`, href }, t(text));

/** @param {import("./own-matches.js").OwnGame} game @returns {Call} */
export function matchCall({ live, turn: { isMine, deadline } }) {
  const id = path`#/matches/${live.match}`;
  const words = t(isMine ? "lobby.your_move_in" : "lobby.in_play", { game: live.tournament?.name ?? gameName(live.game) });
  const controls = () => link(id, "lobby.to_the_match", isMine ? "primary" : "");
  return { kind: isMine ? "move" : "wait", id, words, until: isMine ? deadline : null, controls };
}

/** One call for all the games that can wait. @param {import("./own-matches.js").OwnGame[]} games The most urgent first. @returns {Call[]} */
export function unhurriedCalls(games) {
  if (games.length < 2) return games.map(matchCall);
  const words = t("lobby.your_move_in_many", { count: games.length });
  return [{ kind: "move", id: "#/mine", words, until: games[0].turn.deadline, controls: () => link("#/mine", "lobby.mine.title", "primary") }];
}

/** @param {import("./own-rooms.js").RoomSeat} seat @returns {Call} */
export function roomCall({ room, turn, deadline }) {
  const [id, isMine] = [`#${room}`, turn !== null];
  const words = t(isMine ? "lobby.your_move_in" : "lobby.seated_in", { game: room });
  const controls = () => link(id, "lobby.to_the_table", isMine ? "primary" : "");
  return { kind: isMine ? "move" : "wait", id, words, until: isMine ? deadline : null, controls };
}

/** @param {LobbyTable} table @returns {LobbyCall} */
export function invitationCall(table) {
  const words = t(table.rematch_of ? "lobby.offers_rematch" : "lobby.invites_you", { name: shownName(table.host ?? ""), what: named(table) });
  const controls = () => [
    button(t("lobby.accept"), () => sitDown(table), { class: "button primary" }),
    button(t("lobby.decline"), () => post(path`/v1/tables/${table.id}/decline`)),
  ];
  return { kind: "offer", id: path`#/tables/${table.id}`, words, terms: table, until: table.expires_at, controls };
}

/** @param {Ticket} ticket @returns {LobbyCall} */
export function ticketCall(ticket) {
  const controls = () => button(t("shell.cancel"), () => request("DELETE", path`/v1/tickets/${ticket.id}`));
  return { kind: "wait", id: ticket.id, words: t("lobby.looking", { what: named(ticket) }), terms: ticket, until: ticket.expires_at, controls };
}

/** @param {LobbyTable} table @returns {LobbyCall} */
export function tableCall(table) {
  const id = path`#/tables/${table.id}`;
  const act = (/** @type {string} */ verb) => () => post(path`/v1/tables/${table.id}/${verb}`);
  const leave = () => button(t("lobby.leave"), act("leave"));
  const counts = seatCounts(table.game);
  const values = { what: named(table), free: table.seats - table.players.length, names: table.away, host: hostOf(table) };
  if (awaitsNobody(table) && mayStart(table, counts)) {
    const controls = () => [button(t("hall.start"), act("start"), { class: "button primary" }), leave()];
    return { kind: "offer", id, words: t("lobby.all_answered", values), terms: table, controls };
  }
  const isUpToHost = awaitsNobody(table) && counts.includes(table.players.length);
  const words = t(table.away.length ? "lobby.seated_away" : isUpToHost ? "lobby.seated_ready" : "lobby.seated", values);
  return { kind: "wait", id, words, terms: table, controls: () => [link(id, "lobby.to_the_table"), leave()] };
}

/** @returns {Call[]} */
export function brokeCalls() {
  if (!wallet.value || wallet.value.available + wallet.value.held > 0 || !/^(#\/?)?$|^#\/(games|lobby)/.test(location.hash)) return [];
  return [{ kind: "wait", id: "#/wallet", words: t("lobby.broke"), controls: () => link("#/wallet", "account.wallet") }];
}
