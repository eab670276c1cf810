// The cross of 15 by 15 squares. A point is measured in squares from the centre, and corners are counted clockwise
// from the bottom left.

import { drawing, range, s } from "/web/kit/dom.js";

/** @typedef {[x: number, y: number]} Point */

export const [YARD, LANE, HOME, ARM] = [-1, 51, 56, 13];
export const SIDES = ["first", "second", "third", "fourth"];

/** The ring from the bottom left's start square to the next one. @type {Point[]} */
const QUARTER = [[-1, 6], [-1, 5], [-1, 4], [-1, 3], [-1, 2], [-2, 1], [-3, 1], [-4, 1], [-5, 1], [-6, 1], [-7, 1], [-7, 0], [-7, -1]];
/** @type {Point[]} */
const NESTS = [[-6.2, 2.8], [-2.8, 2.8], [-6.2, 6.2], [-2.8, 6.2]];
/** Each side has one, so that colour is not all that tells them apart. */
const EMBLEMS = ["M0-4a4 4 0 1 0 .01 0z", "M0-5l4.8 8.2h-9.6z", "M-3.6-3.6h7.2v7.2h-7.2z", "M-1.6-5h3.2v3.4h3.4v3.2h-3.4v3.4h-3.2v-3.4h-3.4v-3.2h3.4z"];
/** The same, as letters for a plate. */
export const MARKS = "●▲■✚";
const STAR = "M0-.36l.1.24.26.02-.2.17.06.25L0 .18l-.22.14.06-.25-.2-.17.26-.02z";

/** @param {Point} point @param {number} corner @returns {Point} */
function turned([x, y], corner) {
  return corner ? turned([-y, x], corner - 1) : [x, y];
}

/** @param {number} corner */
export function yardCentre(corner) {
  return turned([-4.5, 4.5], corner);
}

/** Where a token stands. @param {number} corner @param {number} progress @param {number} [token] */
export function pointOf(corner, progress, token = 0) {
  if (progress === YARD) return turned(NESTS[token], corner);
  if (progress >= LANE) return turned([0, HOME + 1 - progress], corner);
  return turned(QUARTER[progress % ARM], corner + Math.floor(progress / ARM));
}

/** @param {number} side @param {string} colour */
export function tokenPicture(side, colour) {
  return drawing(
    "-10 -10 20 20",
    s("circle", { r: 9.4, fill: "#fff", stroke: "#000b", "stroke-width": 1.1 }),
    s("circle", { r: 7.6, fill: colour }),
    s("path", { d: EMBLEMS[side], fill: "#000a" }),
  );
}

/** @param {Json} look @param {number} nearSide The one at the bottom left. @param {number[]} safe */
export function boardPicture(look, nearSide, safe) {
  /** @param {Point} point @param {string} fill */
  const square = ([x, y], fill) => s("rect", { x: x - 0.5, y: y - 0.5, width: 1, height: 1, fill });
  const quarters = range(4).map((corner) => {
    const side = (corner + nearSide) % 4;
    const colour = look[SIDES[side]];
    const stars = QUARTER.filter((_, step) => safe.includes(side * ARM + step));
    return s(
      "g",
      { transform: `rotate(${corner * 90})`, stroke: look.lines, "stroke-width": 0.03 },
      s("rect", { x: -7.5, y: 1.5, width: 6, height: 6, fill: colour }),
      s("rect", { x: -7.05, y: 1.95, width: 5.1, height: 5.1, rx: 0.85, fill: look.board, "fill-opacity": 0.8, stroke: "none" }),
      NESTS.map(([cx, cy]) => s("circle", { cx, cy, r: 0.58, fill: colour, "fill-opacity": 0.5, stroke: "none" })),
      QUARTER.map((point, step) => square(point, step ? look.board : colour)),
      range(HOME - LANE).map((step) => square(pointOf(0, LANE + step), colour)),
      s("path", { d: "M0 0l1.5 1.5h-3z", fill: colour }),
      s("path", { d: "M-7.2-.24l.3.24-.3.24", fill: "none", "stroke-width": 0.09, "stroke-linecap": "round" }),
      stars.map(([x, y]) => s("path", { d: STAR, transform: `translate(${x} ${y}) rotate(${corner * -90})`, fill: "#0005", stroke: "none" })),
    );
  });
  return drawing("-7.5 -7.5 15 15", quarters);
}
