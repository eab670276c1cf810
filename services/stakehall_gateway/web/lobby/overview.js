// The public lobby, kept up to date by its frames.

import { socket } from "../shell/socket.js";
import { lineOf } from "../terms/options.js";
import { engagements } from "./engagements.js";
import { placed } from "./lists.js";

const MOST_MATCHES = 200;

/** @typedef {{tables: LobbyTable[], matches: LiveMatch[], queues: Queue[]}} Overview */

/** @type {Record<string, (lobby: Overview, frame: any) => Partial<Overview>>} */
const CHANGES = {
  lobby: (_, { tables, matches, queues }) => ({ tables, matches, queues }),
  table: ({ tables }, { table }) => ({ tables: placed(tables, table, ({ id }) => id, isListed(table)) }),
  queue: ({ queues }, queue) => ({ queues: placed(queues, /** @type {Queue} */ (queue), (each) => lineOf(each), queue.tickets > 0) }),
  match_started: ({ matches }, live) => ({ matches: placed(matches, live, ({ match }) => match, !live.private).slice(0, MOST_MATCHES) }),
  match_ended: ({ matches }, { match }) => ({ matches: matches.filter((live) => live.match !== match) }),
};

/** A player also hears of their private tables. @param {LobbyTable} table */
function isListed(table) {
  return table.standing ? table.state !== "closed" : table.state === "open" && isForAnyone(table) && !table.private;
}

/** Whether it takes no invitation to sit there. @param {LobbyTable} table */
export function isForAnyone({ standing, host, invited, rematch_of: rematchOf }) {
  return Boolean(standing || (host && !invited.length && !rematchOf));
}

/** Has the hall send the lobby's frames. One part of a screen may ask. @param {AbortSignal} signal */
export function watchLobby(signal) {
  if (signal.aborted) return;
  const ask = () => socket.send({ type: "watch_lobby" });
  socket.on("welcome", ask, signal);
  signal.addEventListener("abort", () => socket.send({ type: "unwatch_lobby" }));
  ask();
}

/** @param {(lobby: Overview) => unknown} onChange @param {AbortSignal} signal */
export function followLobby(onChange, signal) {
  /** @type {Overview} */
  const nothing = { tables: [], matches: [], queues: [] };
  let lobby = nothing;
  for (const [type, change] of Object.entries(CHANGES)) {
    socket.on(type, (frame) => onChange((lobby = { ...lobby, ...change(lobby, frame) })), signal);
  }
  // A line's row depends on the player's own tickets.
  engagements.watch(() => lobby !== nothing && onChange(lobby), signal);
  watchLobby(signal);
}
