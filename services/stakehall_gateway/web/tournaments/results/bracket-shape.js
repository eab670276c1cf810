// The shape of a knockout: the twin of stakehall/tournaments/bracket.py.

import { range } from "../../kit/dom.js";

/** For each round and table, the seeds (from 0) that could sit there. Tables that lead to the same next one stand side by side.
 * @param {number} players @param {number} seats */
export function bracketShape(players, seats) {
  // Each seed's table in every round, the last round first.
  const paths = range(players).map((seed) => [seed]);
  for (let tables = seats === 2 ? 2 ** Math.ceil(Math.log2(players)) : players; tables > 1; ) {
    tables = Math.ceil(tables / seats);
    for (const path of paths) {
      const step = path[0] % tables;
      path.unshift(Math.floor(path[0] / tables) % 2 ? tables - 1 - step : step);
    }
  }
  paths.sort((a, b) => a.map((table, depth) => table - b[depth]).find(Boolean) ?? 0);
  const rounds = paths[0].length - 1;
  return range(rounds).map((round) => {
    /** @type {Map<number, number[]>} */
    const seeds = new Map();
    for (const path of paths) seeds.set(path[rounds - 1 - round], [...(seeds.get(path[rounds - 1 - round]) ?? []), path[rounds]]);
    return [...seeds.values()].map((table) => table.sort((a, b) => a - b));
  });
}
