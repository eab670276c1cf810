// Twenty-One: two hands with their totals, and a hole card each that turns over at the end.

import { cardTable, eventOf } from "/web/kit/card-table.js";
import { stock } from "/web/kit/cards.js";
import { FRENCH } from "/web/kit/cards/french.js";
import { h, put, set } from "/web/kit/dom.js";
import { beat, shake } from "/web/kit/motion.js";

/**
 * @typedef {{hole: string | null, up: string[], total: number | null, showing: number, stood: boolean}} Hand
 * @typedef {{hands: Hand[], shown: boolean}} View
 */

const TARGET = 21;
const SHOWDOWN_MS = 400;

/** @param {HTMLElement} root @param {Stage} stage @returns {Board<View>} */
export function mount(root, stage) {
  const table = cardTable(stage, FRENCH);
  const deck = stock(FRENCH);
  const totals = [0, 1].map((seat) => table.spot(seat).appendChild(h("p", { class: "total" })));
  table.centre.append(h("div", { class: "shoe" }, deck, h("div", {}, h("p", { class: "printed" }, stage.t("ui.motto")), table.caption)));
  root.append(table.element);

  /** @param {View} view */
  function drawTotals({ hands, shown }) {
    hands.forEach(({ total, showing }, seat) => {
      const label = h("small", {}, stage.t(total === null ? "ui.showing" : "ui.total"));
      put(set(totals[seat], { "data-bust": isBust(hands[seat]) }), h("b", {}, total ?? showing), label);
    });
    table.say((seat) => (isBust(hands[seat]) ? stage.t("ui.bust") : hands[seat].stood && !shown && stage.t("ui.stands")));
  }

  return {
    drawsSeats: true,
    async update(snapshot, events) {
      const { view, seat: viewer, legal, result } = snapshot;
      const isPlaying = viewer !== null && !stage.replay && !result;
      const isShowdown = eventOf(events, "shown");
      table.seat(isShowdown ? { ...snapshot, result: null } : snapshot);
      table.actions.show(["hit", "stand"].map((move) => isPlaying && { move, label: stage.word(move), tone: move === "hit" ? "primary" : undefined }), legal);
      put(table.caption, viewer !== null && !view.shown && stage.t("ui.hole"));
      if (!isShowdown) drawTotals(view);
      await Promise.all(view.hands.map(({ hole, up }, seat) => table.hand(seat).show([hole, ...up], { from: events.length > 0 && deck })));
      if (!isShowdown) return;
      drawTotals(view);
      table.seat(snapshot);
      const busted = eventOf(events, "busted");
      await (busted ? shake(totals[busted.seat]) : beat(SHOWDOWN_MS));
    },
  };
}

/** @param {Hand} hand */
function isBust({ total }) {
  return total !== null && total > TARGET;
}
