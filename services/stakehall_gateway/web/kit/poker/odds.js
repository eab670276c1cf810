// Ranking hold'em hands, and sampling one's share against random ones.

/** @typedef {{hole: string[], board: string[], rivals: number, samples: number}} Question */

const RANKS = "23456789TJQKA";
const [HIGH_CARD, PAIR, TWO_PAIR, TRIPS, STRAIGHT, FLUSH, FULL_HOUSE, QUADS, STRAIGHT_FLUSH] = [0, 1, 2, 3, 4, 5, 6, 7, 8];

const CARDS = [...RANKS].flatMap((rank) => [..."cdhs"].map((suit) => rank + suit));

/** @param {number} kind @param {number[]} ranks Those that break a tie, in order. */
function pack(kind, ranks) {
  return [0, 1, 2, 3, 4].reduce((sum, place) => sum * 16 + (ranks[place] ?? 0), kind);
}

/** The top card of the best straight, if there is one. @param {number[]} ranks Highest first. */
function straightIn(ranks) {
  const distinct = [...new Set(ranks[0] === 14 ? [...ranks, 1] : ranks)];
  return distinct.find((rank, place) => distinct[place + 4] === rank - 4);
}

/** Of the best five of seven cards: the higher number wins. @param {string[]} cards */
export function strength(cards) {
  const ranksOf = (/** @type {string[]} */ some) => some.map(([rank]) => RANKS.indexOf(rank) + 2).sort((a, b) => b - a);
  const suited = [..."cdhs"].map((suit) => cards.filter((card) => card[1] === suit)).find((some) => some.length >= 5);
  if (suited) {
    // Seven cards that hold a flush have no room for a full house or four of a kind.
    const top = straightIn(ranksOf(suited));
    return top ? pack(STRAIGHT_FLUSH, [top]) : pack(FLUSH, ranksOf(suited));
  }
  const ranks = ranksOf(cards);
  const count = (/** @type {number} */ rank) => ranks.lastIndexOf(rank) - ranks.indexOf(rank) + 1;
  const [first, second] = [...new Set(ranks)].sort((a, b) => count(b) - count(a));
  const kickers = ranks.filter((rank) => rank !== first);
  const top = straightIn(ranks);
  if (count(first) === 4) return pack(QUADS, [first, kickers[0]]);
  if (count(first) === 3 && count(second) >= 2) return pack(FULL_HOUSE, [first, second]);
  if (top) return pack(STRAIGHT, [top]);
  if (count(first) === 3) return pack(TRIPS, [first, ...kickers.slice(0, 2)]);
  if (count(second) === 2) return pack(TWO_PAIR, [first, second, kickers.filter((rank) => rank !== second)[0]]);
  return count(first) === 2 ? pack(PAIR, [first, ...kickers.slice(0, 3)]) : pack(HIGH_CARD, ranks);
}

/** From 0 to 1. A tie between k hands counts 1/k. @param {Question} question */
export function expectedShare({ hole, board, rivals, samples }) {
  const unseen = CARDS.filter((card) => !hole.includes(card) && !board.includes(card));
  let total = 0;
  for (let sample = 0; sample < samples; sample++) {
    let drawn = 0;
    const draw = () => {
      const place = drawn + Math.floor(Math.random() * (unseen.length - drawn));
      [unseen[drawn], unseen[place]] = [unseen[place], unseen[drawn]];
      return unseen[drawn++];
    };
    const shared = [...board, ...Array.from({ length: 5 - board.length }, draw)];
    const mine = strength([...hole, ...shared]);
    const theirs = Array.from({ length: rivals }, () => strength([draw(), draw(), ...shared]));
    if (mine >= Math.max(...theirs)) total += 1 / (1 + theirs.filter((other) => other === mine).length);
  }
  return total / samples;
}
