// Pick a Card: the shedding table, with nothing added.

import { sheddingTable } from "/web/kit/shedding/table.js";

/** @param {HTMLElement} root @param {Stage} stage @returns {Board} */
export function mount(root, stage) {
  const table = sheddingTable(stage);
  root.append(table.element);
  return { drawsSeats: true, update: table.update };
}
