// Checks Twenty-One's cards against the seed.

/** @import {Checks, Deal} from "/web/client/proof/draws.js" */

/** @param {Deal} deal @returns {Checks} */
export default function checkDeal(deal) {
  const first = deal.drawFirst();
  const stock = deal.random.shuffled(deal.french.cards);
  const hands = deal.dealRound(stock, 2, first, 2);
  return {
    events: {
      peeked: ({ seat, card }) => deal.same(card, hands[seat][0]),
      dealt: ({ seat, card }) => deal.same(card, hands[seat][1]),
      hit({ seat, card }) {
        deal.same(card, stock.shift());
        hands[seat].push(card);
      },
      shown: ({ seat, cards }) => deal.same(cards, hands[seat]),
    },
    view(view) {
      deal.same(view.first, first);
      hands.forEach((cards, seat) => deal.sameOrHidden([view.hands[seat].hole, ...view.hands[seat].up], cards));
    },
  };
}
