// A long list begins short, so that what lies under it stays within reach.

import { put } from "../../kit/dom.js";
import { button } from "../../shell/controls.js";
import { t } from "../../shell/texts.js";

/** @param {number} most @param {() => unknown} redraw */
export function shortener(most, redraw) {
  let isWhole = false;
  const element = button(null, () => ((isWhole = true), redraw()), { hidden: true });
  return {
    element,
    /** The first items, and the reader's own. @template T @param {T[]} items @param {(item: T) => boolean} isMine */
    cut(items, isMine) {
      const shown = items.filter((item, index) => isWhole || index < most || isMine(item));
      element.hidden = shown.length === items.length;
      put(element, t("tournament.show_all", { count: items.length }));
      return shown;
    },
  };
}
