// Memory: tiles that turn over, and a finder's counter on each pair.

import { h } from "/web/kit/dom.js";
import { disc, gridBoard } from "/web/kit/grid.js";
import { animate } from "/web/kit/motion.js";
import { sideOf } from "/web/kit/sides.js";
import { faceName, facePicture } from "./faces.js";

/** @typedef {{columns: number, faces: (number | null)[], owners: (number | null)[], up: string[], scores: number[],
 *   first: number, seat: number}} View */

const HALF_TURN_MS = 110;

/** @param {HTMLElement} root @param {Stage} stage @returns {Board<View>} */
export function mount(root, stage) {
  const board = gridBoard({ columns: stage.rules.columns, rows: stage.rules.rows, label: stage.t("name"), coordinates: true, onPick: stage.send });
  // The log never names a face, so this is where a screen reader hears it, for as long as it is up.
  const spoken = h("p", { class: "unseen", role: "status" });
  root.append(h("div", { class: "framed" }, board.element), spoken);

  /** @param {View} view @param {number} cell */
  function tile(view, cell) {
    const [face, seat] = [view.faces[cell], view.owners[cell]];
    if (face === null) return { label: stage.t("ui.down"), draw: () => h("span", { class: "memory-tile back" }) };
    const name = stage.t(`ui.${faceName(face)}`);
    if (seat === null) return { label: name, draw: () => h("span", { class: "memory-tile" }, facePicture(face)) };
    const { side, colour } = sideOf(stage, view, seat);
    const counter = () => h("i", {}, disc(colour, side === "second"));
    return {
      label: stage.t("ui.found", { name, seat }),
      draw: () => h("span", { class: "memory-tile found", vars: { colour } }, facePicture(face), counter()),
    };
  }

  /** @param {string[]} squares @param {PropertyIndexedKeyframes} frames @param {KeyframeAnimationOptions} timing */
  const move = (squares, frames, timing) => Promise.all(squares.map((square) => animate(board.piece(square), frames, timing)));

  return {
    seat: (seat, { view }) => ({ ...sideOf(stage, view, seat), score: view.scores[seat] }),
    status: ({ view, result }) => (view.up.length === 2 && !result ? stage.t("ui.missed") : undefined),
    async update({ view, legal }, events) {
      const turning = events.flatMap(({ type, square, squares }) => (type === "flipped" ? [square] : type === "turned_down" ? squares : []));
      await move(turning, { scale: ["1 1", "0 1.08"] }, { duration: HALF_TURN_MS, easing: "ease-in" });
      board.draw((_, cell) => tile(view, cell));
      board.mark("up", view.up);
      board.allow(legal);
      spoken.textContent = view.up.map((square) => board.cell(square).ariaLabel).join("; ");
      await move(turning, { scale: ["0 1.08", "1 1"] }, { duration: HALF_TURN_MS, easing: "ease-out" });
      await move(events.find(({ type }) => type === "paired")?.squares ?? [], { scale: [1, 1.16, 1] }, { duration: 320 });
    },
  };
}
