// The middle of the table: the pile to draw from, the card in play with its colour, and the way that play goes round.

import { t } from "../../shell/texts.js";
import { eventOf } from "../card-table.js";
import { card, flip, stock } from "../cards.js";
import { COLOURS, colourSign } from "../cards/colours.js";
import { drawing, h, put, s, set } from "../dom.js";
import { animate, flyFrom, pop } from "../motion.js";

const CLOCKWISE = "M6 24A18 18 0 0 1 39 14M40 5v10H30M42 24A18 18 0 0 1 9 34M8 43V33h10";

/** A colour's shape and its name. @param {string} colour */
export function colourName(colour) {
  return [set(drawing("-12 -12 24 24", colourSign(colour, 0, 0, 1)), { class: "colour-sign" }), t(`kit.colours.${colour}`)];
}

/** @param {() => unknown} onDraw */
export function piles(onDraw) {
  const pile = h("button", { type: "button", class: "draw-pile", onclick: () => pile.ariaDisabled !== "true" && onDraw() });
  const discards = h("div", { class: "discards", role: "group", "aria-label": t("cards.top") });
  const [colour, penalty] = [h("b", { class: "colour-in-play" }), h("b", { class: "penalty" })];
  const arrows = set(drawing("0 0 48 48", s("path", { d: CLOCKWISE })), { class: "direction" });
  const state = h("div", { class: "in-play", role: "group", "aria-label": t("cards.in_play") }, arrows, colour);

  return {
    element: h("div", { class: "piles" }, pile, discards, state),
    stock: pile,
    /**
     * @param {import("./table.js").View} view @param {boolean} canDraw @param {GameEvent[]} events
     * @param {DOMRect} [origin] Of the cards that have just been played.
     */
    show(view, canDraw, events, origin) {
      const covered = origin && [...discards.querySelectorAll(".card")].at(-1);
      const cards = (view.last?.cards ?? [view.top]).map((code, place, all) => set(card(COLOURS, code), { vars: { fan: place - (all.length - 1) / 2 } }));
      covered?.classList.add("covered");
      covered?.setAttribute("aria-hidden", "true");
      put(set(discards, { "data-colour": view.colour }), covered, cards, put(penalty, view.penalty ? `+${view.penalty}` : null));
      put(set(pile, { "aria-disabled": !canDraw }), h("span", { class: "unseen" }, t("cards.draw_pile")), stock(COLOURS, view.pile ?? undefined));
      put(colour, view.colour ? colourName(view.colour) : t("cards.no_colour"));
      colour.hidden = !view.colour && view.hands !== null;
      set(arrows, { "data-reversed": view.direction < 0 });
      if (eventOf(events, "named")) pop(colour, { delay: 200 });
      if (eventOf(events, "threatened")) pop(penalty, { delay: 200 });
      if (eventOf(events, "reversed")) animate(arrows, { rotate: ["0turn", `${view.direction}turn`] }, { duration: 700 });
      if (eventOf(events, "turned_up")) return flip(cards[0]);
      return Promise.all(cards.map((one, place) => origin && flyFrom(one, origin, { duration: 320, delay: place * 90 })));
    },
  };
}
