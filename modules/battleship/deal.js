// Checks Battleship's fleets, and what each shot found, against the seed: each seat's come from a stream of its own.

/** @import {Checks, Deal} from "/web/client/proof/draws.js" */

/** @typedef {string[][]} Fleet */

/** @param {Deal} deal @returns {Checks} */
export default function checkDeal(deal) {
  /** @param {number} seat */
  const lay = (seat) => layFleet(deal.rules, deal.version >= 2 ? deal.randomFor(seat) : deal.random);
  /** The fleets that each seat may have. A spectator cannot tell whose was shuffled, and so has several. */
  const possible = [[lay(0)], [lay(1)]];
  /** By the seat that was shot at. @type {{hits: string[], misses: string[]}[]} */
  const shots = [0, 1].map(() => ({ hits: [], misses: [] }));
  let moves = 0;
  /** @param {number} seat @param {(fleet: Fleet) => boolean} fits */
  const narrow = (seat, fits) => deal.require((possible[seat] = possible[seat].filter(fits)).length);
  /** @param {number} seat @param {Fleet} shown */
  const see = (seat, shown) => narrow(seat, (fleet) => fleet.join(" ") === shown.join(" "));
  /** @param {any} shot */
  function shoot({ type, seat, square, ship }) {
    shots[1 - seat][type === "missed" ? "misses" : "hits"].push(square);
    narrow(1 - seat, (fleet) => {
      const struck = fleet.find((each) => each.includes(square));
      const isSunk = struck?.every((each) => shots[1 - seat].hits.includes(each));
      return type === (isSunk ? "sunk" : struck ? "hit" : "missed") && (!isSunk || String(struck) === String(ship));
    });
  }
  return {
    events: {
      laid({ seat, ships }) {
        if (deal.step.events.length === 1 && deal.step.moves > moves) possible[seat] = [lay(seat)];
        see(seat, ships);
      },
      battle_began: ({ first }) => deal.same(first, deal.drawFirst()),
      missed: shoot,
      hit: shoot,
      sunk: shoot,
      revealed: ({ fleets }) => [0, 1].forEach((seat) => see(seat, fleets[seat])),
    },
    view(view, step) {
      const isHiddenShuffle = step.moves > moves && !step.events.length;
      moves = step.moves;
      for (const seat of [0, 1]) {
        if (isHiddenShuffle && seat !== step.seat) possible[seat] = [...(step.seat === null ? possible[seat] : []), lay(seat)];
        if (view.fleets[seat]) see(seat, view.fleets[seat]);
        deal.same([view.waters[seat].hits, view.waters[seat].misses], [shots[seat].hits, shots[seat].misses]);
      }
    },
  };
}

/** The twin of `lay_fleet`. @param {{size: number, fleet: number[]}} rules @param {Deal["random"]} random @returns {Fleet} */
function layFleet({ size, fleet }, random) {
  for (let attempt = 0; attempt < 1000; attempt++) {
    /** @type {number[][][]} */
    const ships = [];
    /** @param {number[]} square */
    const isFree = ([x, y]) => x < size && y < size && ships.flat().every(([a, b]) => Math.abs(a - x) > 1 || Math.abs(b - y) > 1);
    for (const length of fleet.toSorted((one, other) => other - one)) {
      const free = berths(size, length).filter((ship) => ship.every(isFree));
      if (!free.length) break;
      ships.push(random.choice(free));
    }
    if (ships.length === fleet.length) return ships.map((ship) => ship.map(([x, y]) => "abcdefghijkl"[x] + (y + 1)));
  }
  throw new RangeError("the fleet does not fit");
}

/** Every place for a ship, on the board or not: by its first square from a1, and across before upright. @param {number} size @param {number} length */
function berths(size, length) {
  const headings = length === 1 ? [0] : [0, 1];
  return Array.from({ length: Math.min(size, 12) ** 2 }, (_, cell) => [cell % size, Math.floor(cell / size)]).flatMap(([x, y]) =>
    headings.map((up) => Array.from({ length }, (_, n) => [x + n * (1 - up), y + n * up])),
  );
}
