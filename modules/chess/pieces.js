// The chessmen. Each is some outlines, from back to front, and a few lines cut into them.

import { drawing, s } from "/web/kit/dom.js";

/** @param {number} x @param {number} y @param {number} radius */
const ball = (x, y, radius) => `M${x - radius} ${y}a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0z`;
/** @param {number} y @param {number} width */
const collar = (y, width) => `M${50 - width / 2} ${y}h${width}a3.5 3.5 0 0 1 0 7h${-width}a3.5 3.5 0 0 1 0-7z`;
/** @param {number} width */
const foot = (width) => `M${50 - width / 2} 91v-5q0-7 8-8h${width - 16}q8 1 8 8v5z`;

const BAND = "M30 68q20-6 40 0l-2 11H32z";

/** @type {Record<string, {name: string, worth: number, outlines: string[], cuts: string}>} */
export const MEN = {
  p: {
    name: "pawn",
    worth: 1,
    outlines: ["M33 79c8-7 11-17 11-28h12c0 11 3 21 11 28z", ball(50, 33, 13), collar(45, 21), foot(48)],
    cuts: "M36 79h28",
  },
  n: {
    name: "knight",
    worth: 3,
    outlines: [
      "M31 79c0-15 15-18 18-33-4 5-9 6-14 8-3 2-4 7-9 7l-2-3-4 1c-5-2-7-7-4-11 4-7 8-12 11-19 1-3 4-6 7-8l-1-11 10 7 6-8 3 9c22 4 27 30 21 61z",
      foot(58),
    ],
    cuts: "M33 35l4-3M22 50h.1M56 27c11 8 13 25 11 43M32 79h38",
  },
  b: {
    name: "bishop",
    worth: 3,
    outlines: [
      "M33 79c6-4 9-9 9-16h16c0 7 3 12 9 16z",
      "M50 18c12 8 19 18 19 28 0 6-3 11-9 13H40c-6-2-9-7-9-13 0-10 7-20 19-28z",
      ball(50, 13, 5.5),
      collar(58, 26),
      foot(54),
    ],
    cuts: "M57 32l-9 14M41 58h18M34 79h32",
  },
  r: {
    name: "rook",
    worth: 5,
    outlines: ["M32 79l4-40h28l4 40z", "M27 15h11v9h6v-9h12v9h6v-9h11v18l-9 8H36l-9-8z", collar(71, 38), foot(58)],
    cuts: "M38 41h24M35 71h30M32 79h36",
  },
  q: {
    name: "queen",
    worth: 9,
    outlines: [
      "M30 69L14 32l19 20-2-31 14 28 5-33 5 33 14-28-2 31 19-20-16 37z",
      [[13, 29], [30, 18], [50, 13], [70, 18], [87, 29]].map(([x, y]) => ball(x, y, 5)).join(""),
      BAND,
      foot(58),
    ],
    cuts: "M34 67q16-4 32 0M32 79h36",
  },
  k: {
    name: "king",
    worth: 0,
    outlines: [
      "M46.5 5h7v6H60v7h-6.5v12h-7V18H40v-7h6.5z",
      "M50 27c9 0 12 9 8 17l-8 14-8-14c-4-8-1-17 8-17z",
      "M30 69C24 60 13 56 14 45c1-14 26-19 36 7 10-26 35-21 36-7 1 11-10 15-16 24z",
      BAND,
      foot(58),
    ],
    cuts: "M50 52v12M34 67q16-4 32 0M32 79h36",
  },
};

/** @param {string} letter As in FEN: a capital for White. */
export function colourOf(letter) {
  return letter in MEN ? "black" : "white";
}

/** @param {string} letter */
export function chessman(letter) {
  const { outlines, cuts } = MEN[letter.toLowerCase()];
  const shapes = [...outlines.map((d) => s("path", { d })), s("path", { class: "cut", d: cuts })];
  return drawing("0 0 100 100", s("g", { class: `man ${colourOf(letter)}` }, shapes));
}
