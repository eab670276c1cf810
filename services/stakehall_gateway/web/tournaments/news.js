// Keeps a list of tournaments up to date.

import { socket } from "../shell/socket.js";

/** A list is asked for at most this often, however much news comes. */
const LIST_EVERY_MS = 2000;

/** Calls `reload` when a list may have changed. The screen must watch the lobby.
 * @param {() => Promise<unknown>} reload @param {AbortSignal} signal */
export function onTournamentNews(reload, signal) {
  let [isResting, isDue] = [false, false];

  async function run() {
    isDue = isResting;
    if (isResting || signal.aborted) return;
    isResting = true;
    await reload().catch(() => null); // the list stays as it was
    setTimeout(() => {
      isResting = false;
      if (isDue) run();
    }, LIST_EVERY_MS);
  }

  for (const type of ["tournament_news", "lobby"]) socket.on(type, run, signal);
}
