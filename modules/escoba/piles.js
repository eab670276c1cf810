// What each player has captured: a tally during the hand, and the score sheet after it.

import { spanishSign } from "/web/kit/cards/spanish.js";
import { drawing, h, s } from "/web/kit/dom.js";
import { seatsFromMine } from "/web/kit/seats.js";

/** @typedef {import("./view.js").Pile} Pile */

const LINE = { fill: "none", stroke: "currentColor", "stroke-width": 7, "stroke-linejoin": "round", "stroke-linecap": "round" };
const seven = (/** @type {string} */ fill) => s("text", { y: 18, "font-size": 52, class: "card-figure", fill }, "7");

/** What scores. @type {{cause: string, of: (pile: Pile) => number, sign: () => Child}[]} */
const COUNTS = [
  { cause: "most_cards", of: (pile) => pile.cards, sign: () => s("rect", { x: -19, y: -27, width: 38, height: 54, rx: 6, ...LINE }) },
  { cause: "most_coins", of: (pile) => pile.coins, sign: () => spanishSign("o", 0, 0) },
  { cause: "most_sevens", of: (pile) => pile.sevens, sign: () => [s("rect", { x: -23, y: -30, width: 46, height: 60, rx: 7, fill: "currentColor" }), seven("#23262f")] },
  { cause: "seven_of_coins", of: (pile) => Number(pile.seven_of_coins), sign: () => [s("circle", { r: 30, fill: "#e2b659" }), seven("#23262f")] },
  { cause: "escobas", of: (pile) => pile.escobas, sign: () => s("path", { d: "M26-28L2-2M-6-8l16 14-12 22-26-22z", ...LINE }) },
];

/** @param {Stage} stage @param {Pile} pile */
export function tally(stage, pile) {
  return COUNTS.filter(({ of }) => of(pile)).map(({ cause, of, sign }) => {
    const name = stage.t(`ui.${cause}`);
    return h("span", { title: name }, drawing("-32 -32 64 64", sign()), h("span", { class: "unseen" }, name), cause !== "seven_of_coins" && of(pile));
  });
}

/** @param {Stage} stage @param {Snapshot<import("./view.js").View>} snapshot */
export function scoreSheet(stage, snapshot) {
  const { view } = snapshot;
  const seats = seatsFromMine(snapshot);
  const rows = COUNTS.map(({ cause, of, sign }) => {
    const cells = seats.map((seat) => {
      const won = view.scored.find((one) => one.seat === seat && one.cause === cause);
      return h("td", {}, of(view.piles[seat]) || "–", won && [" ", h("b", {}, `+${won.points}`)]);
    });
    return h("tr", {}, h("th", { scope: "row" }, drawing("-32 -32 64 64", sign()), stage.t(`ui.${cause}`)), cells);
  });
  const head = h("tr", {}, h("th", { scope: "col" }, stage.t("ui.sheet", view)), seats.map((seat) => h("th", { scope: "col" }, stage.name(seat))));
  return h("table", {}, h("thead", {}, head), h("tbody", {}, rows));
}
