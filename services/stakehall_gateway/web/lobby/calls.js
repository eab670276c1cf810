// The bar above every screen: where it is the player's move, who invites them, and what they are waiting for.

import { byId, h } from "../kit/dom.js";
import { gameName, learnGameNames } from "../shell/games.js";
import { socket } from "../shell/socket.js";
import { playSound } from "../shell/sound.js";
import { language, t } from "../shell/texts.js";
import { countdown } from "../shell/times.js";
import { attentionElsewhere, gamesWaiting } from "../shell/title.js";
import { toast } from "../shell/toasts.js";
import { wallet } from "../shell/wallet.js";
import { isOverDays } from "../terms/options.js";
import { termsLine } from "../terms/words.js";
import { brokeCalls, invitationCall, matchCall, roomCall, tableCall, ticketCall, unhurriedCalls } from "./call-kinds.js";
import { engagements, includesMe, startEngagements } from "./engagements.js";
import { steadyRows } from "./lists.js";
import { isOnScreen, ownGames, startOwnMatches, turns } from "./own-matches.js";
import { roomSeats, startOwnRooms } from "./own-rooms.js";
import { tournamentCalls } from "./own-tournaments.js";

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

/** What waits for days is here only while it needs the player, and never above a match that is played in one sitting. */
async function draw() {
  if (Object.values(engagements.value).flat().length) await learnGameNames();
  const { invitations, tickets, tables } = engagements.value;
  const games = ownGames();
  const elsewhere = games.filter(({ live }) => !isOnScreen(live.match));
  const isBusy = games.some(({ live, turn }) => isOnScreen(live.match) && !turn.canWait);
  const waits = [...tickets.map(ticketCall), ...tables.map(tableCall)];
  const calls = [
    ...roomSeats.value.map(roomCall),
    ...elsewhere.filter(({ turn }) => turn.isMine && !turn.canWait).map(matchCall),
    ...invitations.filter((table) => !(isBusy && isOverDays(table))).map(invitationCall),
    ...unhurriedCalls(elsewhere.filter(({ turn }) => turn.isMine && turn.canWait && !isBusy)),
    ...elsewhere.filter(({ turn }) => !turn.isMine && !turn.canWait).map(matchCall),
    ...waits.filter(({ kind, terms }) => !isOverDays(terms) || (kind !== "wait" && !isBusy) || isRematchOnScreen(terms)),
    ...tournamentCalls(),
    ...brokeCalls(),
  ].filter(({ id }) => id !== location.hash);
  // My games lists all of them itself, but for the rooms.
  const shown = location.hash === "#/mine" ? roomSeats.value.map(roomCall) : calls;
  bar.ariaLabel = t("lobby.calls");
  fill(shown.map((call) => [call, () => row(call)]));
  attentionElsewhere.set(calls.find(({ kind }) => kind !== "wait")?.words ?? "");
  const due = games.filter(({ turn }) => turn.isMine);
  gamesWaiting.set(due.length > 1 || due[0]?.turn.canWait ? due.length : 0);
}

/** @param {LobbyTable | Ticket} terms */
const isRematchOnScreen = (terms) => "rematch_of" in terms && terms.rematch_of !== null && isOnScreen(terms.rematch_of);

/** @param {import("./call-kinds.js").Call} call */
function row({ kind, words, terms, until, controls }) {
  const clock = until ? h("small", { "aria-live": "off" }, countdown(until)) : null;
  return h("li", { "data-kind": kind }, h("p", {}, words, " ", clock), controls(), terms && termsLine(terms));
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
