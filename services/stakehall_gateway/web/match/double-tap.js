// Keeps the second half of a double tap, double click or double key press from making another move.

import { h } from "../kit/dom.js";

/** The usual double-click time of desktop systems. */
const DOUBLE_TAP_MS = 500;
/** How far a finger may stray between two taps. */
const STRAY_PX = 20;

/** @typedef {{at: number, control: HTMLElement | null, x?: number, y?: number, key?: string, isHeld?: boolean}} Press */

/** Only the place or key that made a move is blocked, so a quick move elsewhere goes through. @param {AbortSignal} signal */
export function doubleTapGuard(signal) {
  /** @type {Press | null} */
  let latest = null;
  /** The key press that made the last move, until any other input. @type {Press | null} */
  let usedKey = null;

  /** @param {PointerEvent} event */
  function onPointer({ clientX: x, clientY: y }) {
    latest = { at: performance.now(), control: document.elementFromPoint(x, y)?.closest("button") ?? null, x, y };
    usedKey = null;
  }

  /** @param {KeyboardEvent} event */
  function onKey({ key, repeat, target }) {
    latest = { at: performance.now(), control: target instanceof Element ? target.closest("button") : null, key, isHeld: repeat };
    if (key !== usedKey?.key) usedKey = null;
  }

  /** The press that is being handled, if any. A screen reader's click has none. */
  const current = () => (latest && performance.now() - latest.at < DOUBLE_TAP_MS ? latest : null);

  addEventListener("pointerup", onPointer, { capture: true, signal });
  addEventListener("keydown", onKey, { capture: true, signal });
  return {
    pressed: () => current()?.control ?? null,
    isRepeatedKey: () => Boolean(usedKey && latest && (latest.isHeld || latest.at - usedKey.at < DOUBLE_TAP_MS)),
    /** Call it when a press has made a move. */
    block() {
      const press = current();
      if (press?.key) usedKey = press;
      else if (press) shield(press);
    },
  };
}

/** Lays a clear sheet over a tap's place, since the next step may put any other control there. @param {Press} press */
function shield({ control, x = 0, y = 0 }) {
  const box = control?.checkVisibility() && control.matches(".button") ? control.getBoundingClientRect() : new DOMRect(x, y);
  const [left, top] = [Math.min(box.left, x - STRAY_PX), Math.min(box.top, y - STRAY_PX)];
  const [width, height] = [Math.max(box.right, x + STRAY_PX) - left, Math.max(box.bottom, y + STRAY_PX) - top];
  // With a listener, a phone takes the sheet for the tap's target and does not look for a button nearby.
  const element = h("div", { class: "tap-shield", vars: { left, top, width, height }, onmousedown: (/** @type {Event} */ event) => event.preventDefault() });
  document.body.append(element);
  setTimeout(() => element.remove(), DOUBLE_TAP_MS);
}
