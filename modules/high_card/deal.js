// Checks High Card's cards against the seed: each round is the top two of a fresh shuffle.

/** @import {Checks, Deal} from "/web/client/proof/draws.js" */

/** @param {Deal} deal @returns {Checks} */
export default function checkDeal(deal) {
  /** @type {string[][]} */
  const rounds = [];
  let shown = 0;
  return {
    events: {
      dealt() {
        deal.same(rounds.length, shown);
        rounds.push(deal.random.shuffled(deal.french.cards).slice(0, 2));
      },
      peeked: ({ seat, card }) => deal.same(card, rounds[shown][seat]),
      shown: ({ cards }) => deal.same(cards, rounds[shown++]),
    },
    view(view) {
      deal.sameOrHidden(view.cards, rounds[rounds.length - 1]);
      deal.same(
        view.history.map((/** @type {{cards: string[]}} */ round) => round.cards),
        rounds.slice(0, shown),
      );
    },
  };
}
