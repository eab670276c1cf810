// Dots and Boxes: ink on paper. A click anywhere near a line draws it, and a box takes its owner's sign.

import { set } from "/web/kit/dom.js";
import { animate, pop } from "/web/kit/motion.js";
import { sideOf } from "/web/kit/sides.js";
import { dotSheet } from "./sheet.js";

/**
 * @typedef {{lines: Record<string, number>, boxes: (number | null)[][], first: number, scores: number[],
 *   last: string | null}} View
 */

const STROKE_MS = 180;

/** @param {HTMLElement} root @param {Stage} stage @returns {Board<View>} */
export function mount(root, stage) {
  const { element, lines, boxes } = dotSheet(stage.rules.columns, stage.rules.rows, stage.t("name"), stage.send);
  root.append(element);

  /** @param {View} view @param {string[]} legal */
  function drawLines(view, legal) {
    const open = boxes.map(({ sides }) => sides.filter((side) => !(side in view.lines)));
    const closing = open.filter((sides) => sides.length === 1).flat();
    for (const { name, button, ink } of lines) {
      const isDrawn = name in view.lines;
      set(button, {
        "aria-label": stage.t(isDrawn ? "ui.drawn" : "ui.free", { line: name, seat: view.lines[name] }),
        "aria-description": closing.includes(name) ? stage.t("ui.closes") : null,
        "aria-disabled": !legal.includes(name),
      });
      set(ink, { "data-side": isDrawn ? sideOf(stage, view, view.lines[name]).side : null, "data-newest": name === view.last });
    }
  }

  /** @param {GameEvent} event */
  function move(event) {
    const ink = event.type === "drew" ? lines.find(({ name }) => name === event.line)?.ink : null;
    const closed = event.type === "closed" ? boxes.filter(({ name }) => event.boxes.includes(name)) : [];
    return [animate(ink, { scale: ["0 1", "1 1"] }, { duration: STROKE_MS }), ...closed.map((box) => pop(box.element, { delay: STROKE_MS / 2 }))];
  }

  return {
    seat: (seat, { view }) => ({ ...sideOf(stage, view, seat), score: view.scores[seat] }),
    status: ({ view, legal, seat }) => (legal.length && view.last && view.lines[view.last] === seat ? stage.t("ui.again") : undefined),
    update({ view, legal, seat }, events) {
      if (seat !== null) set(element, { vars: { own: sideOf(stage, view, seat).colour } });
      drawLines(view, legal);
      for (const box of boxes) {
        const owner = view.boxes[box.row][box.column];
        set(box.element, { "data-side": owner === null ? null : sideOf(stage, view, owner).side });
      }
      return Promise.all(events.flatMap(move));
    },
  };
}
