// Checks Escoba's cards against the seed: each hand is a fresh shuffle, dealt three cards at a time.

/** @import {Checks, Deal} from "/web/client/proof/draws.js" */

/** @param {Deal} deal @returns {Checks} */
export default function checkDeal(deal) {
  const { seats, spanish } = deal;
  let dealer = (deal.drawFirst() + 2 * seats - 2) % seats; // the seat before the first dealer
  /** @type {string[]} */
  let stock = [];
  /** @type {string[]} */
  let table = [];
  /** @type {string[][]} */
  let hands = [];
  let isOpening = false;
  function dealThree() {
    deal.same(hands.flat(), []);
    hands = deal.dealRound(stock, seats, dealer + 1, 3).map((hand) => spanish.inOrder(hand));
  }
  return {
    events: {
      opened(event) {
        deal.same(stock, []);
        [dealer, stock, isOpening] = [(dealer + 1) % seats, deal.random.shuffled(spanish.cards), true];
        dealThree();
        table = spanish.inOrder(stock.splice(0, 4));
        deal.same([event.dealer, event.table], [dealer, table]);
      },
      dealt: () => (isOpening ? (isOpening = false) : dealThree()),
      received: ({ seat, cards }) => deal.same(cards, hands[seat]),
      played({ seat, card }) {
        deal.take(hands[seat], [card]);
        table = spanish.inOrder([...table, card]);
      },
      captured({ seat, card, taken }) {
        deal.take(hands[seat], [card]);
        deal.take(table, taken);
      },
      collected: ({ taken }) => deal.take(table, taken),
    },
    view: (view, { seat }) => deal.same([view.hand, view.table, view.stock], [seat === null ? [] : hands[seat], table, stock.length]),
  };
}
