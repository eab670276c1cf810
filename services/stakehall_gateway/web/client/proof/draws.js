// Checks that what a viewer saw follows from a match's seed. A game's deal.js makes the draws itself, in the order
// that its rules fix, so nothing that the hall says about them is trusted.

import { FRENCH, SPANISH, dealRound } from "./decks.js";
import { sheddingChecks } from "./shedding.js";
import { RandomStream } from "./stream.js";

/** @import {GameEvent, Json, Step} from "../types.js" */

/**
 * What a deal.js returns. Each function throws if the thing that it is given does not follow from the draws.
 * @typedef {object} Checks
 * @property {Record<string, (event: GameEvent) => void>} events By the event's type.
 * @property {(view: any, step: Step) => void} view Called after each step's events, once there is a view.
 * @property {(seat: number) => void} [left] A seat has resigned, or lost on time.
 */

/** What a deal.js is given. */
export class Deal {
  french = FRENCH;
  spanish = SPANISH;
  dealRound = dealRound;
  /** The seats that have left. A deal.js adds those that its rules knock out. @type {Set<number>} */
  out = new Set();
  /** The time of the present step, outages left out. */
  now = 0;
  #seed;
  #first;
  /** @type {RandomStream[]} */
  #seatStreams = [];

  /** @param {Json} terms @param {Step[]} steps @param {Uint8Array} seed */
  constructor(terms, steps, seed) {
    this.#seed = seed;
    this.#first = terms.play?.first ?? null;
    this.rules = terms.rules;
    this.version = terms.rules_version ?? 1;
    /** How many the match began with. */
    this.seats = steps[0].players.length;
    /** The present one. */
    this.step = steps[0];
    this.random = new RandomStream(seed, "deal");
  }

  /** The twin of `Game.random_for`. @param {number} seat */
  randomFor(seat) {
    return (this.#seatStreams[seat] ??= new RandomStream(this.#seed, `seat ${seat}`));
  }

  /** The twin of `Game.draw_first`. */
  drawFirst(ahead = 0) {
    const drawn = this.random.below(this.seats);
    return this.#first === null ? drawn : (this.#first - ahead + this.seats) % this.seats;
  }

  get seatsIn() {
    return [...Array(this.seats).keys()].filter((seat) => !this.out.has(seat));
  }

  /** This seat if it is still in, or else the next that is. @param {number} seat */
  firstIn(seat) {
    return this.seatsIn.find((each) => each >= seat) ?? this.seatsIn[0];
  }

  /** @param {unknown} isSo */
  require(isSo) {
    if (!isSo) throw new Error("this does not follow from the seed");
  }

  /** Requires two numbers, strings or lists of them to be equal. @param {unknown} shown @param {unknown} drawn */
  same(shown, drawn) {
    this.require(JSON.stringify(shown) === JSON.stringify(drawn));
  }

  /** Requires each of `shown` to be face down (null), or else as it was drawn. @param {unknown[]} shown @param {unknown[]} drawn */
  sameOrHidden(shown, drawn) {
    this.same(
      shown,
      drawn.map((each, place) => (shown[place] === null ? null : each)),
    );
  }

  /** Takes cards out of a hand that must hold them. @param {string[]} hand @param {string[]} cards */
  take(hand, cards) {
    for (const card of cards) {
      this.require(hand.includes(card));
      hand.splice(hand.indexOf(card), 1);
    }
  }

  /** The checks of a game on the shared shedding rules. @param {{unlimited: boolean}} options */
  shedding(options) {
    return sheddingChecks(this, options);
  }
}

/**
 * The `version` of the first step that does not follow from the seed, or undefined if all do.
 * @param {(deal: Deal) => Checks} checkDeal The default export of the game's deal.js.
 * @param {{terms: Json, steps: Step[]}} download
 * @param {Uint8Array} seed With the players' entropy mixed in.
 */
export function stepNotDealt(checkDeal, { terms, steps }, seed) {
  let version = steps[0].version;
  try {
    const deal = new Deal(terms, steps, seed);
    const checks = checkDeal(deal);
    let lostMs = 0;
    let isDealt = !steps[0].events.some(({ type }) => type === "shuffle_opened");
    for (const step of steps) {
      version = step.version;
      for (const event of step.events) if (event.type === "resumed") lostMs += event.lost_ms;
      Object.assign(deal, { step, now: step.at - lostMs });
      for (const event of step.events) {
        if (event.type === "entropy_mixed") {
          deal.require(!isDealt);
          isDealt = true;
        } else if (event.type === "resigned" || event.type === "out_of_time") {
          deal.out.add(event.seat);
          checks.left?.(event.seat);
        } else if (Object.hasOwn(checks.events, event.type)) {
          deal.require(isDealt);
          checks.events[event.type](event);
        }
      }
      if (Object.keys(step.view).length) {
        deal.require(isDealt);
        checks.view(step.view, step);
      } else deal.require(!isDealt || step.state === "called_off");
    }
  } catch {
    return version; // a download is the hall's word, and may hold anything
  }
}
