// Checkers: pick a piece up and put it on a lit square. In a chain, each piece goes as it is jumped.

import { h, s } from "/web/kit/dom.js";
import { disc, gridBoard } from "/web/kit/grid.js";
import { flyAlong, pop } from "/web/kit/motion.js";
import { pickAndPlace } from "/web/kit/pick-and-place.js";
import { drawWarning, playsSecond, sideOf } from "/web/kit/sides.js";

/**
 * @typedef {{board: (number | null)[], kings: string[], first: number, pieces: number[], last: string[],
 *   captured: string[], quiet_turns: number, repeats: number}} View
 */

const CROWN = "M31 65l-5-27 14 11 10-19 10 19 14-11-5 27z";
const HOP_MS = 240;

/** @param {string[]} legal */
const mustCapture = (legal) => legal.some((move) => move.includes("x"));

/** @param {HTMLElement} root @param {Stage} stage @returns {Board<View>} */
export function mount(root, stage) {
  const board = gridBoard({ columns: 8, rows: 8, label: stage.t("name"), chequered: true, coordinates: true });
  const hand = pickAndPlace(board, ([move]) => stage.send(move));
  const warning = drawWarning(stage, 2 * stage.rules.draw_moves);
  root.append(h("div", { class: "framed" }, board.element), warning.element);

  /** @param {View} view */
  function draw(view) {
    board.draw((square, index) => {
      const owner = view.board[index];
      if (owner === null) return null;
      const { side, colour } = sideOf(stage, view, owner);
      const isKing = view.kings.includes(square);
      return { label: stage.t(`ui.${side}_${isKing ? "king" : "man"}`), draw: () => counter(colour, isKing) };
    });
  }

  /** Draws the position by way of the move that led to it. @param {View} view @param {boolean} isCrowned */
  function play(view, isCrowned) {
    const path = hand.unseen(view.last);
    const hopsSeen = view.last.length - path.length;
    const fades = view.captured.map(board.take);
    draw(view);
    const piece = board.piece(path[path.length - 1]);
    return Promise.all([
      flyAlong(piece, path.map(board.cell), HOP_MS),
      ...fades.map((fade, hop) => fade(Math.max(0, hop - hopsSeen + 0.6) * HOP_MS)),
      isCrowned && pop(piece?.querySelector(".crown"), { delay: (path.length - 1) * HOP_MS }),
    ]);
  }

  return {
    seat: (seat, { view }) => ({ ...sideOf(stage, view, seat), score: view.pieces[seat] }),
    status: ({ legal }) => (mustCapture(legal) ? stage.t("ui.must_capture") : undefined),
    update(snapshot, events) {
      const { view, legal } = snapshot;
      const types = events.map(({ type }) => type);
      board.flip(playsSecond(snapshot));
      const motion = types.includes("stepped") || types.includes("jumped") ? play(view, types.includes("crowned")) : draw(view);
      const routes = legal.map((move) => ({ move, path: move.split(/[-x]/) }));
      hand.offer(routes, snapshot.turn);
      board.mark("last", view.last);
      board.mark("forced", mustCapture(legal) ? routes.map(({ path }) => path[0]) : []);
      warning.show(snapshot);
      return motion;
    },
  };
}

/** @param {string} colour @param {boolean} isKing */
function counter(colour, isKing) {
  const drawn = disc(colour);
  if (isKing) drawn.append(s("path", { class: "crown", d: CROWN }));
  return drawn;
}
