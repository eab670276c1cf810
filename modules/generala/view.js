// Generala: five dice to hold and throw, beside the scorecard.

import { actionBar } from "/web/kit/actions.js";
import { diceRow } from "/web/kit/dice.js";
import { h, put, range } from "/web/kit/dom.js";
import { flyFrom, pop } from "/web/kit/motion.js";
import { seatPlate } from "/web/kit/seats.js";
import { scorecard } from "./scorecard.js";

/** @typedef {{rows: string[], cards: Record<string, number>[], totals: number[], out: number[], round: number, seat: number,
 *   throws_left: number, dice: number[], kept: number, offers: Record<string, number>,
 *   last: {seat: number, row: string} | null}} View */

const PLACES = range(5);

/** @param {HTMLElement} root @param {Stage} stage @returns {Board<View>} */
export function mount(root, stage) {
  const [card, dice, actions] = [scorecard(stage), diceRow({ onPick: toggle }), actionBar(stage)];
  const [thrower, hint] = [h("div", { class: "thrower" }), h("p", { class: "hint" })];
  root.append(h("div", { class: "felt" }, h("div", { class: "tray" }, thrower, dice.element, hint, actions.element), card.element));
  /** @type {ReturnType<typeof seatPlate>[]} */
  const plates = [];
  /** @type {Snapshot<View> | undefined} */
  let shown;
  /** @type {number[]} */
  let held = [];

  /** @param {number} place */
  function toggle(place) {
    held = held.includes(place) ? held.filter((other) => other !== place) : [...held, place];
    stage.sound("kept");
    if (shown) drawTray(shown);
  }

  /** @param {Snapshot<View>} snapshot */
  function drawTray({ view, legal, seat, result }) {
    const canHold = legal.includes("throw") && view.dice.length > 0;
    const move = held.length ? `keep ${held.map((place) => view.dice[place]).sort().join(" ")}` : "throw";
    const isPlaying = seat !== null && !view.out.includes(seat) && !stage.replay && !result;
    dice.show(PLACES.map((place) => view.dice[place] ?? null), { held, enabled: canHold });
    actions.show([isPlaying && { id: "throw", label: stage.t("ui.throw"), move, tone: "primary" }], legal);
    put(hint, !result && stage.t(canHold ? "ui.hold" : legal.length && view.dice.length ? "ui.pick_row" : "ui.left", view));
  }

  /** The rules put the kept dice first, so each slides there from where it lay. @param {number[]} before @param {number[]} kept */
  function gather(before, kept) {
    const [all, free] = [[...dice.element.children], new Set([...held, ...PLACES])];
    const boxes = all.map((one) => one.getBoundingClientRect());
    return kept.map((face, place) => {
      const from = [...free].find((other) => before[other] === face) ?? place;
      free.delete(from);
      return () => flyFrom(all[place], boxes[from]);
    });
  }

  return {
    drawsSeats: true,
    async update(snapshot, events) {
      const { view } = snapshot;
      const isThrown = events.some(({ type }) => type === "thrown");
      const slides = isThrown ? gather(shown?.view.dice ?? [], view.dice.slice(0, view.kept)) : [];
      // A rival's resigning is a step too, and must not undo the player's holds.
      const isSameTurn = snapshot.legal.length && shown?.legal.length && snapshot.turn === shown.turn;
      if (!isSameTurn) held = view.dice.length ? range(view.kept) : [];
      shown = snapshot;
      if (card.element.contains(document.activeElement)) actions.element.querySelector("button")?.focus({ preventScroll: true });
      const plate = (plates[view.seat] ??= seatPlate(stage, view.seat));
      plate.update(isThrown ? { ...snapshot, result: null } : snapshot);
      put(thrower, plate.element);
      drawTray(snapshot);
      if (isThrown) {
        if (!snapshot.result) card.show(snapshot, false);
        await Promise.all([dice.roll(PLACES.slice(view.kept)), ...slides.map((slide) => slide())]);
        plate.update(snapshot);
      }
      card.show(snapshot, !snapshot.result);
      if (events.some(({ type }) => type === "scored")) await pop(card.element.querySelector("[data-last]"));
    },
  };
}
