// Follows every card of a shedding game, from the stock to a hand to the discards and back.

import { Deck, dealRound } from "./decks.js";

/** @import {Checks, Deal} from "./draws.js" */
/** @import {GameEvent} from "../types.js" */

const FIGURES = [..."0123456789rs", "+2"];
const DECK = new Deck([
  ...[..."rgby"].flatMap((colour) => FIGURES.flatMap((figure) => Array(figure === "0" ? 1 : 2).fill(colour + figure))),
  ...Array(4).fill("w"),
  ...Array(4).fill("w+4"),
]);

/** @param {Deal} deal @param {{unlimited: boolean}} options @returns {Checks} */
export function sheddingChecks(deal, { unlimited }) {
  const dealer = deal.drawFirst(1);
  const stock = unlimited ? [] : deal.random.shuffled(DECK.cards);
  /** @param {number} count */
  const draw = (count) => (unlimited ? Array.from({ length: count }, () => deal.random.choice(DECK.cards)) : stock.splice(0, count));
  const each = deal.rules.hand_size;
  const hands = dealRound(draw(deal.seats * each), deal.seats, dealer + 1, each).map((hand) => DECK.inOrder(hand));
  const received = structuredClone(hands);
  let discards = draw(1);
  for (; discards[0] === "w+4"; discards = draw(1)) stock.push(...discards);
  /** Those who resigned during the shuffle. The rules hear of it once the first card has had its effect. @type {number[]} */
  const leftEarly = [];
  let hasBegun = false;
  /** What the stock held before it was refilled for the draw that must follow. */
  let refilledAt = -1;
  /** @type {string[]} */
  let shown = [];

  /** @param {number} seat */
  const putUnder = (seat) => stock.push(...hands[seat].splice(0));
  /** @param {GameEvent} event */
  function give({ seat, count }) {
    deal.require(count > refilledAt && count <= DECK.cards.length * 10);
    refilledAt = -1;
    received[seat] = DECK.inOrder(draw(count));
    deal.same(received[seat].length, count);
    hands[seat] = DECK.inOrder([...hands[seat], ...received[seat]]);
  }

  return {
    events: {
      dealt: (event) => deal.same([event.dealer, event.count], [dealer, each]),
      received: ({ seat, cards }) => deal.same(cards, received[seat]),
      turned_up: ({ card }) => deal.same([card], discards),
      drew(event) {
        deal.require(event.count <= 1);
        give(event);
      },
      penalised: give,
      dealt_in(event) {
        deal.same(event.seat, hands.push([]) - 1);
        give(event);
      },
      played({ seat, cards }) {
        deal.take(hands[seat], cards);
        discards.push(...cards);
      },
      reshuffled({ count }) {
        deal.require(!unlimited && refilledAt < 0 && count === discards.length - 1);
        refilledAt = stock.length;
        stock.push(...deal.random.shuffled(discards.splice(0, count)));
      },
      hand_shown: ({ seat, cards }) => deal.same(cards, (shown = [...hands[seat]])),
      revealed: (event) => deal.same(event.hands, hands),
    },
    left: (seat) => (hasBegun ? putUnder(seat) : leftEarly.push(seat)),
    view(view, { seat }) {
      hasBegun = true;
      leftEarly.splice(0).forEach(putUnder);
      const own = seat === null ? [] : hands[seat];
      deal.same([view.hand, view.counts, view.top, view.dealer], [own, hands.map((hand) => hand.length), discards.at(-1), dealer]);
      deal.same([view.pile, view.hands ?? hands, view.shown?.cards ?? shown], [unlimited ? null : stock.length, hands, shown]);
      if (view.drawn && seat !== null) deal.same([view.drawn], received[seat]);
    },
  };
}
