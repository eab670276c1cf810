// The bomb's tick. It is paced by how long the bomb has burnt: the page is never told how long is left.

/** @typedef {{lit_at: number, burnt_ms: number, gap_ms: number, least_gap_ms: number, quicken_every_ms: number}} Ticking */

/** @param {Pick<Stage, "now" | "signal">} stage @param {(gapMs: number) => void} onTick */
export function ticker({ now, signal }, onTick) {
  /** @type {Ticking | null} */
  let pace = null;
  let timer = 0;

  function wait() {
    if (!pace) return;
    const sinceStepMs = Math.max(0, now() - pace.lit_at - pace.burnt_ms);
    const gapMs = Math.max(pace.least_gap_ms, pace.gap_ms - sinceStepMs / pace.quicken_every_ms);
    timer = setTimeout(() => {
      if (signal.aborted) return;
      onTick(gapMs);
      wait();
    }, gapMs);
  }

  /** A throw does not break the beat. @param {Ticking | null} ticking Null stops it. */
  return (ticking) => {
    const wasRunning = pace !== null;
    pace = ticking;
    if (!ticking) clearTimeout(timer);
    else if (!wasRunning) wait();
  };
}
