// Four in a Row: a rack of holes. A click anywhere over a column drops a piece into it.

import { h, put, set } from "/web/kit/dom.js";
import { disc, gridBoard } from "/web/kit/grid.js";
import { animate } from "/web/kit/motion.js";

/** @typedef {{board: (number | null)[], first: number, last: string | null, line: string[]}} View */

const [COLUMNS, ROWS] = [7, 6];

/** @param {HTMLElement} root @param {Stage} stage @returns {Board<View>} */
export function mount(root, stage) {
  /** @type {Snapshot<View>} */
  let now;
  /** @type {string | null} */
  let hovered = null;
  const board = gridBoard({
    columns: COLUMNS,
    rows: ROWS,
    label: stage.t("name"),
    coordinates: true,
    onPick: (square) => stage.send(square[0]),
    onHover(square) {
      hovered = square;
      aim();
    },
  });
  const ghost = h("span", { class: "ghost" });
  board.element.append(ghost);
  root.append(h("div", { class: "framed" }, board.element));

  /** @param {number} seat */
  const colourOf = (seat) => stage.look[seat === now.view.first ? "first" : "second"];
  /** @param {number} seat */
  const pieceOf = (seat) => disc(colourOf(seat), seat !== now.view.first);

  /** Shows where a piece would land. */
  function aim() {
    const column = hovered && now?.legal.includes(hovered[0]) ? hovered[0] : null;
    const cell = column ? board.squares.findIndex((square, index) => square[0] === column && now.view.board[index] === null) : -1;
    board.mark("aimed", board.squares.filter((square) => square[0] === column));
    set(ghost, { vars: { column: cell % COLUMNS, row: Math.floor(cell / COLUMNS) } });
    put(ghost, cell >= 0 && now.seat !== null && pieceOf(now.seat));
  }

  /** @param {string} square */
  function drop(square) {
    const fall = ROWS + 1 - Number(square[1]);
    const frames = [
      { translate: `0 ${(-100 * fall) / stage.look.piece_size}%`, easing: "cubic-bezier(.5,0,1,.6)" },
      { translate: "0 0", offset: 0.72, easing: "ease-out" },
      { translate: "0 -14%", offset: 0.86, easing: "ease-in" },
      { translate: "0 0" },
    ];
    return animate(board.piece(square), frames, { duration: 170 * Math.sqrt(fall), easing: "linear" });
  }

  return {
    seat: (seat) => ({ colour: colourOf(seat) }),
    async update(snapshot, events) {
      now = snapshot;
      const { view, legal } = snapshot;
      board.draw((_, index) => {
        const seat = view.board[index];
        return seat !== null && { label: stage.name(seat), draw: () => pieceOf(seat) };
      });
      board.allow(board.squares.filter((square) => legal.includes(square[0])));
      board.mark("newest", [view.last]);
      board.mark("in-line", []);
      aim();
      await Promise.all(events.filter(({ type }) => type === "dropped").map(({ square }) => drop(square)));
      board.mark("in-line", view.line);
    },
  };
}
