// Boards of squares, named as in the rules: a1 is at the bottom left.

import { t } from "../shell/texts.js";
import { drawing, h, put, range, s, set } from "./dom.js";
import { animate, flyAlong } from "./motion.js";

export const LETTERS = "abcdefghijklmnopqrstuvwxyz";
/** @type {Record<string, [across: number, down: number]>} */
export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @typedef {object} Piece
 * @property {string} label What a screen reader says. A piece is drawn afresh only when this changes.
 * @property {() => Element} draw
 */

/**
 * One tab stop, with the arrow keys inside it. Each square is a button with `data-square`.
 * @param {object} options
 * @param {number} options.columns @param {number} options.rows @param {string} options.label
 * @param {boolean} [options.chequered] In the look's `dark_squares` and `light_squares`.
 * @param {boolean} [options.coordinates] Letters below and numbers to the left, on the `.framed` that holds the board.
 * @param {(square: string) => unknown} [options.onPick] Only for squares that `allow` named.
 * @param {(square: string | null) => unknown} [options.onHover] By pointer or by keyboard.
 */
export function gridBoard({ columns, rows, label, chequered, coordinates, onPick, onHover }) {
  const squares = range(columns * rows).map((index) => LETTERS[index % columns] + (Math.floor(index / columns) + 1));
  const cells = new Map(squares.map((square, index) => [square, makeCell(square, index)]));
  const element = h("div", { class: "grid", role: "group", "aria-label": label, vars: { columns, rows }, onkeydown });
  /** As they lie on the screen, from the top left. @type {HTMLElement[]} */
  let laid = [];
  /** @type {boolean | undefined} */
  let isFlipped;

  /** @param {string} square */
  const cell = (square) => /** @type {HTMLButtonElement} */ (cells.get(square));
  /** @param {string} square */
  const piece = (square) => /** @type {HTMLElement | null} */ (cell(square).firstElementChild);

  /** @param {string} square @param {number} index */
  function makeCell(square, index) {
    const isDark = (index % columns) % 2 === Math.floor(index / columns) % 2;
    return h("button", {
      type: "button",
      class: "square",
      tabindex: index ? -1 : 0,
      "data-square": square,
      "data-shade": chequered ? (isDark ? "dark" : "light") : null,
      "aria-label": square,
      "aria-disabled": true,
      onclick: () => cell(square).ariaDisabled === "false" && board.onPick?.(square),
      onpointerenter: (/** @type {PointerEvent} */ event) => event.pointerType !== "touch" && onHover?.(square),
      onpointerleave: () => onHover?.(null),
      onblur: () => onHover?.(null),
      onfocus() {
        for (const [name, other] of cells) other.tabIndex = name === square ? 0 : -1;
        if (cell(square).matches(":focus-visible")) onHover?.(square);
      },
    });
  }

  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    if (!ARROWS[event.key]) return;
    event.preventDefault();
    const [across, down] = ARROWS[event.key];
    const place = laid.indexOf(/** @type {HTMLElement} */ (event.target));
    const column = (place % columns) + across;
    if (column >= 0 && column < columns) laid[place + across + down * columns]?.focus();
  }

  const board = {
    element,
    /** In the order of a view's `board`. */
    squares,
    cell,
    piece,
    onPick,

    /** Turns the board round, for the player who starts at the top. @param {boolean} flipped */
    flip(flipped) {
      if (flipped === isFlipped) return;
      isFlipped = flipped;
      const upright = range(rows).reverse().flatMap((row) => squares.slice(row * columns, (row + 1) * columns));
      const order = flipped ? upright.reverse() : upright;
      const files = order.slice(0, columns).map((square) => square[0]);
      const ranks = range(rows).map((row) => order[row * columns].slice(1));
      laid = order.map(cell);
      put(element, laid, coordinates && [ruler("files", files), ruler("ranks", ranks)]);
    },

    /** @param {(square: string, index: number) => Piece | null | undefined | false} pieceAt */
    draw(pieceAt) {
      squares.forEach((square, index) => {
        const wanted = pieceAt(square, index) || null;
        const spoken = `${square}, ${wanted?.label ?? t("kit.empty")}`;
        if (cell(square).ariaLabel === spoken) return;
        put(set(cell(square), { "aria-label": spoken }), wanted && h("span", { class: "piece" }, wanted.draw()));
      });
    },

    /** Gives these squares a class, and takes it from the rest. The kit styles `last`, `lit`, `picked`, `won`
     * and `danger`. @param {string} name @param {(string | null | undefined)[]} marked */
    mark(name, marked) {
      for (const [square, button] of cells) button.classList.toggle(name, marked.includes(square));
    },

    /** The squares that may be picked now. @param {string[]} allowed */
    allow(allowed) {
      for (const [square, button] of cells) set(button, { "aria-disabled": !allowed.includes(square) });
    },

    /** After `draw`: moves the piece on the last square in from the first, by way of the others.
     * @param {string[]} path */
    slide(...path) {
      return flyAlong(piece(path[path.length - 1]), path.map(cell));
    },

    /** Before `draw`: keeps hold of a piece that is taken. Call what this gives after `draw`, to fade it out.
     * @param {string} square */
    take(square) {
      const taken = piece(square);
      return async (delayMs = 0) => {
        if (!taken) return;
        cell(square).append(taken);
        await animate(taken, { opacity: [1, 0], scale: [1, 0.6] }, { delay: delayMs, duration: 180 });
        taken.remove();
      };
    },
  };
  board.flip(false);
  return board;
}

/** @param {"files" | "ranks"} edge @param {string[]} names */
function ruler(edge, names) {
  return h("div", { class: `ruler ${edge}`, "aria-hidden": true }, names.map((name) => h("i", { "data-name": name })));
}

/** @typedef {ReturnType<typeof gridBoard>} GridBoard */

/** A turned counter. A `ringed` one differs in more than colour. @param {string} colour @param {boolean} [ringed] */
export function disc(colour, ringed = false) {
  const centre = { cx: 50, cy: 50 };
  return drawing(
    "0 0 100 100",
    s("circle", { ...centre, r: 49, fill: colour, stroke: "#0005", "stroke-width": 2 }),
    s("path", { d: "M8 50a42 42 0 0 1 84 0 42 36 0 0 0-84 0", fill: "#fff5" }),
    s("path", { d: "M2 50a48 48 0 0 0 96 0 48 41 0 0 1-96 0", fill: "#0003" }),
    s("circle", { ...centre, r: 32, fill: "#0000000f", stroke: "#0003", "stroke-width": 3 }),
    ringed && s("circle", { ...centre, r: 16, fill: "none", stroke: "#0005", "stroke-width": 7 }),
  );
}

/** The column and row of a square, from 0. @param {string} square */
export function placeOf(square) {
  return [LETTERS.indexOf(square[0]), Number(square.slice(1)) - 1];
}
