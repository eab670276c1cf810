// Moments and spans of time, in the reader's language.

import { h } from "../kit/dom.js";
import { socket } from "./socket.js";
import { language } from "./texts.js";

export const HOUR_MS = 3_600_000;
export const DAY_MS = 24 * HOUR_MS;

/** @type {[unit: string, seconds: number, base: number][]} */
const UNITS = [["day", 86_400, Infinity], ["hour", 3600, 24], ["minute", 60, 60], ["second", 1, 60]];
const TICK_MS = 250;

/** @param {number} at */
export function formatMoment(at) {
  const year = new Date(at).getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  return new Date(at).toLocaleString(language.value, { year, month: "short", day: "numeric", hour: "numeric", minute: "2-digit" });
}

/** @param {number} count @param {string} unit @param {"long" | "short" | "narrow"} unitDisplay */
const inUnits = (count, unit, unitDisplay) => count.toLocaleString(language.value, { style: "unit", unit, unitDisplay });

/** Rounded down to words from an hour on, like "2 days". Less is like "9m 58s".
 * @param {number} spanMs @param {number} [most] How many units to say of an hour or more. */
export function formatTimeLeft(spanMs, most = 1) {
  const seconds = Math.max(0, Math.ceil(spanMs / 1000));
  const isLong = seconds * 1000 >= HOUR_MS;
  const parts = UNITS.filter(([, size]) => size === 1 || seconds >= size).map(([unit, size, base]) => ({ unit, count: Math.floor(seconds / size) % base }));
  const said = isLong ? parts.slice(0, most).filter(({ count }) => count) : parts;
  return said.map(({ unit, count }) => inUnits(count, unit, isLong ? "long" : "narrow")).join(" ");
}

/** Exactly, in the largest unit that fits it, like "90 sec" or "3 days". @param {number} lengthMs */
export function formatLength(lengthMs) {
  const [unit, size] = UNITS.find(([, seconds]) => lengthMs % (seconds * 1000) === 0) ?? ["second", 1];
  return inUnits(lengthMs / size / 1000, unit, size * 1000 >= HOUR_MS ? "long" : "short");
}

/** As a chess clock shows it: "1:29:59", "4:07" or with tenths "0:09.3". @param {number} leftMs */
export function formatClock(leftMs, hasTenths = false) {
  const tenths = Math.floor(leftMs / 100);
  const [hours, minutes] = [Math.floor(leftMs / HOUR_MS), Math.floor(leftMs / 60_000) % 60];
  const seconds = hasTenths ? (tenths % 600) / 10 : Math.floor(tenths / 10) % 60;
  const figure = seconds.toLocaleString(language.value, { minimumIntegerDigits: 2, minimumFractionDigits: Number(hasTenths) });
  return hours ? `${hours}:${String(minutes).padStart(2, "0")}:${figure}` : `${minutes}:${figure}`;
}

/** The time left until a moment of the hall's. Put it on the page at once: it stops when it is off it.
 * @param {number} until @param {{now?: () => number, units?: number}} [settings] */
export function countdown(until, { now = () => socket.now(), units = 1 } = {}) {
  const element = h("span", { class: "countdown", role: "timer" }, formatTimeLeft(until - now(), units));
  const timer = setInterval(() => {
    const left = formatTimeLeft(until - now(), units);
    if (element.textContent !== left) element.textContent = left;
    if (!element.isConnected) clearInterval(timer);
  }, TICK_MS);
  return element;
}
