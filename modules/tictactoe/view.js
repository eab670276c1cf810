// Tic-Tac-Toe: marks drawn stroke by stroke. The one that goes next is faint and dashed.

import { drawing, h, s } from "/web/kit/dom.js";
import { gridBoard } from "/web/kit/grid.js";
import { animate } from "/web/kit/motion.js";

/**
 * @typedef {{board: (number | null)[], first: number, fading: string[], moves_left: number | null,
 *   last: string | null, line: string[]}} View
 */

const STROKES = { X: ["M22 22l56 56", "M78 22L22 78"], O: ["M50 19a31 31 0 1 0 .010 0"] };
const WARN_FROM_MOVES = 20;

/** @param {HTMLElement} root @param {Stage} stage @returns {Board<View>} */
export function mount(root, stage) {
  const board = gridBoard({ columns: 3, rows: 3, label: stage.t("name"), coordinates: true, onPick: stage.send });
  const countdown = h("p", { class: "board-note" });
  root.append(h("div", { class: "framed" }, board.element), countdown);

  /** @param {number} seat @param {View} view @returns {{sign: "X" | "O", colour: string}} */
  const sideOf = (seat, view) =>
    seat === view.first ? { sign: "X", colour: stage.look.first } : { sign: "O", colour: stage.look.second };

  /** @param {"X" | "O"} sign @param {string} colour */
  const mark = (sign, colour) => drawing("0 0 100 100", STROKES[sign].map((d) => s("path", { d, stroke: colour, pathLength: 1 })));

  /** @param {string} square */
  function write(square) {
    const strokes = [...board.cell(square).querySelectorAll("path")];
    const duration = 240 / strokes.length;
    const frames = { strokeDasharray: ["0 1.100", "1 1.100"], opacity: [0, 1, 1, 1] };
    return Promise.all(strokes.map((stroke, nth) => animate(stroke, frames, { duration, delay: nth * duration })));
  }

  /** @param {string} square @param {Element | null} gone */
  async function wipe(square, gone) {
    if (!gone) return;
    board.cell(square).append(gone);
    await animate(gone, { opacity: [stage.look.fading_opacity, 0], scale: [1, 0.5] });
    gone.remove();
  }

  return {
    seat(seat, { view }) {
      const { sign, colour } = sideOf(seat, view);
      return { colour, note: sign };
    },
    update({ view, legal }, events) {
      const faded = events.filter(({ type }) => type === "faded").map(({ square }) => ({ square, gone: board.piece(square) }));
      board.draw((square, index) => {
        const seat = view.board[index];
        if (seat === null) return null;
        const { sign, colour } = sideOf(seat, view);
        return { label: view.fading.includes(square) ? stage.t("ui.fading", { sign }) : sign, draw: () => mark(sign, colour) };
      });
      board.allow(legal);
      board.mark("fading", view.fading.filter((square) => !view.line.includes(square)));
      board.mark("newest", [view.last]);
      board.mark("in-line", view.line);
      const moves = view.moves_left ?? Infinity;
      countdown.hidden = moves > WARN_FROM_MOVES;
      countdown.textContent = stage.t("ui.moves_left", { moves });
      const written = events.filter(({ type }) => type === "marked").map(({ square }) => write(square));
      return Promise.all([...written, ...faded.map(({ square, gone }) => wipe(square, gone))]);
    },
  };
}
