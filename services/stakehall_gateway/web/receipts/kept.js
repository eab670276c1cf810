// The receipts that this browser holds. They name nobody, so they outlive a rename or a logout.

import { saveBlob } from "../shell/save-file.js";
import { remembered } from "../shell/state.js";

/** Of matches, and again of hands, so that an evening in a room pushes out no match. */
export const MOST_KEPT = 1000;

/** @typedef {{match: string, hand?: number, note: string, key: string}} KeptReceipt */

const matches = remembered("match-receipts", /** @type {KeptReceipt[]} */ ([]));
const hands = remembered("hand-receipts", /** @type {KeptReceipt[]} */ ([]));

export const keptReceipts = () => [...matches.value, ...hands.value];

/** @param {string} match @param {number} [hand] */
export const keptReceipt = (match, hand) => (hand ? hands : matches).value.find((one) => one.match === match && one.hand === hand);

/** The first one stays, since it is the evidence against any other. @param {KeptReceipt} receipt */
export function keep(receipt) {
  const list = receipt.hand ? hands : matches;
  if (!keptReceipt(receipt.match, receipt.hand)) list.set([...list.value.slice(1 - MOST_KEPT), receipt]);
}

/** As one file for `audit --receipt`. It begins with the keys, for `--key`. @param {string} name @param {KeptReceipt[]} receipts */
export function saveReceipts(name, receipts) {
  const keys = [...new Set(receipts.map(({ key }) => `key ${key}\n`))].join("");
  saveBlob(name, new Blob([[keys, ...receipts.map(({ note }) => note)].join("\n")], { type: "text/plain;charset=utf-8" }));
}
