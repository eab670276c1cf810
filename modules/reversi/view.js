// Reversi: faint marks where a disc may go, and discs that turn over in a wave from the one just placed.

import { h } from "/web/kit/dom.js";
import { disc, gridBoard, placeOf } from "/web/kit/grid.js";
import { animate, pop } from "/web/kit/motion.js";
import { sideOf } from "/web/kit/sides.js";

/**
 * @typedef {{board: (number | null)[], first: number, scores: number[], last: string | null, flipped: string[],
 *   passed: number | null}} View
 */

const HALF_TURN_MS = 150;
const WAVE_STEP_MS = 70;

/** @param {HTMLElement} root @param {Stage} stage @returns {Board<View>} */
export function mount(root, stage) {
  const board = gridBoard({ columns: 8, rows: 8, label: stage.t("name"), coordinates: true, onPick: stage.send });
  root.append(h("div", { class: "framed" }, board.element));

  /** @param {string} square @param {string} placed @param {string} oldColour */
  async function turnOver(square, placed, oldColour) {
    const [[x, y], [fromX, fromY]] = [square, placed].map(placeOf);
    const delay = WAVE_STEP_MS * Math.max(Math.abs(x - fromX), Math.abs(y - fromY));
    // It rolls away from the placed disc, so its axis lies across the run.
    const tilted = (/** @type {number} */ angle) => `${y - fromY} ${x - fromX} 0 ${angle}deg`;
    const face = board.piece(square);
    const back = h("span", { class: "piece" }, disc(oldColour));
    board.cell(square).append(back);
    const timing = { duration: HALF_TURN_MS, easing: "linear" };
    await Promise.all([
      animate(back, { rotate: [tilted(0), tilted(90)], scale: [1, 1.2] }, { ...timing, delay }).then(() => back.remove()),
      animate(face, { rotate: [tilted(-90), tilted(0)], scale: [1.2, 1] }, { ...timing, delay: delay + HALF_TURN_MS }),
    ]);
  }

  return {
    seat: (seat, { view }) => ({ ...sideOf(stage, view, seat), score: view.scores[seat] }),
    status: ({ view, legal }) => (legal.length && view.passed !== null ? stage.t("ui.again", { seat: view.passed }) : undefined),
    update({ view, legal, seat }, events) {
      board.draw((square, index) => {
        const owner = view.board[index] ?? (legal.includes(square) ? seat : null);
        if (owner === null) return null;
        const { note, colour } = sideOf(stage, view, owner);
        return { label: legal.includes(square) ? stage.t("ui.hint") : note, draw: () => disc(colour) };
      });
      board.allow(legal);
      board.mark("hint", legal);
      board.mark("newest", [view.last]);
      const placed = events.findLast(({ type }) => type === "placed");
      if (!placed) return;
      const { colour } = sideOf(stage, view, 1 - placed.seat);
      return Promise.all([pop(board.piece(placed.square)), ...view.flipped.map((square) => turnOver(square, placed.square, colour))]);
    },
  };
}
