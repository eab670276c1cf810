import { h, set } from "./dom.js";

const TICK_MS = 200;
const LOW_MS = 5000;

/** A countdown: a ring that empties round the seconds left. It is hidden while it has no deadline.
 * @param {{now: () => number, signal: AbortSignal}} stage */
export function clock({ now, signal }) {
  const element = h("span", { class: "clock", role: "timer", hidden: true });
  let [from, until, timer] = [0, 0, 0];

  function draw() {
    const leftMs = Math.max(0, until - now());
    const seconds = Math.ceil(leftMs / 1000);
    const figure = seconds < 100 ? `${seconds}` : `${Math.ceil(seconds / 60)}′`;
    if (element.textContent !== figure) element.textContent = figure;
    set(element, { "data-low": leftMs < LOW_MS, vars: { left: leftMs / Math.max(1, until - from) } });
    if (leftMs && !signal.aborted) timer = setTimeout(draw, TICK_MS);
  }

  return {
    element,
    /** @param {number | null} deadline @param {number} [since] When the ring was full. */
    run(deadline, since = now()) {
      clearTimeout(timer);
      element.hidden = deadline === null;
      if (deadline === null) return;
      if (deadline !== until) [from, until] = [since, deadline];
      draw();
    },
  };
}
