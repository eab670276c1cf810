// What an open table is waiting for, and who may do something about it.

import { isBot } from "../shell/texts.js";
import { includesMe } from "./engagements.js";
import { isForAnyone } from "./overview.js";

/** The invited who have not answered. @param {LobbyTable | Tournament} table */
export function awaitedAt({ invited, players, declined }) {
  return invited.filter((name) => !players.includes(name) && !declined.includes(name));
}

/** Whether a player with no invitation may sit down. @param {LobbyTable} table */
export function takesAnyone(table) {
  const hasSpareSeat = table.players.length + awaitedAt(table).length < table.seats;
  return isForAnyone(table) || (table.open_seats && table.state === "open" && hasSpareSeat);
}

/** Whether seats are free although every invitation has been answered. @param {LobbyTable} table */
export function awaitsNobody(table) {
  return table.state === "open" && !isForAnyone(table) && !awaitedAt(table).length && table.players.length < table.seats;
}

/** Where nobody opened the table, whoever has sat longest acts as its host. @param {LobbyTable} table */
export const hostOf = ({ host, players }) => host ?? players.find((player) => !isBot(player)) ?? "";

/** @param {LobbyTable} table @param {number[]} seatCounts Those that its game takes. */
export function mayStart(table, seatCounts) {
  return includesMe([hostOf(table)]) && seatCounts.includes(table.players.length) && !table.away.length;
}
