// The decks of cards, each in the order that it has before it is shuffled: the twin of stakehall/rules/decks.py.

export class Deck {
  /** @param {string[]} cards */
  constructor(cards) {
    this.cards = cards;
  }

  /** @param {string[]} cards */
  inOrder(cards) {
    return cards.toSorted((one, other) => this.cards.indexOf(one) - this.cards.indexOf(other));
  }
}

/** @param {string[]} ranks @param {string} suits */
export const deckOf = (ranks, suits) => new Deck(ranks.flatMap((rank) => [...suits].map((suit) => rank + suit)));

export const FRENCH = deckOf([..."23456789tjqka"], "cdhs");
export const SPANISH = deckOf([..."1234567", "10", "11", "12"], "bceo");

/**
 * Takes cards off the front of `stock`, one at a time round the table. Returns each seat's.
 * @param {string[]} stock @param {number} seats @param {number} first @param {number} each
 */
export function dealRound(stock, seats, first, each) {
  const cards = stock.splice(0, seats * each);
  return Array.from({ length: seats }, (_, seat) => cards.filter((_, place) => (first + place) % seats === seat));
}
