// Reading a table's options, as the hall spells them.

import { DAY_MS, HOUR_MS } from "../shell/times.js";

/** @type {Record<string, number>} */
const UNIT_MS = { ms: 1, s: 1000, m: 60_000, h: HOUR_MS, d: DAY_MS };

/** In milliseconds. NaN for any spelling but the hall's own, like `90s`. @param {unknown} spelt */
export function readTime(spelt) {
  const [, count, unit] = /^(\d+)(ms|[smhd])$/.exec(String(spelt)) ?? [];
  return Number(count) * UNIT_MS[unit];
}

/** @param {unknown} spelt Like `5m+3s`. @returns {TimeControl} */
export function readClock(spelt) {
  const [bank, increment = "0s"] = String(spelt).split("+");
  return { bank_ms: readTime(bank), increment_ms: readTime(increment) };
}

/** The twin of matchmaking's `Pace.is_over_days`. @param {{options?: Json}} terms */
export function isOverDays({ options }) {
  return readTime(options?.turn_time) >= HOUR_MS || readClock(options?.clock).bank_ms >= DAY_MS;
}

/** Equal for tickets and queues that are in one line. @param {Omit<Queue, "tickets">} terms */
export function lineOf({ game, stake, seats, options = {} }) {
  return JSON.stringify([game, stake, seats, options]);
}
