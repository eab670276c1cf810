// The bar above every screen: where it is the player's move, who invites them, and what they are waiting for.

import { byId, h } from "../kit/dom.js";
import { path, post, request } from "../shell/api.js";
import { button } from "../shell/controls.js";
import { gameName, learnGameNames, seatCounts } from "../shell/games.js";
import { socket } from "../shell/socket.js";
import { playSound } from "../shell/sound.js";
import { formatNumber, language, shownName, t } from "../shell/texts.js";
import { countdown } from "../shell/times.js";
import { attentionElsewhere } from "../shell/title.js";
import { toast } from "../shell/toasts.js";
import { wallet } from "../shell/wallet.js";
import { sitDown } from "./actions.js";
import { engagements, includesMe, startEngagements } from "./engagements.js";
import { steadyRows } from "./lists.js";
import { isOnScreen, outOf, startOwnMatches, turns } from "./own-matches.js";
import { roomSeats, startOwnRooms } from "./own-rooms.js";
import { awaitsNobody, hostOf, mayStart } from "./waiting.js";

/** @typedef {{kind: "move" | "offer" | "wait", id: string, revision?: string, words: string, until?: number | null, controls: () => Child}} Call */

const list = h("ul");
const bar = h("section", { class: "calls on-dark", "aria-live": "polite" }, list);
const fill = steadyRows(list);

export function startCalls() {
  byId("screen").before(bar);
  // A board gives up the room that the bar takes, and so stays above the fold. Toasts keep clear of its buttons.
  new ResizeObserver(() => {
    for (const id of ["screen", "toasts"]) byId(id).style.setProperty("--calls-height", `${bar.offsetHeight}px`);
  }).observe(bar);
  // Before the engagements change, so that these can tell news from a frame that repeats.
  socket.on("table", ({ table }) => tellOfTable(table));
  socket.on("ticket", ({ ticket }) => tellOfTicket(ticket));
  for (const type of ["invited", "rematch_offered"]) socket.on(type, () => playSound("chime", 0.7, 0.75));
  startEngagements();
  startOwnMatches();
  startOwnRooms();
  for (const state of [engagements, turns, roomSeats, language, wallet]) state.watch(draw);
  addEventListener("hashchange", draw);
}

async function draw() {
  if (Object.values(engagements.value).flat().length) await learnGameNames();
  const { matches, invitations, tickets, tables } = engagements.value;
  const elsewhere = matches.filter(({ match }) => !isOnScreen(match) && !outOf.has(match));
  const calls = [
    ...roomSeats.value.map(roomCall),
    ...elsewhere.filter(({ match }) => turns.value[match]).map(matchCall),
    ...invitations.map(invitationCall),
    ...elsewhere.filter(({ match }) => !turns.value[match]).map(matchCall),
    ...tickets.map(ticketCall),
    ...tables.map(tableCall),
    ...brokeCalls(),
  ].filter(({ id }) => id !== location.hash);
  bar.ariaLabel = t("lobby.calls");
  fill(calls.map((call) => [call, () => row(call)]));
  attentionElsewhere.set(calls.find(({ kind }) => kind !== "wait")?.words ?? "");
}

/** @param {Call} call */
function row({ kind, words, until, controls }) {
  const clock = until ? h("small", { "aria-live": "off" }, countdown(until)) : null;
  return h("li", { "data-kind": kind }, h("p", {}, words, " ", clock), controls());
}

/** @param {{game: string, stake: number}} terms */
function named({ game, stake }) {
  return t(stake ? "lobby.for_stake" : "lobby.for_free", { game: gameName(game), stake: formatNumber(stake), count: stake });
}

/** @param {string} href @param {string} text @param {string} [look] */
const link = (href, text, look = "") => h("a", { class: `button ${look}`, href }, t(text));

/** @param {LiveMatch} live @returns {Call} */
function matchCall({ match, game }) {
  const [id, turn] = [path`#/matches/${match}`, turns.value[match]];
  const words = t(turn ? "lobby.your_move_in" : "lobby.in_play", { game: gameName(game) });
  return { kind: turn ? "move" : "wait", id, words, until: turn?.deadline, controls: () => link(id, "lobby.to_the_match", turn && "primary") };
}

/** @param {import("./own-rooms.js").RoomSeat} seat @returns {Call} */
function roomCall({ room, turn, deadline }) {
  const [id, isMine] = [`#${room}`, turn !== null];
  const words = t(isMine ? "lobby.your_move_in" : "lobby.seated_in", { game: room });
  const controls = () => link(id, "lobby.to_the_table", isMine ? "primary" : "");
  return { kind: isMine ? "move" : "wait", id, words, until: isMine ? deadline : null, controls };
}

/** @param {LobbyTable} table @returns {Call} */
function invitationCall(table) {
  const words = t(table.rematch_of ? "lobby.offers_rematch" : "lobby.invites_you", { name: shownName(table.host ?? ""), what: named(table) });
  const controls = () => [
    button(t("lobby.accept"), () => sitDown(table), { class: "button primary" }),
    button(t("lobby.decline"), () => post(path`/v1/tables/${table.id}/decline`)),
  ];
  return { kind: "offer", id: path`#/tables/${table.id}`, revision: table.revision, words, until: table.expires_at, controls };
}

/** @param {Ticket} ticket @returns {Call} */
function ticketCall(ticket) {
  const controls = () => button(t("shell.cancel"), () => request("DELETE", path`/v1/tickets/${ticket.id}`));
  return { kind: "wait", id: ticket.id, words: t("lobby.looking", { what: named(ticket) }), until: ticket.expires_at, controls };
}

/** @param {LobbyTable} table @returns {Call} */
function tableCall(table) {
  const id = path`#/tables/${table.id}`;
  const act = (/** @type {string} */ verb) => () => post(path`/v1/tables/${table.id}/${verb}`);
  const leave = () => button(t("lobby.leave"), act("leave"));
  const counts = seatCounts(table.game);
  const values = { what: named(table), free: table.seats - table.players.length, names: table.away, host: hostOf(table) };
  if (awaitsNobody(table) && mayStart(table, counts)) {
    const controls = () => [button(t("hall.start"), act("start"), { class: "button primary" }), leave()];
    return { kind: "offer", id, words: t("lobby.all_answered", values), controls };
  }
  const isUpToHost = awaitsNobody(table) && counts.includes(table.players.length);
  const words = t(table.away.length ? "lobby.seated_away" : isUpToHost ? "lobby.seated_ready" : "lobby.seated", values);
  return { kind: "wait", id, words, controls: () => [link(id, "lobby.to_the_table"), leave()] };
}

/** @returns {Call[]} */
function brokeCalls() {
  if (!wallet.value || wallet.value.available + wallet.value.held > 0 || !/^(#\/?)?$|^#\/(games|lobby)/.test(location.hash)) return [];
  return [{ kind: "wait", id: "#/wallet", words: t("lobby.broke"), controls: () => link("#/wallet", "account.wallet") }];
}

/** @param {LobbyTable} table */
function tellOfTable(table) {
  const before = engagements.value.tables.find(({ id }) => id === table.id);
  if (!before) return;
  const decliner = table.declined.find((name) => !before.declined.includes(name));
  if (decliner && !includesMe([decliner])) toast(t("lobby.declined", { name: decliner }));
  else if (table.state === "closed") toast([t("lobby.table_closed", { game: gameName(table.game) }), table.cause && [" ", t(`hall.closed.${table.cause}`)]]);
  else if (table.revision !== before.revision) toast(t("lobby.unseated", { game: gameName(before.game) }));
}

/** @param {Ticket} ticket */
function tellOfTicket({ id, state, game, cause }) {
  const wasWaiting = engagements.value.tickets.some((ticket) => ticket.id === id);
  const why = cause ?? (["expired", "unfunded"].includes(state) && state);
  if (wasWaiting && why) toast(t(`lobby.ticket_${why}`, { game: gameName(game) }));
}
