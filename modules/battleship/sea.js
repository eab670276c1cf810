// One seat's waters: its ships as far as the viewer knows them, the shots at it, and what is still afloat.

import { drawing, h, put, s, set } from "/web/kit/dom.js";
import { gridBoard, placeOf } from "/web/kit/grid.js";
import { animate, pop } from "/web/kit/motion.js";
import { hull, shotMark } from "./ships.js";

/** @typedef {string[]} Ship Its squares, from the left or the bottom. */
/** @typedef {{afloat: number[], ready: boolean, misses: string[], hits: string[], sunk: Ship[]}} Waters */

const SHELL_MS = 220;

/** @param {Stage} stage */
export function sea(stage) {
  const { size } = stage.rules;
  const board = gridBoard({ columns: size, rows: size, label: stage.t("name"), coordinates: true, onPick: stage.send });
  const chart = drawing(`0 0 ${size * 10} ${size * 10}`);
  const [title, tally] = [h("h2", { class: "eyebrow" }), h("div", { class: "tally", role: "img" })];
  board.element.prepend(chart);
  const element = h("section", { class: "sea" }, title, h("div", { class: "framed" }, board.element), tally);

  /** @param {Ship} ship @param {boolean} isSunk */
  function moor(ship, isSunk) {
    const [x, y] = placeOf(ship[0]);
    const isUpright = ship.length > 1 && placeOf(ship[1])[0] === x;
    const transform = `translate(${x * 10} ${(size - 1 - y) * 10}) rotate(${isUpright ? -90 : 0} 5 5)`;
    return s("g", { transform }, s("g", { class: "ship", "data-ship": ship[0], "data-sunk": isSunk }, hull(ship.length)));
  }

  /** @param {number[]} afloat */
  function count(afloat) {
    const left = [...afloat];
    const ships = [...stage.rules.fleet].sort((one, other) => other - one).map((length) => {
      const isSunk = left[0] !== length;
      if (!isSunk) left.shift();
      const strike = isSunk && s("path", { class: "strike", d: `M0 8L${length * 10} 2` });
      return set(drawing(`0 0 ${length * 10} 10`, s("g", { class: "ship", "data-sunk": isSunk }, hull(length)), strike), { vars: { length } });
    });
    put(set(tally, { "aria-label": stage.t("ui.lengths", { lengths: afloat.length ? afloat : 0 }) }), ships);
  }

  return {
    element,

    /** @param {Waters} waters
     * @param {{name: string, fleet: Ship[] | null, targets: string[], last: string | null}} seen */
    show(waters, { name, fleet, targets, last }) {
      const [wrecks, known] = [waters.sunk.flat(), fleet?.flat() ?? []];
      const clear = board.squares.filter((square) => !wrecks.includes(square) && wrecks.some((wreck) => touches(square, wreck)));
      put(title, name);
      set(board.element, { "aria-label": name });
      put(chart, (fleet ?? waters.sunk).map((ship) => moor(ship, wrecks.includes(ship[0]))));
      board.draw((square) => {
        const shot = wrecks.includes(square) ? "sunk" : waters.hits.includes(square) ? "hit" : waters.misses.includes(square) ? "miss" : null;
        const kind = shot ?? (known.includes(square) ? "ship" : clear.includes(square) ? "clear" : "open");
        return { label: stage.t(`ui.${kind}`), draw: () => (shot ? shotMark(shot) : h("span")) };
      });
      board.allow(targets);
      board.mark("clear", clear);
      board.mark("newest", [last]);
      set(element, { "data-aimed-at": targets.length > 0 });
      count(waters.afloat);
    },

    /** After `show`: the fleet steams into place. */
    sailIn() {
      const frames = { translate: ["-8px 0", "0 0"], opacity: [0, 1] };
      return Promise.all([...chart.querySelectorAll(".ship")].map((ship, nth) => animate(ship, frames, { delay: nth * 30 })));
    },

    /** After `show`: a shell closes in on a square and bursts. @param {GameEvent} shot */
    async strike({ type, square, ship }) {
      const ring = h("span", { class: "burst", "data-kind": type });
      board.cell(square).append(ring);
      const wreck = ship && chart.querySelector(`[data-ship="${ship[0]}"]`);
      const frames = [{ scale: 2.6, opacity: 0 }, { scale: 0.2, opacity: 1, offset: 0.4 }, { scale: type === "missed" ? 1.7 : 2.6, opacity: 0 }];
      await Promise.all([
        animate(ring, frames, { duration: SHELL_MS / 0.4, easing: "linear" }),
        pop(board.piece(square), { delay: SHELL_MS }),
        animate(wreck, { opacity: [0, 1] }, { delay: SHELL_MS, duration: 400 }),
      ]);
      ring.remove();
    },
  };
}

/** @param {string} square @param {string} other */
function touches(square, other) {
  const [[x, y], [otherX, otherY]] = [square, other].map(placeOf);
  return Math.abs(x - otherX) <= 1 && Math.abs(y - otherY) <= 1;
}
