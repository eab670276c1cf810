// The game log: what has happened, in words.

import { h, put } from "../kit/dom.js";
import { get, path } from "../shell/api.js";
import { keyFor } from "../shell/link-key.js";
import { t, textsOf } from "../shell/texts.js";

const MOST_LINES = 500;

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
  /** @type {Map<number, HTMLElement[]>} */
  const lines = new Map();

  /** @param {Snapshot} step */
  function wordsOf({ events, players }) {
    const told = events.filter((event) => texts.has(`log.${event.type}`));
    return told.map((event) => texts.t(...(ownLine?.(event) ?? [`log.${event.type}`, event]), players)).filter(Boolean);
  }

  return {
    element,
    wordsOf,
    /** @param {Snapshot[]} steps In any order, known or not. */
    learn(steps) {
      for (const step of steps) lines.set(step.version, wordsOf(step).map((words) => h("li", {}, words)));
    },
    /** For a room, whose log has no end. @param {number} version */
    forgetBefore(version) {
      for (const each of lines.keys()) if (each < version) lines.delete(each);
    },
    /** @param {number} version */
    showUpTo(version) {
      const versions = [...lines.keys()].filter((each) => each <= version).sort((a, b) => a - b);
      put(list, versions.flatMap((each) => lines.get(each) ?? []).slice(-MOST_LINES));
    },
  };
}
