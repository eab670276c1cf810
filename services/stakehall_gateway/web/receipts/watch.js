// Notices when a match or a hand of the player's ends, and has its receipt kept.

import { session } from "../shell/session.js";
import { socket } from "../shell/socket.js";

/** By room, the hand that was in play while the player had a seat. @type {Map<string, number>} */
const inPlay = new Map();

/** The code that checks signatures is loaded only for a player. If it cannot be, the next visit catches up.
 * @param {(collect: typeof import("./collect.js")) => unknown} work */
const collecting = (work) => session.value && import("./collect.js").then(work, () => {});

export function startReceipts() {
  socket.on("welcome", () => collecting(({ catchUp }) => catchUp()));
  socket.on("match_ended", ({ match, players }) => players?.includes(session.value?.username) && collecting(({ collect }) => collect({ match })));
  socket.on("state", onState);
}

/** @param {Snapshot & {room?: string | null}} snapshot */
function onState({ match, room, seat, result, view }) {
  if (result && seat !== null) collecting(({ collect }) => collect({ match, winners: result.winners, payouts: result.payouts }));
  if (!room) return;
  const [hand, now] = [inPlay.get(match), view.hand && view.hand.phase !== "over" ? view.hand.number : undefined];
  if (hand && hand !== now) {
    inPlay.delete(match);
    collecting(({ collect }) => collect({ match, hand }));
  }
  if (now && seat !== null) inPlay.set(match, now);
}
