// What a download of a game with sealed decks proves: the twin of stakehall/audit/seals.py.

import { BrokenSeal, seenDecks } from "./sealed-decks.js";

/** @import {Json, Step} from "../types.js" */
/** @import {Pack} from "./packs.js" */
/** @import {SeenDeck} from "./sealed-decks.js" */

/** A commitment and a pledge for each deck. They are paired by position, oldest first.
 * @typedef {{commitments: string[], pledges: string[]}} KeptDecks */

/** @param {Step[]} steps */
export const isSealed = (steps) => steps.some(({ shuffle, events }) => shuffle?.seal || events.some(({ type }) => type === "deck_sealed"));

/** @param {{terms: Json, steps: Step[]}} download @param {KeptDecks} kept @param {Pack} pack
 * @returns {{hands: number, cards: number, problems: ({key: string} & Json)[], why: string | null, warnings: string[]}} */
export function checkSeals({ terms, steps }, kept, pack) {
  try {
    const decks = seenDecks(steps, pack, (terms.play?.first ?? null) === null);
    return { problems: [], ...judged(decks, holdAgainstKept(steps[steps.length - 1], decks, kept)) };
  } catch (error) {
    if (!(error instanceof BrokenSeal)) throw error;
    return { hands: 0, cards: 0, problems: [{ key: error.message, ...error.facts }], why: null, warnings: [] };
  }
}

/** @param {SeenDeck[]} decks @param {{seals: Set<string>, hasLostADeck: boolean}} kept */
function judged(decks, { seals, hasLostADeck }) {
  const cards = decks.reduce((sum, { opened }) => sum + opened.size, 0);
  const [own, revealed] = [decks.filter((deck) => deck.wasDealtIn), decks.filter((deck) => deck.hasRevealed)];
  const wasPassedOver = revealed.some((deck) => !deck.wasDealtIn && !deck.isViewerOut);
  const warnings = {
    void_after_reveal: revealed.some((deck) => deck.isVoid),
    set_aside_after_reveal: hasLostADeck || wasPassedOver || decks.some((deck) => deck.redealt.includes(deck.viewer)),
  };
  const reasons = {
    not_dealt: !decks.length,
    no_cards: !cards,
    left_out: decks.some((deck) => deck.leftOut.length),
    no_pledge: !own.length || !own.every((deck) => deck.ownPledge),
    not_kept: own.some((deck) => !seals.has(deck.seal)),
  };
  const applying = (/** @type {Record<string, boolean>} */ flags) => Object.keys(flags).filter((key) => flags[key]);
  return { hands: decks.length, cards, why: applying(reasons)[0] ?? null, warnings: applying(warnings) };
}

/** Finds the seals that were kept with their pledges, and whether a kept deck went undealt.
 * @param {Step} last @param {SeenDeck[]} decks @param {KeptDecks} kept */
function holdAgainstKept(last, decks, { commitments, pledges }) {
  const dealt = new Map(decks.map((deck) => [deck.seal, deck]));
  const pairs = Array.from({ length: Math.max(commitments.length, pledges.length) }, (_, n) => [commitments[n], pledges[n]]);
  if (pairs.length && last.shuffle && decks.every(({ number }) => number < (last.shuffle?.deck ?? 0))) {
    // The match stopped between a seal and its deal. Only the latest that was kept can be that one.
    const [commitment, pledge] = pairs[pairs.length - 1];
    const isUnspent = last.shuffle.pledges.includes(pledge) && decks.every((deck) => deck.ownPledge !== pledge);
    if ((!commitment || commitment === last.shuffle.seal) && (!pledge || isUnspent)) pairs.pop();
  }
  /** @type {Set<string>} */
  const seals = new Set();
  const lost = [];
  for (const [commitment, pledge] of pairs) {
    const deck = dealt.get(commitment);
    if (!commitment) {
      if (decks.every((each) => each.ownPledge !== pledge)) throw new BrokenSeal("deck_pledge_not_kept");
    } else if (!deck) {
      if (pledge || commitment !== last.commitment) lost.push(pledge);
    } else if (pledge && pledge === deck.ownPledge) seals.add(commitment);
    else if (pledge && deck.wasDealtIn) throw new BrokenSeal("deck_pledge_not_kept");
    else if (pledge) lost.push(pledge);
  }
  const unkept = decks.filter((deck) => deck.wasDealtIn && !seals.has(deck.seal));
  // A deck that was kept and not dealt is no fault if the hall says so, or dealt no other in its place.
  for (const pledge of lost) {
    if (!pledge || unkept.some((deck) => deck.ownPledge === pledge || !deck.redealt.includes(deck.viewer))) throw new BrokenSeal("deck_not_kept");
  }
  return { seals, hasLostADeck: lost.length > 0 };
}
