// Checks Memory's tiles against the seed.

/** @import {Checks, Deal} from "/web/client/proof/draws.js" */

/** @param {Deal} deal @returns {Checks} */
export default function checkDeal(deal) {
  const { rows, columns } = deal.rules;
  const faces = deal.random.shuffled(Array.from({ length: rows * columns }, (_, cell) => cell >> 1));
  const first = deal.drawFirst();
  /** @param {string} square */
  const faceOf = (square) => faces[(Number(square.slice(1)) - 1) * columns + square.charCodeAt(0) - "a".charCodeAt(0)];
  return {
    events: { flipped: ({ square, face }) => deal.same(face, faceOf(square)) },
    view(view) {
      deal.same(view.first, first);
      deal.sameOrHidden(view.faces, faces);
    },
  };
}
