// Liar's Dice: a cup for each player, the standing bid in the middle, and a bid built with plus and minus.

import { diceRow, die } from "/web/kit/dice.js";
import { drawing, h, put, range, s, set } from "/web/kit/dom.js";
import { animate, beat, pop, shake } from "/web/kit/motion.js";
import { seatRing } from "/web/kit/seats.js";
import { bidBuilder } from "./bid.js";

/**
 * @typedef {{seat: number, quantity: number, face: number}} Bid
 * @typedef {{challenger: number, faces: number[], found: number, loser: number}} Showdown
 * @typedef {{counts: number[], cups: (number[] | null)[], bids: Bid[], showdown: Showdown | null,
 *   wild_ones: boolean}} View
 */

const EARLIER_BIDS_SHOWN = 3;

/** @param {HTMLElement} root @param {Stage} stage @returns {Board<View>} */
export function mount(root, stage) {
  const ring = seatRing(stage);
  const builder = bidBuilder(stage);
  const [standing, earlier, caption] = [h("div", { class: "standing" }), h("div", { class: "earlier" }), h("p", { class: "caption" })];
  /** @type {{cup: SVGElement, dice: ReturnType<typeof diceRow>}[]} */
  const places = [];
  ring.centre.append(h("div", { class: "bids" }, earlier, standing), caption);
  ring.element.append(builder.element);
  root.append(ring.element);

  /** @param {number} seat @param {View} view */
  function drawCup(seat, { counts, cups, showdown }) {
    if (!places[seat]) {
      places[seat] = { cup: cup(), dice: diceRow() };
      ring.spot(seat).append(places[seat].cup, places[seat].dice.element);
    }
    const faces = cups[seat] ?? range(counts[seat]).map(() => null);
    const lit = showdown ? range(faces.length).filter((place) => showdown.faces.includes(faces[place] ?? 0)) : undefined;
    set(places[seat].cup, { "data-lifted": cups[seat] !== null || !counts[seat] });
    places[seat].dice.show(faces, { lit });
  }

  /** @param {View} view */
  function drawBids({ bids, showdown, counts, wild_ones: areOnesWild }) {
    const bid = bids.at(-1);
    put(earlier, bids.slice(-1 - EARLIER_BIDS_SHOWN, -1).map((old) => h("span", {}, claim(old))));
    put(standing, bid ? [h("small", {}, stage.t("ui.bids", { seat: bid.seat })), h("b", {}, claim(bid))] : h("small", {}, stage.t("ui.no_bid")));
    const dice = counts.reduce((sum, count) => sum + count);
    const verdict = bid && showdown && stage.t(showdown.found >= bid.quantity ? "ui.held" : "ui.lie", showdown);
    put(caption, verdict || [stage.t("ui.in_play", { dice }), areOnesWild && ` · ${stage.t("ui.wild")}`]);
  }

  /** @param {GameEvent} event */
  function act({ type, seat }) {
    if (type === "shaken") return Promise.all(places.map((place) => shake(place.cup)));
    if (type === "peeked") return places[seat].dice.roll();
    if (type === "bid") return pop(standing);
    if (type !== "challenged") return null;
    for (const place of places) animate(place.dice.element, { opacity: [0, 1] }, { duration: 500 });
    return pop(caption, { delay: 350 }).then(() => beat(300));
  }

  return {
    drawsSeats: true,
    update(snapshot, events) {
      const { view } = snapshot;
      ring.update(snapshot, (seat) => ({ note: stage.t("ui.dice", { dice: view.counts[seat] }), out: !view.counts[seat] }));
      view.counts.forEach((_, seat) => drawCup(seat, view));
      drawBids(view);
      builder.offer(snapshot.legal, snapshot.seat !== null && view.counts[snapshot.seat] > 0 && !stage.replay && !snapshot.result);
      return Promise.all(events.map(act));
    },
  };
}

/** @param {Bid} bid */
function claim({ quantity, face }) {
  return [`${quantity} ×`, die(face)];
}

function cup() {
  const shapes = [
    s("path", { d: "M22 8q28-10 56 0l12 78H10z", class: "leather" }),
    s("path", { d: "M62 4q8 1 16 4l12 78H68z", fill: "#0003" }),
    s("path", { d: "M20 20q30-8 60 0M13 70q37 8 74 0", fill: "none", stroke: "#e2b659", "stroke-width": 2, "stroke-dasharray": "4 3" }),
    s("path", { d: "M7 80q43 10 86 0l1 10q-44 14-88 0z", fill: "#2f1d12" }),
  ];
  return set(drawing("0 0 100 100", shapes), { class: "cup" });
}
