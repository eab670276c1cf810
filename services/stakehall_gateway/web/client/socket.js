// A WebSocket to a hall. After a drop it connects again, watches again, and sends each unanswered move with its old id,
// which the hall plays only once.

/** @import {Json, Step} from "./types.js" */
import { newId } from "./ids.js";
import { Refusal } from "./refusal.js";

const PING_EVERY_MS = 8000;
const RETRY_MS = 1000;
const LONGEST_WAIT_MS = 5000;

/** `onRefused` hears that the match is `unavailable` only once that has lasted for `patienceMs`, and never without one.
 * @template S @typedef {{onState: (snapshot: S) => void, onRefused: (refusal: Refusal) => void, patienceMs?: number}} Watcher */

/**
 * @typedef {object} SocketOptions
 * @property {() => WebSocket} open Opens a connection to the hall's `/v1/ws`.
 * @property {() => Json | null} hello The fields of the first frame, such as `token`. With null, it does not connect.
 * @property {(match: string) => {key?: string}} [keyFor] The key to a private match.
 */

/** @template {Step} S The type of a snapshot. */
export class HallSocket {
  #options;
  /** @type {WebSocket | null} */
  #wire = null;
  #welcomed = false;
  #heard = true;
  #failures = 0;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #retry;
  /** @type {ReturnType<typeof setInterval> | undefined} */
  #pulse;
  #skewMs = 0;
  #frames = new EventTarget();
  /** @type {Map<string, Set<Watcher<S>>>} */
  #watches = new Map();
  /** Of those that have had no state since the match was `unavailable`. @type {WeakMap<Watcher<S>, number>} */
  #waitingSince = new WeakMap();
  /** @type {Map<string, {frame: Json, giveUpAt: number, resolve: (frame: any) => void, reject: (refusal: Refusal) => void}>} */
  #moves = new Map();

  /** @param {SocketOptions} options */
  constructor(options) {
    this.#options = options;
  }

  /** Connects afresh, with a new hello. */
  connect() {
    this.#hangUp();
    if (!this.#options.hello()) return this.#tell("online", true); // nothing is down
    const wire = this.#options.open();
    this.#wire = wire;
    this.#heard = true;
    this.#pulse = setInterval(() => this.#checkPulse(), PING_EVERY_MS);
    wire.onopen = () => wire.send(JSON.stringify({ type: "hello", ...this.#options.hello() }));
    wire.onmessage = (message) => this.#take(JSON.parse(message.data));
    wire.onerror = () => {}; // a close follows, and Node throws an error that nobody hears
    wire.onclose = () => this.#dropped();
  }

  /** Tries again now, if the socket is down. */
  reconnect() {
    if (!this.#wire) this.connect();
  }

  /** Hangs up, and ends every watch and unanswered move with a refusal. @param {Refusal} refusal */
  close(refusal) {
    this.#hangUp();
    this.abandonMoves(refusal);
    const watchers = [...this.#watches.values()].flatMap((each) => [...each]);
    this.#watches.clear();
    for (const watcher of watchers) watcher.onRefused(refusal);
  }

  /** Stops sending the unanswered moves. Any of them may have been played. @param {Refusal} refusal */
  abandonMoves(refusal) {
    for (const id of this.#moves.keys()) this.#settle(id)?.reject(refusal);
  }

  /** The hall's time. */
  now() {
    return Date.now() + this.#skewMs;
  }

  /** Hears every frame of one type. `welcome` comes again after each reconnection. Two types are no frames: `online` gives
   * false at a drop and true at a welcome, and `turned_away` gives a Refusal that is about no move or watch.
   * @param {string} type @param {(frame: any) => unknown} listener @param {AbortSignal} [signal] */
  on(type, listener, signal) {
    this.#frames.addEventListener(type, (event) => listener(/** @type {CustomEvent} */ (event).detail), { signal });
  }

  /** Gives false, and sends nothing, while the socket is down. @param {Json} frame */
  send(frame) {
    const wire = this.#wire;
    if (!this.#welcomed || !wire || wire.readyState !== wire.OPEN) return false;
    wire.send(JSON.stringify(frame));
    return true;
  }

  /** The present state comes at once, and again after a reconnection.
   * @param {string} match @param {Watcher<S>} watcher @param {AbortSignal} signal Ends the watch. */
  watch(match, watcher, signal) {
    if (signal.aborted) return;
    const watchers = this.#watches.get(match) ?? new Set();
    this.#watches.set(match, watchers.add(watcher));
    this.#askToWatch(match);
    signal.addEventListener("abort", () => {
      watchers.delete(watcher);
      if (watchers.size) return;
      this.#watches.delete(match);
      this.send({ type: "unwatch", match });
    });
  }

  /** Settles once the move is stored or refused, however many connections that takes. `unavailable` counts only after `patienceMs`.
   * @param {string} match @param {string} move @param {{turn?: number | null, pledge?: string, patienceMs?: number}} [fields] @returns {Promise<S>} */
  move(match, move, { turn, pledge, patienceMs = Infinity } = {}) {
    const frame = { type: "move", match, id: newId(), move, turn: turn ?? undefined, pledge };
    return new Promise((resolve, reject) => {
      this.#moves.set(frame.id, { frame, giveUpAt: Date.now() + patienceMs, resolve, reject });
      this.send(frame);
    });
  }

  /** @param {string} match */
  #askToWatch(match) {
    this.send({ type: "watch", match, ...this.#options.keyFor?.(match) });
  }

  #hangUp() {
    clearTimeout(this.#retry);
    clearInterval(this.#pulse);
    const wire = this.#wire;
    this.#wire = null;
    this.#welcomed = false;
    if (!wire) return;
    wire.onmessage = wire.onclose = null;
    // A browser logs an error for a socket that is closed before it opens.
    if (wire.readyState === wire.CONNECTING) wire.onopen = () => wire.close();
    else wire.close();
  }

  #dropped() {
    this.#hangUp();
    const waitMs = Math.min(LONGEST_WAIT_MS, 200 * 2 ** this.#failures++);
    this.#retry = setTimeout(() => this.connect(), waitMs * (0.5 + Math.random() / 2));
    this.#tell("online", false);
  }

  /** A connection can die without closing, as when a phone changes network. */
  #checkPulse() {
    if (!this.#heard) return this.#dropped();
    this.#heard = false;
    this.send({ type: "ping" });
  }

  /** @param {Json} frame */
  #take(frame) {
    this.#heard = true;
    if (frame.type === "welcome") this.#resume(frame.now);
    if (frame.type === "refused") this.#refused(frame);
    this.#tell(frame.type, frame);
    if (frame.type !== "state") return;
    this.#settle(frame.ack)?.resolve(frame);
    for (const watcher of this.#watches.get(frame.match) ?? []) {
      this.#waitingSince.delete(watcher);
      watcher.onState(/** @type {S} */ (frame));
    }
  }

  /** @param {number} now */
  #resume(now) {
    this.#skewMs = now - Date.now();
    this.#welcomed = true;
    this.#failures = 0;
    for (const match of this.#watches.keys()) this.#askToWatch(match);
    for (const { frame } of this.#moves.values()) this.send(frame);
    this.#tell("online", true);
  }

  /** @param {Json} frame */
  #refused(frame) {
    const { id, match, code } = frame;
    const refusal = new Refusal(frame);
    if (code === "unavailable") this.#waitOrGiveUp(id, match, refusal);
    else if (id) this.#settle(id)?.reject(refusal);
    else if (match) for (const watcher of this.#watches.get(match) ?? []) watcher.onRefused(refusal);
    else this.#tell("turned_away", refusal);
  }

  /** @param {string | null} id @param {string} match @param {Refusal} refusal */
  #waitOrGiveUp(id, match, refusal) {
    const now = Date.now();
    if (id && now >= (this.#moves.get(id)?.giveUpAt ?? Infinity)) return this.#settle(id)?.reject(refusal);
    for (const watcher of id ? [] : (this.#watches.get(match) ?? [])) {
      const since = this.#waitingSince.get(watcher) ?? now;
      this.#waitingSince.set(watcher, since);
      if (now - since >= (watcher.patienceMs ?? Infinity)) watcher.onRefused(refusal);
    }
    setTimeout(() => this.#askAgain(id, match), RETRY_MS);
  }

  /** @param {string | null} id @param {string} match */
  #askAgain(id, match) {
    const move = this.#moves.get(id ?? "");
    if (move) this.send(move.frame);
    else if (!id && this.#watches.has(match)) this.#askToWatch(match);
  }

  /** @param {string} id */
  #settle(id) {
    const move = this.#moves.get(id);
    this.#moves.delete(id);
    return move;
  }

  /** @param {string} type @param {unknown} detail */
  #tell(type, detail) {
    this.#frames.dispatchEvent(new CustomEvent(type, { detail }));
  }
}
