// Follows the sealed decks in a download, and holds each card against its place: the twin of stakehall/audit/sealed_decks.py.

import { hashOfSecret, hashOfText, isHex32 } from "./hashes.js";
import { mix } from "./mix.js";
import { RandomStream } from "./stream.js";

/** @import {GameEvent, Json, Step} from "../types.js" */
/** @import {CardsInView, Pack} from "./packs.js" */

const BOARD_SIZE = 5;

/** What was shown does not match what the hall committed to. Its message is a key under `fair.problem`. */
export class BrokenSeal extends Error {
  /** @param {string} key @param {Json} [facts] */
  constructor(key, facts = {}) {
    super(key);
    this.facts = facts;
  }
}

/** One hand's deck, as far as one viewer saw it. */
export class SeenDeck {
  number = 0;
  /** Each seat's places. @type {Map<number, number[]>} */
  hands = new Map();
  /** @type {number[]} */
  common = [];
  /** @type {(string | null)[]} */
  pledges = [];
  /** @type {(string | null)[]} */
  reveals = [];
  /** @type {(number | null)[]} */
  redealt = [];
  isVoid = false;
  /** The place of each card that has been proven. @type {Map<string, number>} */
  opened = new Map();
  /** @type {string[]} */
  commonOpened = [];

  /** @param {GameEvent} sealed @param {Step} step @param {Pack} pack */
  constructor({ commitment, leaves }, step, pack) {
    if (leaves.length !== pack.cards.length || !leaves.every(isHex32)) throw new BrokenSeal("wrong_seal");
    /** @type {string} */
    this.seal = commitment;
    /** @type {string[]} */
    this.leaves = leaves;
    this.pack = pack;
    this.viewer = step.seat;
    this.isViewerOut = step.seat !== null && (step.out ?? []).includes(step.seat);
  }

  get leftOut() {
    return this.pledges.flatMap((pledge, seat) => (pledge && !this.reveals[seat] ? [seat] : []));
  }

  get ownPledge() {
    return this.pledges[this.viewer ?? -1] ?? null;
  }

  get hasRevealed() {
    return Boolean(this.reveals[this.viewer ?? -1]);
  }

  get wasDealtIn() {
    return [...this.opened.keys()].some((card) => this.holds(this.viewer ?? -1, card));
  }

  /** @param {number} seat @param {string} card */
  holds(seat, card) {
    return (this.hands.get(seat) ?? []).includes(this.opened.get(card) ?? -1);
  }

  /** @param {string} label */
  publicStream(label) {
    return new RandomStream(mix(this.seal, this.reveals), label);
  }

  /** A hand of hold'em that nobody pledged for is dealt from the top. @param {GameEvent} begun */
  dealFromTop({ number, seats, button }) {
    if (hashOfText(this.leaves.join("")) !== this.seal || !seats.includes(button)) throw new BrokenSeal("wrong_seal");
    const count = seats.length;
    for (const [index, seat] of seats.entries()) {
      const first = (index - seats.indexOf(button) - 1 + count) % count;
      this.hands.set(seat, [first, first + count]);
    }
    this.common = Array.from({ length: BOARD_SIZE }, (_, n) => 2 * count + n);
    this.number = number;
  }

  /** @param {GameEvent} terms @param {Json} mixed */
  dealByShuffle({ deck, seats, redealt }, { pledges, reveals } = { pledges: [], reveals: [] }) {
    const isWellFormed =
      [deck, ...seats].every((number) => Number.isInteger(number) && number >= 0) &&
      [...pledges, ...reveals].every((each) => each === null || isHex32(each)) &&
      pledges.length === reveals.length;
    if (!isWellFormed || hashOfText([this.leaves.join(""), deck, seats.join(), pledges.join()].join("|")) !== this.seal) throw new BrokenSeal("wrong_seal");
    Object.assign(this, { number: deck, pledges, reveals, redealt: [...redealt] });
    if (this.reveals.some((reveal, seat) => reveal && hashOfSecret(reveal) !== pledges[seat])) throw new BrokenSeal("wrong_deck_reveal");
    const [order, size] = [this.publicStream("places").shuffled(this.leaves.keys()), this.pack.handSize];
    for (const seat of seats) this.hands.set(seat, order.slice(seat * size, (seat + 1) * size));
    this.common = order.slice((Math.max(...seats) + 1) * size);
  }

  /** Places come from the rules of the deal and never from the event, so no card can be swapped in.
   * @param {number | null} seat @param {string} card @param {string} salt */
  open(seat, card, salt) {
    const places = seat === null ? this.common.slice(this.commonOpened.length).slice(0, 1) : (this.hands.get(seat) ?? []);
    const leaf = hashOfText(`${salt}:${card}`);
    const found = places.filter((place) => this.leaves[place] === leaf);
    if (!this.pack.cards.includes(card) || !found.length) throw new BrokenSeal("wrong_card");
    if (found.length > 1 || (this.opened.get(card) ?? found[0]) !== found[0]) throw new BrokenSeal("card_twice");
    this.opened.set(card, found[0]);
    if (seat === null) this.commonOpened.push(card);
  }

  /** @param {CardsInView} shown */
  hasOpened({ number, hands, common }) {
    return (
      number === this.number &&
      common.every((card, n) => card === this.commonOpened[n]) &&
      hands.every(([seat, cards]) => new Set(cards).size === cards.length && cards.every((card) => this.holds(seat, card)))
    );
  }
}

/** Throws BrokenSeal. @param {Step[]} steps @param {Pack} pack @param {boolean} isFirstDrawn False if the table chose who starts. */
export function seenDecks(steps, pack, isFirstDrawn) {
  /** @type {SeenDeck[]} */
  const decks = [];
  for (const step of steps) {
    try {
      takeEvents(step, pack, decks);
      const shown = Object.keys(step.view).length ? pack.readView(step.view, step.seat) : null;
      if (shown) checkView(step, shown, decks[decks.length - 1], isFirstDrawn);
    } catch (error) {
      // Anything else is a missing field, or a card that comes before its seal.
      throw new BrokenSeal(error instanceof BrokenSeal ? error.message : "unopened_card", { step: step.version });
    }
  }
  return decks;
}

/** @param {Step} step @param {Pack} pack @param {SeenDeck[]} decks */
function takeEvents(step, pack, decks) {
  /** @type {Record<string, GameEvent>} */
  let sinceLastDeck = Object.create(null);
  for (const [index, event] of step.events.entries()) {
    const [last, following] = [decks[decks.length - 1], step.events[index + 1]];
    sinceLastDeck[event.type] = event;
    if (event.type === "deck_sealed") {
      const deck = new SeenDeck(event, step, pack);
      if (following?.type === "deck_shuffled") deck.dealByShuffle(following, sinceLastDeck.entropy_mixed);
      else deck.dealFromTop(sinceLastDeck.hand_begun);
      if (last && !(deck.number > last.number)) throw new BrokenSeal("wrong_seal");
      decks.push(deck);
      sinceLastDeck = Object.create(null);
    } else if (event.type === "hand_voided") last.isVoid = true;
    else if ("salts" in event) {
      if (event.cards.length !== event.salts.length) throw new BrokenSeal("wrong_card");
      for (const [n, card] of event.cards.entries()) last.open(event.seat ?? null, card, event.salts[n]);
    } else if ("cards" in event || "card" in event) checkMention(event, last);
  }
}

/** An event with no salts may name only cards that have been opened. @param {GameEvent} event @param {SeenDeck} deck */
function checkMention({ seat = null, card, cards = [card] }, deck) {
  const isOpened = (/** @type {string} */ each) => (seat === null ? deck.opened.has(each) : deck.holds(seat, each));
  if (!cards.every(isOpened)) throw new BrokenSeal("unopened_card");
}

/** Seals are opened in the events, but what a player looks at is the view.
 * @param {Step} step @param {CardsInView} shown @param {SeenDeck} deck @param {boolean} isFirstDrawn */
function checkView({ shuffle: told }, shown, deck, isFirstDrawn) {
  if (!deck.hasOpened(shown)) throw new BrokenSeal("unopened_card");
  if (!deck.pledges.length) return;
  if (told?.seal === deck.seal && JSON.stringify([told.pledges, told.left_out]) !== JSON.stringify([deck.pledges, deck.leftOut])) {
    throw new BrokenSeal("wrong_deck_pledges");
  }
  if (isFirstDrawn && deck.number === 1 && shown.first !== undefined && shown.first !== deck.publicStream("first").below(deck.hands.size)) {
    throw new BrokenSeal("wrong_first_seat");
  }
}
