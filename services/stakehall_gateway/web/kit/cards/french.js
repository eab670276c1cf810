// French cards, such as `td` and `as`. A large index keeps them legible when small or fanned.

import { t } from "../../shell/texts.js";
import { s } from "../dom.js";

/** Each is 20 across, round the origin. @type {Record<string, string>} */
const SUITS = {
  c: "M0-10a4.700 4.700 0 0 1 3.700 7.600A4.700 4.700 0 1 1 1.200 4L3 10h-6l1.800-6a4.700 4.700 0 1 1-2.500-6.400A4.700 4.700 0 0 1 0-10z",
  d: "M0-10.500Q3.500-4.500 8.300 0 3.500 4.500 0 10.500-3.500 4.500-8.300 0-3.500-4.500 0-10.500z",
  h: "M0 10C-3 5-9.600 1-9.600-4.200A4.900 4.900 0 0 1 0-5.400a4.900 4.900 0 0 1 9.600 1.200C9.600 1 3 5 0 10z",
  s: "M0-10.500C3-6 9.300-3 9.300 2a4.400 4.400 0 0 1-8.100 2.400L3 10h-6l1.800-5.600A4.400 4.400 0 0 1-9.300 2C-9.300-3-3-6 0-10.500z",
};
/** @type {Record<string, string>} */
const HEADWEAR = {
  j: "M-19 8c0-14 12-20 26-15 5-8 11-10 17-9-1 7-5 12-11 14 3 3 5 6 5 10z",
  q: "M-17 8l-6-19 11 8 3-13 6 10 3-14 3 14 6-10 3 13 11-8-6 19z",
  k: "M-19 8l-3-22 13 10 7-9v-4h-4v-4h4v-4h4v4h4v4h-4v4l7 9 13-10-3 22z",
};

/** @param {string} suit @param {number} x @param {number} y @param {number} scale */
function suitSign(suit, x, y, scale) {
  return s("path", { d: SUITS[suit], transform: `translate(${x} ${y}) scale(${scale})` });
}

/** @type {import("../cards.js").Deck} */
export const FRENCH = {
  name: ([rank, suit]) =>
    t("kit.card", { rank: Number(rank) || t(`kit.french.${rank}`), suit: t(`kit.french.suit_${suit}`) }),
  draw([rank, suit]) {
    const court = HEADWEAR[rank];
    const index = rank === "t" ? "10" : rank.toUpperCase();
    return s(
      "g",
      { class: "dh".includes(suit) ? "ink-red" : "ink-black" },
      s("text", { x: rank === "t" ? 24 : 21, y: 36, class: "card-index", "letter-spacing": rank === "t" ? -3 : 0 }, index),
      suitSign(suit, 21, 55, 1.2),
      court && s("rect", { x: 40, y: 46, width: 52, height: 86, rx: 5, fill: "#e2b65938", stroke: "#c9992e", "stroke-width": 1.5 }),
      court && s("path", { d: `${court}M-18 11h36v4h-36z`, transform: "translate(66 73) scale(.92)", fill: "#b98418" }),
      court ? suitSign(suit, 66, 109, 1.7) : suitSign(suit, 61, 99, rank === "a" ? 3.1 : 2.7),
    );
  },
};
