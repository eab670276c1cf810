// One tournament, kept up to date by the hall's frames.

import { get, path } from "../shell/api.js";
import { learnGameNames } from "../shell/games.js";
import { keepKey, keyFor } from "../shell/link-key.js";
import { render } from "../shell/router.js";
import { socket } from "../shell/socket.js";
import { State } from "../shell/state.js";

const RETRY_MS = 1000;

/** @param {Visit} visit @returns {Promise<State<Tournament>>} */
export async function followTournament({ params: { id }, query, signal }) {
  keepKey(id, query.get("key"));
  /** @type {[Tournament, unknown]} */
  const [first] = await Promise.all([get(path`/v1/tournaments/${id}`, keyFor(id), signal), learnGameNames()]);
  signal.throwIfAborted();
  // With the key, an entrant who leaves a private tournament still sees it.
  keepKey(id, first.key);
  const latest = new State(first);

  /** @param {{rounds_from: number, tournament: Tournament}} frame */
  function take({ rounds_from: kept, tournament }) {
    const { version, rounds } = latest.value;
    if (tournament.id === id && tournament.version >= version) latest.set({ ...tournament, rounds: [...rounds.slice(0, kept), ...tournament.rounds] });
  }

  const watch = () => signal.aborted || socket.send({ type: "watch_tournament", tournament: id, ...keyFor(id) });
  socket.on("tournament", take, signal);
  socket.on("welcome", watch, signal);
  // A screen that is built afresh says why it is refused.
  socket.on("refused", ({ tournament, code }) => tournament === id && (code === "not_found" ? render() : setTimeout(watch, RETRY_MS)), signal);
  signal.addEventListener("abort", () => socket.send({ type: "unwatch_tournament", tournament: id }));
  watch();
  return latest;
}
