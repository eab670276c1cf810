// Time that is running out: a ring for the last seconds of a turn, and figures or words for more.

import { DAY_MS, formatClock, formatTimeLeft, HOUR_MS } from "../shell/times.js";
import { h, set } from "./dom.js";

const TICK_MS = 200;
const TENTHS_TICK_MS = 40;
const LOW_MS = 5000;
const RING_UP_TO_MS = 99_000;
const TENTHS_BELOW_MS = 20_000;

/** A countdown. It is hidden while it has nothing to count. @param {{now: () => number, signal: AbortSignal, replay?: boolean}} stage */
export function clock({ now, signal, replay }) {
  const element = h("span", { class: "clock", role: "timer", hidden: true });
  let [from, until, timer] = [0, 0, 0];

  /** @param {string} figure */
  function write(figure) {
    if (element.textContent !== figure) element.textContent = figure;
  }

  function drawTurn() {
    const leftMs = Math.max(0, until - now());
    const isWide = leftMs > RING_UP_TO_MS;
    write(!isWide ? `${Math.ceil(leftMs / 1000)}` : leftMs < HOUR_MS ? formatClock(leftMs) : formatTimeLeft(leftMs));
    set(element, { "data-wide": isWide, "data-running": true, "data-low": leftMs < LOW_MS, vars: { left: leftMs / Math.max(1, until - from) } });
    if (leftMs && !signal.aborted) timer = setTimeout(drawTurn, TICK_MS);
  }

  /** @param {number} bankMs @param {number | null} since When it had that much, or null if it stands still. */
  function drawBank(bankMs, since) {
    const leftMs = Math.max(0, bankMs - (since === null ? 0 : now() - since));
    const isLow = leftMs < TENTHS_BELOW_MS;
    write(leftMs < DAY_MS ? formatClock(leftMs, isLow) : formatTimeLeft(leftMs));
    set(element, { hidden: false, "data-wide": true, "data-running": since !== null, "data-low": isLow });
    if (leftMs && since !== null && !signal.aborted) timer = setTimeout(() => drawBank(bankMs, since), isLow ? TENTHS_TICK_MS : TICK_MS);
  }

  /** @param {number | null} deadline @param {number} [since] When the ring was full. */
  function run(deadline, since = now()) {
    clearTimeout(timer);
    element.hidden = deadline === null;
    if (deadline === null) return;
    if (deadline !== until) [from, until] = [since, deadline];
    drawTurn();
  }

  return {
    element,
    run,
    /** Shows a seat's bank, or else the time left in its turn. @param {Snapshot} snapshot @param {number} seat */
    follow({ clocks, to_act: seats, deadline, at }, seat) {
      const isRunning = seats.includes(seat) && !replay;
      // The rules may time a turn themselves. The deadline is then no seat's flag, and the banks stand still.
      const isOnBanks = clocks && (!isRunning || seats.some((one) => at + clocks[one] === deadline));
      if (!isOnBanks) return run(isRunning ? deadline : null, at);
      clearTimeout(timer);
      // A step cannot lie ahead: if it seems to, the page's idea of the hall's time is behind.
      drawBank(clocks[seat], isRunning ? Math.min(at, now()) : null);
    },
  };
}
