// A room's table and its log, as the room's screen, a replay and the observer all show them.

import { loadStyle } from "../kit/dom.js";
import { gameLog } from "../match/log.js";
import { loadView, mountView } from "../match/stage.js";
import { getGame } from "../shell/games.js";
import { shownName } from "../shell/texts.js";

/** By room and hand, for as long as the page is open. @type {Map<string, string>} */
const seals = new Map();

/**
 * @param {string} id The room's game.
 * @param {PokerHooks} hooks
 * @param {{signal: AbortSignal, replay?: boolean, onSettled?: (snapshot: Snapshot, events: GameEvent[]) => void}} options
 */
export async function openBoard(id, hooks, { signal, replay, onSettled = () => {} }) {
  const styles = ["/web/match/match.css", "/web/room/room.css"].map(loadStyle);
  const [game, view] = await Promise.all([getGame(id, signal), loadView(id), ...styles]);
  signal.throwIfAborted();
  const mount = /** @type {(root: HTMLElement, stage: Stage, hooks: PokerHooks) => Board} */ (view.mount);
  const hooked = { mount: (/** @type {HTMLElement} */ root, /** @type {Stage} */ stage) => mount(root, stage, hooks) };
  return { game, log: gameLog(game), ...mountView(hooked, game, { rules: game.config, signal, replay, onBegun() {}, onSettled }) };
}

/** A step as the log tells it: a seat that this very step freed still has its name, and a bot's says that it is one.
 * @param {Snapshot<RoomView>} step @returns {Snapshot} */
export function named(step) {
  const players = [...step.players];
  for (const { type, seat, player } of step.events) if (type === "left") players[seat] = player;
  return { ...step, players, events: step.events.map((event) => (event.player ? { ...event, player: shownName(event.player) } : event)) };
}

/** Opens the fair-dealing check of one hand. @param {string} match @param {PokerHand} hand */
export async function checkHand(match, { number }) {
  const { openRecord } = await import("../fairness/dialog.js");
  await openRecord(match, { hand: number }, seals.get(`${match}/${number}`));
}

/** Keeps the seal of a hand in play, so that a later one cannot pass for it. @param {RoomSnapshot} snapshot */
export function noteSeal({ match, view: { hand } }) {
  if (hand && hand.phase !== "over" && !seals.has(`${match}/${hand.number}`)) seals.set(`${match}/${hand.number}`, hand.commitment);
}
