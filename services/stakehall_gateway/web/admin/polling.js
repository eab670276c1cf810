// Lists that are asked for again and again.

import { attempt } from "./forms.js";

const EVERY_MS = 15_000;

/**
 * Gives a function that loads and draws, and calls it every 15 seconds while the tab is in view.
 * An answer that a later question has overtaken is dropped.
 * @template T @param {() => Promise<T>} load @param {(answer: T) => unknown} draw
 * @param {{problem: HTMLElement, signal: AbortSignal}} options
 */
export function polled(load, draw, { problem, signal }) {
  let asked = 0;
  const refresh = () =>
    attempt(problem, async () => {
      const mine = ++asked;
      const answer = await load();
      if (mine === asked) draw(answer);
    });
  every(EVERY_MS, () => document.hidden || refresh(), signal);
  return refresh;
}

/** @param {number} periodMs @param {() => unknown} work @param {AbortSignal} signal */
export function every(periodMs, work, signal) {
  const timer = setInterval(() => (signal.aborted ? clearInterval(timer) : work()), periodMs);
}
