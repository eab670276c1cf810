// Poker's sealed decks: the twin of stakehall/holdem/seal.py.

/** @import {GameEvent, Json, Step} from "../types.js" */
import { hashOfText } from "./hashes.js";

const DECK_SIZE = 52;
const BOARD_SIZE = 5;
const CARD = /^[2-9TJQKA][cdhs]$/;
const HASH = /^[0-9a-f]{64}$/;
const OPENINGS = ["hole_dealt", "hole_shown", "board_dealt", "rabbit_shown"];

/** @typedef {{number: number, seats: number[], button: number, leaves: string[], dealt: number, opened: Map<string, number>}} Hand */

/** Counts the cards that were in their sealed places, up to the first hand with a fault.
 * @param {GameEvent[]} events @returns {{cards: number, brokenHand?: number}} */
export function checkSeals(events) {
  /** @type {Hand[]} */
  const hands = [];
  for (const event of events) {
    const hand = hands.at(-1);
    if (event.type === "hand_begun") {
      const { number, seats, button } = event;
      hands.push({ number, seats, button: seats.indexOf(button), leaves: [], dealt: 0, opened: new Map() });
    } else if (event.type === "deck_sealed" || OPENINGS.includes(event.type)) {
      const isSound = hand && hand.button >= 0 && (event.type === "deck_sealed" ? seal(hand, event) : open(hand, event));
      if (!isSound) return { cards: 0, brokenHand: hand?.number ?? 0 };
    }
  }
  return { cards: hands.reduce((sum, hand) => sum + hand.opened.size, 0) };
}

/** Seals are opened in the events, but what a player looks at is the view.
 * @param {Step[]} steps @returns {number | undefined} */
export function handWithUnopenedCard(steps) {
  /** @type {Map<number, string>} */
  const holes = new Map();
  /** @type {string[]} */
  let board = [];
  for (const { events, view } of steps) {
    for (const { type, seat, cards } of events) {
      if (type === "hand_begun") {
        holes.clear();
        board = [];
      } else if (type === "hole_dealt" || type === "hole_shown") holes.set(seat, String(cards));
      else if (OPENINGS.includes(type)) board.push(...cards);
    }
    const { hand } = view;
    if (!hand) continue;
    const isOpened = (/** @type {Json} */ { seat, cards }) => !cards || String(cards) === holes.get(seat);
    const isBoardOpened = [...hand.board, ...hand.rabbit].every((card, place) => card === board[place]);
    if (!isBoardOpened || !hand.players.every(isOpened)) return hand.number;
  }
  return undefined;
}

/** @param {Hand} hand @param {Json} event */
function seal(hand, { leaves, commitment }) {
  if (hand.leaves.length || leaves?.length !== DECK_SIZE) return false;
  hand.leaves = leaves;
  return hand.leaves.every((leaf) => HASH.test(leaf)) && hashOfText(hand.leaves.join("")) === commitment;
}

/** @param {Hand} hand @param {GameEvent} event */
function open(hand, event) {
  const { cards, salts } = event;
  const places = placesOf(hand, event);
  if (places.length !== cards?.length || places.length !== salts?.length) return false;
  return places.every((place, n) => {
    if (!hand.opened.has(cards[n])) hand.opened.set(cards[n], place);
    return CARD.test(cards[n]) && hand.opened.get(cards[n]) === place && hashOfText(`${salts[n]}:${cards[n]}`) === hand.leaves[place];
  });
}

/** From the rules of the deal and never from the event, so no card can be swapped in.
 * @param {Hand} hand @param {GameEvent} event */
function placesOf(hand, { type, seat, cards }) {
  const count = hand.seats.length;
  if (type.startsWith("hole")) {
    const first = (hand.seats.indexOf(seat) - hand.button - 1 + count) % count;
    return hand.seats.includes(seat) ? [first, first + count] : [];
  }
  const places = [...Array(BOARD_SIZE).keys()].slice(hand.dealt).slice(0, cards?.length);
  hand.dealt += places.length;
  return places.map((place) => place + 2 * count);
}
