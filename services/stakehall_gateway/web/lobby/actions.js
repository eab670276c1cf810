// What a player does in the lobby, from whichever screen.

import { pledges } from "../fairness/pledges.js";
import { path, post, postOnce } from "../shell/api.js";
import { loggedIn, readyToPlay } from "../shell/login.js";
import { go } from "../shell/router.js";
import { isOverDays } from "../terms/options.js";

/** Shows a table's match, or the table while it waits. @param {LobbyTable} table */
export function goTo({ id, state, match }) {
  if (match) pledges.follow(match); // a shuffle does not wait for the screen to load
  go(match && state !== "starting" ? path`#/matches/${match}` : path`#/tables/${id}`);
}

/** Takes a seat on the terms that were shown. If they have changed, it shows the new ones. @param {LobbyTable} table */
export async function sitDown({ id, game, revision, stake }) {
  if (!(await readyToPlay(stake))) return;
  try {
    goTo(await post(path`/v1/tables/${id}/join`, { revision, pledge: pledges.draw(game) }));
  } catch (error) {
    if (/** @type {Json} */ (error).code === "terms_changed") go(path`#/tables/${id}`);
    throw error;
  }
}

/** The bar of calls shows the wait, or My games if it may take days. The match opens by itself.
 * @param {{game: string, stake: number, seats: number, options?: Json}} terms */
export async function quickMatch({ game, stake, seats, options }) {
  if (!(await loggedIn())) return;
  const here = location.hash;
  // With no host, nobody says who starts.
  const ticket = await postOnce("/v1/tickets", { game, stake, seats, options: { ...options, first: undefined } }, { pledge: pledges.draw(game) });
  if (isOverDays(ticket) && location.hash === here) go("#/mine");
}
