// Checks Generala's throws against the seed: each seat's come from a stream of its own.

/** @import {Checks, Deal} from "/web/client/proof/draws.js" */

/** @param {Deal} deal @returns {Checks} */
export default function checkDeal(deal) {
  let turn = deal.drawFirst();
  let throws = 0;
  /** @type {string[]} */
  let dice = [];
  /** @type {number[]} */
  let kept = [];
  /** What the last turn left on the table. @type {string[]} */
  let left = [];
  /** @param {number} seat */
  function endTurn(seat) {
    if (seat === turn) [turn, throws, left, dice] = [deal.firstIn(seat + 1), 0, dice, []];
  }
  return {
    events: {
      kept(event) {
        deal.take(dice, (kept = event.dice).map(String));
      },
      thrown(event) {
        const thrown = (deal.version >= 2 ? deal.randomFor(turn) : deal.random).dice(5 - kept.length);
        deal.same([event.seat, event.dice, ++throws <= 3], [turn, thrown, true]);
        [dice, kept] = [[...kept, ...thrown].map(String), []];
      },
      scored: ({ seat }) => endTurn(seat),
    },
    left: endTurn,
    view: (view, step) => deal.same(view.dice.map(String), step.result && view.dice.length && !throws ? left : dice),
  };
}
