// Checks Dice Duel's throws against the seed.

/** @import {Checks, Deal} from "/web/client/proof/draws.js" */

/** @param {Deal} deal @returns {Checks} */
export default function checkDeal(deal) {
  let first = deal.drawFirst();
  /** @type {(number[] | null)[]} */
  let throws = [null, null];
  return {
    events: {
      round_began(event) {
        deal.same([event.first, !throws[0]], [first, !throws[1]]);
        throws = [null, null];
      },
      thrown({ seat, dice }) {
        deal.same([seat, throws[seat]], [throws[first] ? 1 - first : first, null]);
        deal.same(dice, (throws[seat] = deal.random.dice(2)));
      },
      round_won: () => (first = 1 - first),
    },
    view(view) {
      deal.same(
        view.throws.map((/** @type {{dice: number[]} | null} */ own) => own && own.dice),
        throws,
      );
    },
  };
}
