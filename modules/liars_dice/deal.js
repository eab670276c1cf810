// Checks the cups of Liar's Dice against the seed: each seat's dice come from a stream of its own.

/** @import {Checks, Deal} from "/web/client/proof/draws.js" */

/** @param {Deal} deal @returns {Checks} */
export default function checkDeal(deal) {
  const opener = deal.drawFirst();
  const counts = Array(deal.seats).fill(deal.rules.dice);
  /** @type {number[][]} */
  let cups = [];
  // A round is thrown at the start, after a challenge, or because a seat has left.
  let throwsAllowed = 1;
  return {
    events: {
      shaken(event) {
        deal.require(throwsAllowed-- > 0 && (cups.length || event.opener === opener));
        for (const seat of deal.out) counts[seat] = event.counts[seat] && counts[seat];
        deal.same(event.counts, counts);
        cups = counts.map((count, seat) => (deal.version >= 2 ? deal.randomFor(seat) : deal.random).dice(count));
      },
      peeked: ({ seat, dice }) => deal.same(dice, cups[seat]),
      challenged(event) {
        deal.same(event.cups, cups);
        throwsAllowed = 1;
      },
      die_lost: ({ seat }) => counts[seat]--,
    },
    left: () => (throwsAllowed = cups.length ? 1 : throwsAllowed + 1),
    view: (view) => deal.sameOrHidden(view.cups, cups),
  };
}
