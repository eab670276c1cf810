// Escoba: pick a card of your own and table cards that make fifteen with it, and capture them.

import { cardTable, eventOf, faceDown } from "/web/kit/card-table.js";
import { cardRow, stock } from "/web/kit/cards.js";
import { SPANISH } from "/web/kit/cards/spanish.js";
import { h, put, set } from "/web/kit/dom.js";
import { animate, beat, pop } from "/web/kit/motion.js";
import { picking } from "./picking.js";
import { scoreSheet, tally } from "./piles.js";

/**
 * @typedef {{cards: number, coins: number, sevens: number, seven_of_coins: boolean, escobas: number}} Pile
 * @typedef {object} View
 * @property {number[]} scores @property {number} target @property {number} number @property {number} dealer
 * @property {string[]} hand @property {number[]} held @property {string[]} table @property {number} stock
 * @property {Pile[]} piles @property {{seat: number, card: string | null, taken: string[], escobas: number} | null} last
 * @property {{seat: number, points: number, cause: string}[]} scored @property {number[]} out
 */

const CAPTURE_SHOWN_MS = 450;

/** @param {HTMLElement} root @param {Stage} stage @returns {Board<View>} */
export function mount(root, stage) {
  const picks = picking(stage, () => offer());
  const table = cardTable(stage, SPANISH, { onPick: picks.pickOwn });
  const [open, taken] = [cardRow(SPANISH, { label: stage.t("ui.table"), wraps: true, onPick: picks.pickOpen }), cardRow(SPANISH)];
  const [standing, deck, sheet, taker] = [h("p", { class: "printed" }), h("div", { class: "deck" }), h("div", { class: "sheet" }), h("small")];
  const top = h("div", { class: "beside" }, deck, standing, h("div", { class: "taken" }, taker, taken.element));
  /** @type {HTMLElement[]} */
  const tallies = [];
  /** @type {Snapshot<View>} */
  let shown;
  table.centre.append(top, open.element, sheet, set(table.caption, { "aria-live": "polite" }));
  root.append(table.element);

  /** Draws the cards that may be picked. @param {Element | false} [from] @param {DOMRect} [origin] Of a card laid down. */
  function offer(from, origin) {
    const { view, legal, seat, result } = shown;
    const { own, others, action, advice } = picks.state(view.table);
    table.actions.show([seat !== null && !view.out.includes(seat) && !stage.replay && !result && action], legal);
    put(table.caption, advice);
    return Promise.all([
      open.show(view.table, { playable: legal.length ? view.table : [], picked: others, from: origin ?? from }),
      seat !== null && table.hand(seat).show(view.hand, { playable: legal.length ? view.hand : [], picked: own, from }),
    ]);
  }

  /** The card joins those that it takes, and they all go to its player. @param {GameEvent} capture */
  async function gather({ seat, card, taken: others }) {
    const [origin, cards, before] = [table.origin(seat, card), [...others, card], shown.view];
    table.hand(seat).show(seat === shown.seat ? before.hand.filter((held) => held !== card) : faceDown(before.held[seat] - 1));
    await open.show([...before.table, card], { lit: cards, from: origin });
    await beat(CAPTURE_SHOWN_MS);
    stage.sound("captured");
    const to = table.plate(seat).getBoundingClientRect();
    await Promise.all(cards.map((code) => flyAway(open.find(code), to)));
  }

  /** @param {Snapshot<View>} snapshot */
  function drawStanding(snapshot) {
    const { view } = snapshot;
    const [isOver, capture] = [!view.held.some(Boolean), view.last?.taken.length ? view.last : null];
    table.seat(snapshot, (seat) => ({ score: view.scores[seat], out: view.out.includes(seat), note: seat === view.dealer ? stage.t("ui.dealer") : "" }));
    table.say((seat) => view.last?.seat === seat && view.last.escobas > 0 && stage.t("ui.swept"));
    view.piles.forEach((pile, seat) => put((tallies[seat] ??= table.spot(seat).appendChild(h("p", { class: "tally" }))), tally(stage, pile)));
    set(table.element, { "data-over": isOver });
    put(standing, stage.t("ui.standing", view));
    put(deck, view.stock ? stock(SPANISH, view.stock) : h("div", { class: "card-slot" }));
    put(sheet, isOver && scoreSheet(stage, snapshot));
    put(taker, capture && stage.t("ui.last", capture));
    taken.show(capture ? [...(capture.card ? [capture.card] : []), ...capture.taken] : []);
  }

  return {
    drawsSeats: true,
    ownSounds: ["captured", "swept", "scored"],
    async update(snapshot, events) {
      const [played, captured] = [eventOf(events, "played"), eventOf(events, "captured")];
      const origin = played && table.origin(played.seat, played.card);
      if (captured && shown) {
        picks.allow([]);
        table.actions.show([]);
        await gather(captured);
      }
      shown = snapshot;
      picks.allow(snapshot.legal);
      drawStanding(snapshot);
      for (const type of ["swept", "scored"]) if (eventOf(events, type)) stage.sound(type);
      const from = events.length > 0 && deck;
      const rivals = snapshot.view.held.map((count, seat) => seat !== snapshot.seat && table.hand(seat).show(faceDown(count), { from }));
      await Promise.all([offer(from, origin), ...rivals, eventOf(events, "scored") && pop(sheet)]);
    },
  };
}

/** @param {HTMLElement | undefined} element @param {DOMRect} to */
function flyAway(element, to) {
  if (!element) return null;
  const at = element.getBoundingClientRect();
  const way = `${to.x + to.width / 2 - at.x - at.width / 2}px ${to.y + to.height / 2 - at.y - at.height / 2}px`;
  return animate(element, { translate: ["0 0", way], scale: [1, 0.3], opacity: [1, 1, 0] }, { duration: 320, easing: "ease-in" });
}
