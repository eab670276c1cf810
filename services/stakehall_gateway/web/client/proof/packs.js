// What a checker must know of the bundled games that seal their decks. Any other exports a `pack` from its deal.js.

import { SPANISH, deckOf } from "./decks.js";

/** @import {Json} from "../types.js" */

/** The cards that one view shows: `hands` by the seat that they were dealt to, and `common` in the order of dealing.
 * @typedef {{number: number, hands: [seat: number, cards: string[]][], common: string[], first?: number}} CardsInView */
/** @typedef {{cards: string[], handSize: number, readView: (view: Json, seat: number | null) => CardsInView | null}} Pack */

/** @type {Pack} */
const HOLDEM = {
  cards: deckOf([..."23456789TJQKA"], "cdhs").cards,
  handSize: 2,
  readView({ hand, seats }) {
    if (!hand) return null;
    const hands = hand.players.map((/** @type {Json} */ { seat, cards }) => [seat, cards ?? []]);
    // Only a room has `seats`. Its button follows its last hand.
    return { number: hand.number, hands, common: [...hand.board, ...hand.rabbit], first: seats ? undefined : hand.positions.button };
  },
};

/** @type {Pack} */
const TRUCO = {
  cards: SPANISH.cards,
  handSize: 3,
  readView({ number, hand, tricks, mano }, viewer) {
    /** @type {Map<number, string[]>} */
    const hands = new Map(viewer === null ? [] : [[viewer, hand]]);
    for (const { seat, card } of tricks.flat()) hands.set(seat, [...(hands.get(seat) ?? []), card]);
    return { number, hands: [...hands], common: [], first: mano };
  },
};

/** By game. @type {Map<string, Pack>} */
export const PACKS = new Map(Object.entries({ poker: HOLDEM, poker_room: HOLDEM, truco: TRUCO }));
