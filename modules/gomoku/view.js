// Gomoku: stones on the crossings of a wooden board. The points are too close for a finger, so a tap only aims.

import { drawing, h, put, range, s } from "/web/kit/dom.js";
import { gridBoard, placeOf } from "/web/kit/grid.js";
import { animate } from "/web/kit/motion.js";
import { sideOf } from "/web/kit/sides.js";

/** @typedef {{board: (number | null)[], first: number, last: string | null, line: string[]}} View */

/** @param {HTMLElement} root @param {Stage} stage @returns {Board<View>} */
export function mount(root, stage) {
  const { size } = stage.rules;
  /** @type {string | null} */
  let aimed = null;
  /** @type {number | null} */
  let shownTurn = null;
  let isTouched = false;
  const board = gridBoard({ columns: size, rows: size, label: stage.t("name"), coordinates: true, onPick });
  const stroke = s("path", { class: "winning", pathLength: 1 });
  const note = h("p", { class: "board-note", role: "status" });
  board.element.prepend(ruling(size));
  board.element.append(drawing(`-.5 -.5 ${size} ${size}`, stroke));
  board.element.addEventListener("pointerdown", (event) => (isTouched = event.pointerType === "touch"));
  board.element.addEventListener("keydown", () => (isTouched = false));
  root.append(h("div", { class: "framed" }, board.element), note);

  /** @param {string | null} square */
  function aim(square) {
    aimed = square;
    board.mark("aimed", [square]);
    put(note, square && stage.t("ui.confirm", { square }));
  }

  /** @param {string} square */
  function onPick(square) {
    return isTouched && square !== aimed ? aim(square) : stage.send(square);
  }

  /** @param {string[]} line */
  function strike(line) {
    const points = line.map(placeOf).sort(([x, y], [otherX, otherY]) => x - otherX || y - otherY);
    stroke.setAttribute("d", points.map(([x, y], nth) => `${nth ? "L" : "M"}${x} ${size - 1 - y}`).join(""));
  }

  return {
    seat: (seat, { view }) => sideOf(stage, view, seat),
    async update({ view, legal, seat, turn }, events) {
      if (seat !== null) root.style.setProperty("--own", sideOf(stage, view, seat).colour);
      board.draw((_, index) => {
        const owner = view.board[index];
        if (owner === null) return null;
        const { note: label, colour } = sideOf(stage, view, owner);
        return { label, draw: () => h("span", { class: "stone", vars: { colour } }) };
      });
      board.allow(legal);
      board.mark("newest", view.line.length ? [] : [view.last]);
      aim(aimed && turn === shownTurn && legal.includes(aimed) ? aimed : null);
      shownTurn = turn;
      strike(view.line);
      if (!view.last || !events.some(({ type }) => type === "placed")) return;
      await Promise.all([
        animate(board.piece(view.last), { scale: [1.5, 1], opacity: [0, 1] }, { duration: 180 }),
        view.line.length && animate(stroke, { strokeDasharray: ["0 2", "1 2"], opacity: [0, 1, 1, 1] }, { delay: 180, duration: 420 }),
      ]);
    },
  };
}

/** The lines, and the star points that help the eye to count them. @param {number} size */
function ruling(size) {
  const [end, inset] = [size - 1, size < 13 ? 2 : 3];
  const corners = [inset, end - inset].flatMap((x) => [[x, inset], [x, end - inset]]);
  const stars = size % 2 ? [...corners, [end / 2, end / 2]] : corners;
  return drawing(
    `-.5 -.5 ${size} ${size}`,
    s("path", { class: "ruling", d: range(size).map((at) => `M0 ${at}H${end}M${at} 0V${end}`).join("") }),
    s("rect", { class: "ruling", width: end, height: end }),
    stars.map(([cx, cy]) => s("circle", { cx, cy, r: 0.11 })),
  );
}
