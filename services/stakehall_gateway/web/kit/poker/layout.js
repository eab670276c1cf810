// Where seats go. The table is drawn in units, wide or tall (poker.css picks), and seats share its rim evenly.

/**
 * The line that plates are centred on: a rectangle with round corners.
 * @typedef {{middle: number, top: number, bottom: number, halfWidth: number, radius: number}} Rim
 * @typedef {{x: number, y: number, inX: number, inY: number}} Point `inX` and `inY` point at the felt.
 */

/** @type {Rim} */
const WIDE = { middle: 390, top: 82, bottom: 484, halfWidth: 316, radius: 190 };
/** @type {Rim} */
const TALL = { middle: 180, top: 78, bottom: 452, halfWidth: 137, radius: 72 };
/** With more players than this, there is no room for a chair between every two. */
const MOST_WITH_GAPS = 4;

/** @param {Rim} rim @param {number} share Of the way round, clockwise from the bottom. @returns {Point} */
function pointOn(rim, share) {
  const { middle, top, bottom, halfWidth, radius } = rim;
  if (share > 0.5) {
    const twin = pointOn(rim, 1 - share);
    return { ...twin, x: 2 * middle - twin.x, inX: -twin.inX };
  }
  const [flat, bend, side] = [halfWidth - radius, (Math.PI * radius) / 2, bottom - top - 2 * radius];
  let left = share * 4 * (flat + bend + side / 2);
  const [out, lower, up, upper, back] = [flat, bend, side, bend, flat].map((length) => {
    const gone = Math.min(left, length);
    left -= gone;
    return gone;
  });
  const angle = (lower + upper) / radius;
  const [inX, inY] = [Math.sin(angle), -Math.cos(angle)];
  return { x: middle - out + back - radius * inX, y: bottom - radius - up - radius * inY, inX, inY };
}

/** Just clear of the plate and the cards above it, towards the middle. @param {Point} point @param {boolean} isNear */
function wideSpot({ x, y, inX, inY }, isNear) {
  const clear = inY > 0 ? 52 : isNear ? 108 : 92;
  const reach = Math.min(116 / Math.abs(inX), clear / Math.abs(inY));
  return [x + inX * reach, y + inY * reach];
}

/** The board fills the width between the side seats, so chips go above or below. @param {Point} point @param {boolean} isNear */
function tallSpot({ x, y, inX }, isNear) {
  if (isNear) return [x, y - 88];
  return y > 390 ? [x + inX * 26, y - 68] : [x + inX * 6, y + 39];
}

/** The CSS variables that put a seat, and the spot for its chips, on both tables. @param {number} share */
export function placeAt(share) {
  const [wide, tall] = [pointOn(WIDE, share), pointOn(TALL, share)];
  const [[wideSpotX, wideSpotY], [tallSpotX, tallSpotY]] = [wideSpot(wide, !share), tallSpot(tall, !share)];
  return {
    plate: { "wide-x": wide.x, "wide-y": wide.y, "tall-x": tall.x, "tall-y": tall.y },
    spot: { "wide-x": wideSpotX, "wide-y": wideSpotY, "tall-x": tallSpotX, "tall-y": tallSpotY },
  };
}

/**
 * How far round each seat is drawn. Of the free seats, only as many are drawn as fit between the players.
 * @param {number[]} taken Lowest first. @param {number[]} free @param {number | null} mine
 * @returns {Map<number, number>}
 */
export function shareOut(taken, free, mine) {
  const hasGaps = taken.length >= 2 && taken.length <= MOST_WITH_GAPS;
  const chairs = hasGaps ? [] : taken.length < 2 ? free : free.slice(0, 1);
  const ring = [...taken, ...chairs].sort((a, b) => a - b);
  const first = Math.max(0, ring.indexOf(mine ?? taken[0]));
  const shareOf = (/** @type {number} */ place) => ((place - first + ring.length) % ring.length) / ring.length;
  const shares = new Map(ring.map((seat, place) => [seat, shareOf(place)]));
  if (!hasGaps) return shares;
  const byGap = new Map(free.toReversed().map((seat) => [(taken.findLastIndex((one) => one < seat) + taken.length) % taken.length, seat]));
  for (const [gap, seat] of byGap) shares.set(seat, shareOf(gap + 0.5));
  return shares;
}
