// The pictures, enough for the largest grid. No two share an outline, so colour is only a help.

import { drawing, s } from "/web/kit/dom.js";

/** The name, which is a key under `ui:`; the colour; the outline; and the lines on it. */
const FACES = [
  ["star", "#f5c542", "M50 8l12 28 30 3-23 20 7 30-26-16-26 16 7-30L8 39l30-3z", ""],
  ["heart", "#e5484d", "M50 88C20 66 9 50 9 35a21 21 0 0 1 41-6 21 21 0 0 1 41 6c0 15-11 31-41 53z", "M21 35q1-8 9-9"],
  ["moon", "#a9b8f0", "M52 10a40 40 0 1 0 37 52A33 33 0 0 1 52 10z", ""],
  ["fish", "#f08a3c", "M7 50q30-42 64-8l21-16v48L71 58Q37 92 7 50z", "M25 46v1M37 37q7 13 0 26"],
  ["tree", "#30a46c", "M50 6l22 28H62l18 22H68l18 22H57v15H43V78H14l18-22H20l18-22H28z", ""],
  ["house", "#e58a6b", "M50 10l42 38H80v40H20V48H8z", "M42 88V62h16v26M20 48h60"],
  ["key", "#d9a93c", "M27 29a21 21 0 1 0 20 28h20v14h9V57h6v18h10V43H47a21 21 0 0 0-20-14z", "M24 44a6 6 0 1 0 1 0"],
  ["umbrella", "#9b6be0", "M8 52a42 42 0 0 1 84 0q-14-10-28 0-14-10-28 0-14-10-28 0z", "M50 47v35a9 9 0 0 1-18 0M36 52q0-28 14-42 14 14 14 42"],
  ["boat", "#3e8bff", "M8 68h84L76 88H24zM54 8l30 50H54zM44 22v36H20z", "M54 58v10"],
  ["bolt", "#ffe14d", "M60 6L20 56h25l-7 38 42-53H55z", ""],
  ["cup", "#4cc3c7", "M14 38h56v28a22 22 0 0 1-22 22H36a22 22 0 0 1-22-22z", "M70 45h7a12 12 0 0 1 0 25h-8M32 12q-6 8 0 16M52 12q-6 8 0 16"],
  ["crown", "#f0a92e", "M16 82L8 26l24 22 18-32 18 32 24-22-8 56z", "M15 69h70"],
  ["apple", "#8fca4a", "M50 32C10 12 2 64 32 88q9 5 18-1 9 6 18 1c30-24 22-76-18-56z", "M50 34q-1-17 12-25"],
  ["bell", "#d98b4a", "M50 12c-32 0-20 42-38 62h76C70 54 82 12 50 12zM39 80a11 11 0 0 0 22 0z", "M20 62h60"],
  ["cloud", "#bfe0f5", "M26 76a18 18 0 0 1-2-36 25 25 0 0 1 48-4 20 20 0 0 1 2 40z", ""],
  ["cat", "#b0a79c", "M16 12l22 16h24l22-16v44a34 32 0 0 1-68 0z", "M36 48v5M64 48v5M42 68l8-5 8 5M5 62l20 2M95 62l-20 2"],
  ["flag", "#f07ab0", "M22 14q16-8 32 0t32 0v40q-16 8-32 0t-32 0z", "M22 8v84"],
  ["gem", "#6fdcc0", "M28 16h44l20 24-42 48L8 40z", "M8 40h84M40 16l-7 24 17 48 17-48-7-24"],
];

/** @param {number} face */
export function faceName(face) {
  return FACES[face][0];
}

/** @param {number} face */
export function facePicture(face) {
  const [, fill, outline, lines] = FACES[face];
  return drawing("0 0 100 100", s("path", { d: outline, fill }), s("path", { d: lines, fill: "none" }));
}
