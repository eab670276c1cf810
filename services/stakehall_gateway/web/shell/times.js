// Moments and spans of time, in the reader's language.

import { h } from "../kit/dom.js";
import { socket } from "./socket.js";
import { language } from "./texts.js";

/** @type {[unit: string, seconds: number, most: number][]} */
const UNITS = [["day", 86_400, Infinity], ["hour", 3600, 24], ["minute", 60, 60], ["second", 1, 60]];
const TICK_MS = 250;

/** @param {number} at */
export function formatMoment(at) {
  const year = new Date(at).getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  return new Date(at).toLocaleString(language.value, { year, month: "short", day: "numeric", hour: "numeric", minute: "2-digit" });
}

/** Its two largest units, like "9m 58s". @param {number} spanMs */
function formatSpan(spanMs) {
  const seconds = Math.max(0, Math.ceil(spanMs / 1000));
  return UNITS.filter(([, size]) => size === 1 || seconds >= size)
    .slice(0, 2)
    .map(([unit, size, most]) => (Math.floor(seconds / size) % most).toLocaleString(language.value, { style: "unit", unit, unitDisplay: "narrow" }))
    .join(" ");
}

/** The time left until a moment of the hall's. Put it on the page at once: it stops when it is off it.
 * @param {number} until @param {() => number} [now] */
export function countdown(until, now = () => socket.now()) {
  const element = h("span", { class: "countdown", role: "timer" }, formatSpan(until - now()));
  const timer = setInterval(() => {
    const left = formatSpan(until - now());
    if (element.textContent !== left) element.textContent = left;
    if (!element.isConnected) clearInterval(timer);
  }, TICK_MS);
  return element;
}
