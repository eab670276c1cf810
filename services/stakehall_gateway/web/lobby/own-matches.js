// Watches the player's matches from every screen: opens one that starts, and knows where it is their move.

import { noteCommitment } from "../fairness/noted.js";
import { path } from "../shell/api.js";
import { go } from "../shell/router.js";
import { session } from "../shell/session.js";
import { socket } from "../shell/socket.js";
import { playSound } from "../shell/sound.js";
import { State } from "../shell/state.js";
import { refreshWallet } from "../shell/wallet.js";
import { engagements } from "./engagements.js";

const IN_A_ROOM = /^#([^/]|\/rooms\/[^/]+$|\/games\/poker_room)/;

/** By match, for those where it is the player's move. */
export const turns = new State(/** @type {Record<string, {turn: number | null, deadline: number | null} | undefined>} */ ({}));

/** The live matches that the player has resigned or been knocked out of. */
export const outOf = new Set(/** @type {string[]} */ ([]));

/** @type {Map<string, AbortController>} */
const watches = new Map();
/** A frame may repeat, and a match opens only once. @type {Set<string>} */
const opened = new Set();
let hereSince = Date.now();

/** @param {string} match */
export const isOnScreen = (match) => location.hash.split("?")[0] === path`#/matches/${match}`;

export function startOwnMatches() {
  session.watch(() => (hereSince = Date.now()));
  engagements.watch(({ matches }) => {
    for (const match of watches.keys()) if (!matches.some((live) => live.match === match)) forget(match);
    for (const live of matches) if (!watches.has(live.match)) follow(live);
  });
}

/** @param {LiveMatch} live */
function follow(live) {
  const isNew = socket.now() - live.started_at <= Date.now() - hereSince;
  if (isNew && !opened.has(live.match)) open(live);
  const watch = new AbortController();
  watches.set(live.match, watch);
  socket.watch(live.match, { onState, onRefused: () => setTurn(live.match) }, watch.signal);
}

/** @param {string} match */
function forget(match) {
  watches.get(match)?.abort();
  watches.delete(match);
  outOf.delete(match);
  setTurn(match);
  refreshWallet();
}

/** It never takes a player from another match or a room, where chips are at stake too. @param {LiveMatch} live */
function open({ match, table, stake }) {
  opened.add(match);
  playSound("chime", 0.8);
  if (stake) refreshWallet();
  const isPlaying = [...watches.keys()].some((live) => isOnScreen(live) && !outOf.has(live)) || IN_A_ROOM.test(location.hash);
  if (!isPlaying) go(path`#/matches/${match}`, { replace: location.hash === path`#/tables/${table}` });
}

/** @param {Snapshot} snapshot */
function onState(snapshot) {
  const { match, legal, turn, deadline, seat, out } = snapshot;
  if (seat !== null && out.includes(seat)) outOf.add(match);
  noteCommitment(snapshot);
  if (legal.length && turns.value[match]?.turn !== turn && !isOnScreen(match)) playSound("chime", 0.8);
  setTurn(match, legal.length ? { turn, deadline } : undefined);
}

/** @param {string} match @param {(typeof turns.value)[string]} [turn] */
function setTurn(match, turn) {
  turns.set({ ...turns.value, [match]: turn });
}
