// Watches the player's matches from every screen: opens one that starts, and knows where it is their move.

import { noteCommitment } from "../fairness/noted.js";
import { path } from "../shell/api.js";
import { go } from "../shell/router.js";
import { session } from "../shell/session.js";
import { socket } from "../shell/socket.js";
import { playSound } from "../shell/sound.js";
import { remembered, State } from "../shell/state.js";
import { t } from "../shell/texts.js";
import { DAY_MS, HOUR_MS } from "../shell/times.js";
import { toast } from "../shell/toasts.js";
import { refreshWallet } from "../shell/wallet.js";
import { engagements } from "./engagements.js";

const IN_A_ROOM = /^#([^/]|\/rooms\/[^/]+$|\/games\/poker_room)/;
const ON_A_PROJECTOR = /^#\/tournaments\/[^/]+\/projector/;
const MOST_BOARDS = 8;

/** @typedef {{isMine: boolean, deadline: number | null, canWait: boolean, number?: number | null}} Turn It `canWait` in a game over days. */
/** @typedef {{live: LiveMatch, turn: Turn}} OwnGame */

/** By match, as its last snapshot had it. */
export const turns = new State(/** @type {Record<string, Turn | undefined>} */ ({}));

/** The live matches that the player has resigned or been knocked out of. */
const outOf = new Set(/** @type {string[]} */ ([]));

/** @type {Map<string, AbortController>} */
const watches = new Map();
/** A frame may repeat, and a match opens only once. @type {Set<string>} */
const opened = new Set();
let hereSince = Date.now();
/** The last tournament matches that this browser has taken its player to, each with its tournament and round. */
const boards = remembered("tournament boards", /** @type {{match: string, round: string}[]} */ ([]));

/** @param {string} match */
export const isOnScreen = (match) => location.hash.split("?")[0] === path`#/matches/${match}`;

/** The matches that the player is still in, the nearest deadline first. @returns {OwnGame[]} */
export function ownGames() {
  const games = engagements.value.matches.filter(({ match }) => !outOf.has(match)).map((live) => ({ live, turn: turnIn(live) }));
  return games.sort((a, b) => (a.turn.deadline ?? 0) - (b.turn.deadline ?? 0));
}

/** Until its first snapshot comes, the lobby's word stands. @param {LiveMatch} live @returns {Turn} */
function turnIn({ match, your_turn: isMine, deadline = null }) {
  return turns.value[match] ?? { isMine: isMine ?? false, deadline, canWait: (deadline ?? 0) - socket.now() >= HOUR_MS };
}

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
  // A round may have opened while the page was reloading, or the phone asleep.
  const isMissed = live.tournament && !turnIn(live).canWait && !boards.value.some(({ match }) => match === live.match);
  if ((isNew || isMissed) && !opened.has(live.match) && !ON_A_PROJECTOR.test(location.hash)) open(live);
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

/** It never takes a player from a room or another match that cannot wait, where chips are at stake too. @param {LiveMatch} live */
function open({ match, table, stake, tournament }) {
  opened.add(match);
  playSound("chime", 0.8);
  if (stake) refreshWallet();
  if (tournament) noteBoard(match, tournament);
  // A player has one match at a time in a tournament, so any other is over, even if that news is still to come.
  const others = ownGames().filter(({ live }) => live.match !== match && !(tournament && live.tournament?.id === tournament.id));
  const isPlaying = others.some(({ live, turn }) => isOnScreen(live.match) && !turn.canWait) || IN_A_ROOM.test(location.hash);
  if (!isPlaying && !isOnScreen(match)) go(path`#/matches/${match}`, { replace: location.hash === path`#/tables/${table}` });
}

/** A second match in one round follows the first at once, which needs a word. @param {string} match @param {TournamentTag} tournament */
function noteBoard(match, tournament) {
  const [round, others] = [`${tournament.id} ${tournament.round}`, boards.value.filter((board) => board.match !== match)];
  if (others.some((board) => board.round === round && isOnScreen(board.match))) toast(t("tournament.played_again"));
  boards.set([{ match, round }, ...others].slice(0, MOST_BOARDS));
}

/** @param {Snapshot} snapshot */
function onState(snapshot) {
  const { match, legal, turn, deadline, at, seat, out } = snapshot;
  const [before, isMine] = [turns.value[match], legal.length > 0];
  if (seat !== null && out.includes(seat)) outOf.add(match);
  noteCommitment(snapshot);
  // A clock of some hours is still played in one sitting.
  const canWait = (deadline ?? 0) - at >= (snapshot.clocks ? DAY_MS : HOUR_MS);
  const isNews = before ? !before.isMine || before.number !== turn : !canWait;
  if (isMine && isNews && !isOnScreen(match)) playSound("chime", 0.8);
  setTurn(match, { isMine, deadline, canWait, number: turn });
}

/** @param {string} match @param {Turn} [turn] */
function setTurn(match, turn) {
  turns.set({ ...turns.value, [match]: turn });
}
