// Lists that the lobby's frames keep up to date.

import { arrange } from "../kit/dom.js";

/** The list with an item in its old place, or first if it is new, or left out.
 * @template T @param {T[]} items @param {T} item @param {(item: T) => unknown} keyOf @param {boolean} belongs */
export function placed(items, item, keyOf, belongs) {
  const place = items.findIndex((each) => keyOf(each) === keyOf(item));
  if (place < 0) return belongs ? [item, ...items] : items;
  return belongs ? items.with(place, item) : items.toSpliced(place, 1);
}

/** @typedef {[facts: unknown, draw: () => HTMLElement]} Row */

/** Gives a function that fills a list. A row whose facts are unchanged stays, so news never takes a click or the focus.
 * @param {HTMLElement} list */
export function steadyRows(list) {
  /** @type {Map<string, HTMLElement>} */
  let drawn = new Map();
  return (/** @type {Row[]} */ rows) => {
    drawn = new Map(rows.map(([facts, draw]) => [JSON.stringify(facts), drawn.get(JSON.stringify(facts)) ?? draw()]));
    arrange(list, [...drawn.values()]);
  };
}
