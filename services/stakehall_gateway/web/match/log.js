// The game log: what has happened, in words.

import { h, put } from "../kit/dom.js";
import { get, path } from "../shell/api.js";
import { keyFor } from "../shell/link-key.js";
import { t, textsOf } from "../shell/texts.js";

const MOST_LINES = 500;
/** A match on a clock gives back even the time of one slow write, which is no outage worth telling. */
const OUTAGE_FROM_MS = 5000;

/** Every step after a version, as the viewer saw it.
 * @param {string} match @param {number} after @param {AbortSignal} signal @returns {Promise<Snapshot[]>} */
export async function historyOf(match, after, signal) {
  const { steps, more } = await get(path`/v1/matches/${match}/history`, { after, ...keyFor(match) }, signal);
  return more ? [...steps, ...(await historyOf(match, steps.at(-1).version, signal))] : steps;
}

/** @param {GameDetail} game @param {Board["logLine"]} [ownLine] */
export function gameLog(game, ownLine) {
  const texts = textsOf(game.texts);
  const list = h("ol");
  // The scrolling box is laid out from its foot, so it stays at the newest line unless the reader scrolls.
  const element = h("div", { class: "log", tabindex: 0, role: "group", "aria-label": t("match.log") }, list);
  /** By version. @type {Map<number, {items: HTMLElement[], moves: number, undoes: number}>} */
  const lines = new Map();

  /** @param {Snapshot} step */
  function wordsOf({ events, players, clocks }) {
    const told = events.filter((event) => texts.has(`log.${event.type}`) && !(clocks && event.type === "resumed" && event.lost_ms < OUTAGE_FROM_MS));
    return told.map((event) => texts.t(...(ownLine?.(event) ?? [`log.${event.type}`, event]), players)).filter(Boolean);
  }

  return {
    element,
    wordsOf,
    /** @param {Snapshot[]} steps In any order, known or not. */
    learn(steps) {
      for (const step of steps) {
        const undoes = step.events.find(({ type }) => type === "taken_back")?.moves ?? 0;
        lines.set(step.version, { items: wordsOf(step).map((words) => h("li", {}, words)), moves: step.moves, undoes });
      }
    },
    /** For a room, whose log has no end. @param {number} version */
    forgetBefore(version) {
      for (const each of lines.keys()) if (each < version) lines.delete(each);
    },
    /** @param {number} version */
    showUpTo(version) {
      const steps = [...lines].filter(([each]) => each <= version).sort(([a], [b]) => a - b).map(([, step]) => step);
      markUndone(steps);
      put(list, steps.flatMap(({ items }) => items).slice(-MOST_LINES));
    },
  };
}

/** Strikes out the lines of moves that a later one of these steps took back. @param {{items: HTMLElement[], moves: number, undoes: number}[]} steps */
function markUndone(steps) {
  let owed = 0;
  for (let place = steps.length - 1; place >= 0; place--) {
    const { items, moves, undoes } = steps[place];
    const undone = Math.min(owed, moves - (steps[place - 1]?.moves ?? moves));
    for (const item of items) item.toggleAttribute("data-undone", undone > 0);
    owed += undoes - undone;
  }
}
