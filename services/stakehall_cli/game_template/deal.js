// Lets the page prove that every die came from the seed. It repeats the draws of rules.py, in the same order.

/** @import {Checks, Deal} from "/web/client/proof/draws.js" */

/** @param {Deal} deal @returns {Checks} */
export default function checkDeal(deal) {
  /** @param {number} seat */
  const throwDie = (seat) => deal.randomFor(seat).between(1, 6);
  /** @type {number[]} */
  let faces = [];
  /** @type {Set<number>} */
  let yetToChoose = new Set();
  return {
    events: {
      round_began() {
        deal.require(yetToChoose.size === 0);
        faces = Array.from({ length: deal.seats }, (_, seat) => throwDie(seat));
        yetToChoose = new Set(deal.seatsIn);
      },
      chose({ seat, choice }) {
        deal.require(yetToChoose.delete(seat));
        if (choice === "throw") faces[seat] = throwDie(seat);
      },
      peeked: ({ seat, face }) => deal.same(face, faces[seat]),
      shown: (event) => deal.same(event.faces, faces),
    },
    view: (view) => deal.sameOrHidden(view.faces, faces),
  };
}
