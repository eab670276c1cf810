// What a player does in the lobby, from whichever screen.

import { newId, path, post } from "../shell/api.js";
import { loggedIn } from "../shell/login.js";
import { go } from "../shell/router.js";

/** Shows a table's match, or the table while it waits. @param {LobbyTable} table */
export function goTo({ id, state, match }) {
  go(match && state !== "starting" ? path`#/matches/${match}` : path`#/tables/${id}`);
}

/** @param {LobbyTable} table */
export async function sitDown({ id }) {
  if (await loggedIn()) goTo(await post(path`/v1/tables/${id}/join`));
}

/** The bar of calls shows the wait, and the match opens by itself. @param {{game: string, stake: number, seats: number}} terms */
export async function quickMatch({ game, stake, seats }) {
  if (await loggedIn()) await post("/v1/tickets", { game, stake, seats, id: newId() });
}
