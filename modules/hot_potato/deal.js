// Checks against the seed who was handed each bomb of Hot Potato, and how long its fuse was.

/** @import {Checks, Deal} from "/web/client/proof/draws.js" */

/** @param {Deal} deal @returns {Checks} */
export default function checkDeal(deal) {
  const { random, rules } = deal;
  let holder = -1;
  let headStartMs = 0;
  /** When the bomb is to explode, while one is burning. @type {number | null} */
  let explodesAt = null;
  return {
    events: {
      lit(event) {
        // The rules hear of a resignation during the shuffle only after the first bomb is lit.
        holder = holder < 0 ? random.below(deal.seats) : random.choice(deal.seatsIn);
        deal.same([event.holder, explodesAt], [holder, null]);
        explodesAt = deal.now + random.between(rules.min_fuse, rules.max_fuse);
        headStartMs = random.between(0, rules.max_head_start);
      },
      thrown({ seat, target }) {
        const isAutomatic = deal.step.events[0].type === "automatic"; // it may be made late, ahead of the blast
        deal.require(seat === holder && explodesAt !== null && (isAutomatic || deal.now < explodesAt));
        holder = target;
      },
      exploded({ seat }) {
        deal.require(seat === holder && explodesAt !== null && deal.now >= explodesAt);
        deal.out.add(seat);
        explodesAt = null;
      },
      carried_off() {
        deal.require(deal.out.has(holder));
        explodesAt = null;
      },
    },
    view({ holder: shown, ticking }) {
      deal.same(shown, holder);
      if (ticking) deal.same(ticking.gap_ms, Math.max(150, 1000 - Math.floor((ticking.burnt_ms + headStartMs) / 30)));
    },
  };
}
