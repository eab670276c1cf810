// A sheet of dots, with a button on every line. Places are in boxes from the top left dot.

import { drawing, h, range, s } from "/web/kit/dom.js";
import { ARROWS, LETTERS } from "/web/kit/grid.js";

const MARGIN = 0.5;

/** One tab stop, with the arrow keys inside it. Each line's button has `data-line`.
 * @param {number} columns @param {number} rows @param {string} label @param {(line: string) => unknown} onPick */
export function dotSheet(columns, rows, label, onPick) {
  const dots = range(rows + 1).flatMap((y) => range(columns + 1).map((x) => [x, y]));
  /** @param {number} x @param {number} y */
  const dotAt = (x, y) => LETTERS[x] + (rows - y + 1);
  const lines = dots.flatMap(([x, y]) => [
    ...(x < columns ? [makeLine(`${dotAt(x, y)}-${dotAt(x + 1, y)}`, x + 0.5, y)] : []),
    ...(y < rows ? [makeLine(`${dotAt(x, y + 1)}-${dotAt(x, y)}`, x, y + 0.5)] : []),
  ]);
  const boxes = dots
    .filter(([x, y]) => x < columns && y < rows)
    .map(([x, y]) => ({
      name: dotAt(x, y + 1),
      column: x,
      row: rows - 1 - y,
      sides: lines.filter((line) => Math.hypot(line.x - x - 0.5, line.y - y - 0.5) === 0.5).map((line) => line.name),
      element: h("span", { class: "box", vars: { x: x + 0.5, y: y + 0.5 } }),
    }));
  const print = drawing(
    `${-MARGIN} ${-MARGIN} ${columns + 2 * MARGIN} ${rows + 2 * MARGIN}`,
    dots.map(([cx, cy]) => s("circle", { cx, cy })),
    range(columns + 1).map((x) => s("text", { x, y: rows + 0.36 }, LETTERS[x])),
    range(rows + 1).map((y) => s("text", { x: -0.3, y: y + 0.055 }, rows - y + 1)),
  );
  lines[0].button.tabIndex = 0;

  /** @param {string} name @param {number} x @param {number} y */
  function makeLine(name, x, y) {
    const ink = h("span", { class: "ink" });
    /** @type {HTMLElement} */
    const button = h("button", {
      type: "button",
      class: Number.isInteger(x) ? "line upright" : "line",
      tabindex: -1,
      "data-line": name,
      vars: { x, y },
      onclick: () => button.ariaDisabled === "false" && onPick(name),
      onfocus: () => lines.forEach((line) => (line.button.tabIndex = line.name === name ? 0 : -1)),
      onkeydown: (/** @type {KeyboardEvent} */ event) => step(event, x, y),
    });
    return { name, x, y, button, ink };
  }

  /** Up and down go by half a box, and so by turns to upright and level lines.
   * @param {KeyboardEvent} event @param {number} x @param {number} y */
  function step(event, x, y) {
    if (!ARROWS[event.key]) return;
    event.preventDefault();
    const [across, down] = ARROWS[event.key];
    const toX = across ? x + across : Number.isInteger(x) && x < columns ? x + 0.5 : x - 0.5;
    lines.find((line) => line.x === toX && line.y === y + down / 2)?.button.focus();
  }

  const parts = [boxes.map((box) => box.element), lines.map(({ button, ink, x, y }) => [button, h("span", { class: "track", vars: { x, y } }, ink)]), print];
  const vars = { across: columns + 2 * MARGIN, down: rows + 2 * MARGIN, margin: MARGIN };
  return { element: h("div", { class: "sheet", role: "group", "aria-label": label, vars }, parts), lines, boxes };
}
