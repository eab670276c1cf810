// Places on one screen that another part of the page fills. A filler exports `mount(root, context)`.

import { h } from "../kit/dom.js";
import { showRefusal } from "./toasts.js";

/** @typedef {() => Promise<{mount: (root: HTMLElement, context: any) => unknown}>} Filler */

/** Every context has a `signal`, aborted when the place goes; the comments name what else it has.
 * @satisfies {Record<string, Filler[]>} */
const PLACES = {
  // Above the games.
  frontTop: [() => import("../tournaments/glance.js")],
  // Beside a live match: `game`, and `snapshot`, a State.
  matchSide: [() => import("../push/offer.js"), () => import("../match/chat-panel.js")],
  // Among the result's buttons: `game`, and the last `snapshot`.
  matchResult: [() => import("../match/keep-history.js")],
};

/** @param {keyof typeof PLACES} place @param {HTMLElement} parent @param {{signal: AbortSignal} & Json} context */
export function fillPlace(place, parent, context) {
  for (const load of /** @type {Filler[]} */ (PLACES[place])) {
    const root = parent.appendChild(h("div", { class: "place" }));
    load()
      .then(({ mount }) => context.signal.aborted || mount(root, context))
      .catch(showRefusal);
  }
  return parent;
}
