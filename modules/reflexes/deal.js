// Checks against the seed how long each round of Reflexes stayed dark.

/** @import {Checks, Deal} from "/web/client/proof/draws.js" */

/** @param {Deal} deal @returns {Checks} */
export default function checkDeal(deal) {
  /** When the targets are to light, while it is dark. @type {number | null} */
  let lightsAt = null;
  /** @param {boolean} isDue */
  function endDarkness(isDue) {
    deal.require(lightsAt !== null && deal.now >= lightsAt === isDue);
    lightsAt = null;
  }
  return {
    events: {
      darkened() {
        deal.same(lightsAt, null);
        lightsAt = deal.now + deal.random.between(deal.rules.min_wait, deal.rules.max_wait);
      },
      lit: () => endDarkness(true),
      false_start: () => endDarkness(false),
    },
    view: (view) => deal.same(view.phase === "dark", lightsAt !== null),
  };
}
