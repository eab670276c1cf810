// What may have given a hall a choice of deals. An honest hall causes one now and then, all but `recommitted`.

/** @import {Store} from "./types.js" */
import { Shelf } from "./shelf.js";

const MOST_KEPT = 100;
/** These are common in honest play, so they are told once and not listed. */
const PASSING = ["left_out", "set_aside_after_reveal"];

/**
 * @typedef {object} Warning
 * @property {string} id
 * @property {"left_out" | "pledge_unused" | "recommitted" | "called_off_after_reveal" | "void_after_reveal" | "set_aside_after_reveal" | "lost_after_reveal"} kind
 * @property {string} match
 * @property {string} game
 * @property {(string | null)[]} [players] Those who were left out.
 * @property {boolean} [isDismissed]
 */

/** @param {Warning} warning */
export const isPassing = ({ kind }) => PASSING.includes(kind);

export class DealWarnings {
  #onWarning;
  /** @type {Shelf<Warning>} */
  #lasting;
  /** Apart, so that they push no other out. @type {Shelf<Warning>} */
  #passing;

  /** @param {Store} store @param {(warning: Warning) => void} onWarning Called once for each. */
  constructor(store, onWarning) {
    this.#onWarning = onWarning;
    this.#lasting = new Shelf(store, "warning", MOST_KEPT);
    this.#passing = new Shelf(store, "passing", MOST_KEPT);
  }

  /** @param {Warning["kind"]} kind @param {{match: string, game: string}} about
   * @param {unknown} [detail] Tells apart the warnings of one kind in one match. @param {Partial<Warning>} [facts] */
  add(kind, { match, game }, detail, facts) {
    const warning = { id: [kind, match, detail].join(" "), kind, match, game, ...facts };
    const shelf = isPassing(warning) ? this.#passing : this.#lasting;
    if (shelf.get(warning.id)) return;
    shelf.set(warning.id, warning);
    this.#onWarning(warning);
  }

  /** The lasting ones that have not been dismissed, the oldest first. @returns {Warning[]} */
  unread() {
    return this.#lasting.entries().flatMap(([, warning]) => (warning.isDismissed ? [] : [warning]));
  }

  /** @param {Warning} warning */
  dismiss(warning) {
    this.#lasting.set(warning.id, { ...warning, isDismissed: true });
  }
}
