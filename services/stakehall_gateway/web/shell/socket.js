// The page's one WebSocket. After a drop it watches again, and sends each unanswered move with its old id,
// which the hall plays only once.

import { adminToken } from "./admin-token.js";
import { newId, Refusal } from "./api.js";
import { keyFor } from "./link-key.js";
import { isSessionChanging, session } from "./session.js";
import { State } from "./state.js";
import { isKeptOut, membersOnly, readersToken } from "./visibility.js";

const PING_EVERY_MS = 8000;
const RETRY_MS = 1000;
const LONGEST_WAIT_MS = 5000;

/** @typedef {{onState: (snapshot: Snapshot) => void, onRefused: (refusal: Refusal) => void}} Watcher */

class Socket {
  /** False from a drop until the next welcome. */
  online = new State(true);
  /** @type {WebSocket | null} */
  #wire = null;
  #welcomed = false;
  #heard = true;
  #failures = 0;
  #timer = 0;
  #skewMs = 0;
  #frames = new EventTarget();
  /** @type {Map<string, Set<Watcher>>} */
  #watches = new Map();
  /** @type {Map<string, {frame: Json, resolve: (frame: any) => void, reject: (refusal: Refusal) => void}>} */
  #moves = new Map();

  start() {
    this.#connect();
    session.watch(() => {
      // A move belongs to whoever made it.
      for (const id of this.#moves.keys()) this.#settle(id)?.reject(new Refusal({ code: "unauthorized" }));
      this.#connect();
    });
    membersOnly.watch(() => session.value || this.#connect());
    adminToken.watch(() => session.value || !membersOnly.value || this.#connect());
    document.addEventListener("visibilitychange", () => this.#sayIfHidden());
    addEventListener("online", () => this.#connect());
    setInterval(() => this.#checkPulse(), PING_EVERY_MS);
  }

  /** Tries again now, if the socket is down. */
  reconnect() {
    if (!this.#wire) this.#connect();
  }

  /** The hall's time. */
  now() {
    return Date.now() + this.#skewMs;
  }

  /** Hears every frame of one type. `welcome` comes again after each reconnection.
   * @param {string} type @param {(frame: any) => unknown} listener @param {AbortSignal} [signal] */
  on(type, listener, signal) {
    this.#frames.addEventListener(type, (event) => listener(/** @type {CustomEvent} */ (event).detail), { signal });
  }

  /** Gives false, and sends nothing, while the socket is down. @param {Json} frame */
  send(frame) {
    const isOpen = this.#welcomed && this.#wire?.readyState === WebSocket.OPEN;
    if (isOpen) this.#wire?.send(JSON.stringify(frame));
    return isOpen;
  }

  /** The present state comes at once, and again after a reconnection.
   * @param {string} match @param {Watcher} watcher @param {AbortSignal} signal Ends the watch. */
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

  /** Settles once the move is stored or refused, however many connections that takes.
   * @param {string} match @param {string} move @param {number | null} [turn] @returns {Promise<Snapshot>} */
  move(match, move, turn) {
    const frame = { type: "move", match, id: newId(), move, turn: turn ?? undefined };
    return new Promise((resolve, reject) => {
      this.#moves.set(frame.id, { frame, resolve, reject });
      this.send(frame);
    });
  }

  /** @param {string} match */
  #askToWatch(match) {
    this.send({ type: "watch", match, ...keyFor(match) });
  }

  /** The hall sends no notice to a player who is looking. */
  #sayIfHidden() {
    this.send({ type: "visibility", hidden: document.hidden });
  }

  #connect() {
    this.#hangUp();
    if (isKeptOut()) return this.online.set(true); // nothing is down, so the top bar says nothing
    const wire = new WebSocket(new URL("v1/ws", location.href).href.replace("http", "ws"));
    this.#wire = wire;
    this.#heard = true;
    wire.onopen = () => wire.send(JSON.stringify({ type: "hello", token: readersToken(), hidden: document.hidden }));
    wire.onmessage = (message) => this.#take(JSON.parse(message.data));
    wire.onclose = () => this.#dropped();
  }

  #hangUp() {
    clearTimeout(this.#timer);
    const wire = this.#wire;
    this.#wire = null;
    this.#welcomed = false;
    if (!wire) return;
    wire.onmessage = wire.onclose = null;
    if (wire.readyState === WebSocket.CONNECTING) wire.onopen = () => wire.close();
    else wire.close();
  }

  #dropped() {
    this.#hangUp();
    this.online.set(false);
    const waitMs = Math.min(LONGEST_WAIT_MS, 200 * 2 ** this.#failures++);
    this.#timer = setTimeout(() => this.#connect(), waitMs * (0.5 + Math.random() / 2));
  }

  /** A connection can die without closing, as when a phone changes network. */
  #checkPulse() {
    if (!this.#wire) return;
    if (!this.#heard) return this.#dropped();
    this.#heard = false;
    this.send({ type: "ping" });
  }

  /** @param {Json} frame */
  #take(frame) {
    this.#heard = true;
    if (frame.type === "welcome") this.#resume(frame.now);
    if (frame.type === "refused") this.#refused(frame);
    if (frame.type === "state") {
      this.#settle(frame.ack)?.resolve(frame);
      for (const watcher of this.#watches.get(frame.match) ?? []) watcher.onState(/** @type {Snapshot} */ (frame));
    }
    this.#tell(frame.type, frame);
  }

  /** @param {number} now */
  #resume(now) {
    this.#skewMs = now - Date.now();
    this.#welcomed = true;
    this.#failures = 0;
    this.online.set(true);
    this.#sayIfHidden(); // it may have changed since the hello
    for (const match of this.#watches.keys()) this.#askToWatch(match);
    for (const { frame } of this.#moves.values()) this.send(frame);
  }

  /** @param {Json} frame */
  #refused(frame) {
    const { id, match, code } = frame;
    const refusal = new Refusal(frame);
    if (code === "unavailable") {
      setTimeout(() => this.#askAgain(id, match), RETRY_MS);
    } else if (id) {
      this.#settle(id)?.reject(refusal);
    } else if (match) {
      for (const watcher of this.#watches.get(match) ?? []) watcher.onRefused(refusal);
    } else if (frame.cause === "members_only" && !readersToken()) {
      membersOnly.set(true);
    } else if ((code === "unauthorized" && !isSessionChanging()) || code === "banned") {
      this.#tell("cut_off", refusal);
      if (code !== "unauthorized") return;
      if (session.value) session.set(null);
      else adminToken.set("");
    }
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

export const socket = new Socket();
