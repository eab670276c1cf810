// Checks Pick a Card's cards against the seed.

/** @import {Checks, Deal} from "/web/client/proof/draws.js" */

/** @param {Deal} deal @returns {Checks} */
export default function checkDeal(deal) {
  return deal.shedding({ unlimited: false });
}
