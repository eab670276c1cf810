// Ships seen from above, and the marks that shots leave. A cell is ten units wide.

import { drawing, range, s } from "/web/kit/dom.js";

/** Its bow is to the right. @param {number} length */
export function hull(length) {
  const end = length * 10;
  const bridge = Math.floor((length - 1) / 2);
  return [
    s("path", { class: "hull", d: `M3.5 1.6H${end - 8}q5 .4 7.4 3.4-2.4 3-7.4 3.4H3.5Q.8 8.4.8 5t2.7-3.4z` }),
    range(length).map((cell) => {
      const x = cell * 10 + (cell && cell === length - 1 ? 2.5 : 5);
      if (cell === bridge) return s("path", { class: "deck", d: `M${x - 2.5} 3.1h4l1.4 1v1.8l-1.4 1h-4zM${x + 0.6} 3.9v2.2` });
      return [s("path", { class: "gun", d: `M${x} 5h${cell < bridge ? -3 : 3.6}` }), s("circle", { class: "deck", cx: x, cy: 5, r: 1.6 })];
    }),
  ];
}

/** @param {"miss" | "hit" | "sunk"} kind */
export function shotMark(kind) {
  const shapes = {
    miss: () => [s("circle", { cx: 5, cy: 5, r: 1.4 }), s("circle", { class: "ripple", cx: 5, cy: 5, r: 3.2 })],
    hit: () => [s("path", { d: "M5 0l1.1 2.6L8.7 1.4 7.6 4 10 5.2 7.4 6.2l1 2.6-2.5-1.2L4.8 10 3.8 7.4 1.2 8.5 2.4 5.9 0 4.7l2.7-.9L1.6 1.2l2.5 1.2z" }), s("circle", { cx: 5, cy: 5, r: 1.5 })],
    sunk: () => [s("path", { d: "M2.8 2.8l4.4 4.4m0-4.4L2.8 7.2" })],
  };
  return drawing("0 0 10 10", s("g", { class: kind }, shapes[kind]()));
}
