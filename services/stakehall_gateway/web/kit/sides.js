// What board games for two share: who plays which colour, and the warning that a draw is near.

import { h, put } from "./dom.js";

const WARN_FROM_MOVES = 10;

/** A seat's colour in the look, and its name: `ui.first` or `ui.second` among the game's texts.
 * @param {Stage} stage @param {{first: number}} view @param {number} seat */
export function sideOf(stage, view, seat) {
  const side = seat === view.first ? "first" : "second";
  return { side, colour: /** @type {string} */ (stage.look[side]), note: stage.t(`ui.${side}`) };
}

/** Whether the viewer plays the side that starts at the top. @param {Snapshot<{first: number}>} snapshot */
export function playsSecond({ seat, view }) {
  return seat !== null && seat !== view.first;
}

/** A line under the board. @param {Stage} stage @param {number} quietTurnsToDraw @param {number} [repeatsToDraw] */
export function drawWarning(stage, quietTurnsToDraw, repeatsToDraw = 3) {
  const element = h("p", { class: "board-note", role: "status" });
  return {
    element,
    /** @param {Snapshot<{quiet_turns: number, repeats: number}>} snapshot */
    show({ view, result }) {
      const moves = Math.ceil((quietTurnsToDraw - view.quiet_turns) / 2);
      const isNear = view.quiet_turns > 0 && moves <= WARN_FROM_MOVES;
      const words = result ? "" : view.repeats >= repeatsToDraw - 1 ? stage.t("kit.repeated", { times: view.repeats }) : isNear ? stage.t("kit.draw_in", { moves }) : "";
      if (words !== element.textContent) put(element, words);
    },
  };
}
