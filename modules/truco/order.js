// A ladder of the cards, strongest first, with the viewer's own marked.

import { SPANISH, spanishSign } from "/web/kit/cards/spanish.js";
import { drawing, h, put } from "/web/kit/dom.js";

/** @param {Stage} stage */
export function orderPanel(stage) {
  const list = h("ol");

  /** @param {string[]} equals @param {string[]} hand */
  function rung(equals, hand) {
    const isHeld = equals.some((card) => hand.includes(card));
    const signs = equals.map((card) => drawing("-32 -46 64 92", spanishSign(card.slice(-1), 0, 0)));
    const words = [...equals.map(SPANISH.name), ...(isHeld ? [stage.t("ui.held")] : [])].join(", ");
    return h("li", { "data-held": isHeld }, h("b", { "aria-hidden": true }, equals[0].slice(0, -1)), signs, h("span", { class: "unseen" }, words));
  }

  return {
    element: h("section", { class: "panel card-order" }, h("div", {}, h("h2", { class: "eyebrow" }, stage.t("ui.order")), h("small", {}, stage.t("ui.strongest"))), list),
    /** @param {string[][]} ranking @param {string[]} hand */
    show: (ranking, hand) => put(list, ranking.map((equals) => rung(equals, hand))),
  };
}
