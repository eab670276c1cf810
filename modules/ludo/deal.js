// Checks Ludo's rolls against the seed: each seat's come from a stream of its own.

/** @import {Checks, Deal} from "/web/client/proof/draws.js" */

/** @param {Deal} deal @returns {Checks} */
export default function checkDeal(deal) {
  let next = deal.drawFirst();
  /** @type {number[]} */
  let roll = [];
  return {
    events: {
      rolled(event) {
        const seat = deal.firstIn(next);
        roll = [seat, ...(deal.version >= 2 ? deal.randomFor(seat) : deal.random).dice(1)];
        deal.same([event.seat, event.die], roll);
        next = event.die === 6 ? seat : seat + 1;
      },
      moved: ({ steps }) => deal.same(steps, roll[1]),
    },
    view: (view) => view.roll && deal.same([view.roll.seat, view.roll.die], roll),
  };
}
