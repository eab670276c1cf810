// Spanish cards, such as `1e` and `12o`: a number over a club, a cup, a sword or a coin.

import { t } from "../../shell/texts.js";
import { s } from "../dom.js";

const GOLD = "#e2b659";
const OUTLINE = { stroke: "#2b2118", "stroke-width": 1.6, "stroke-linejoin": "round" };

/** Each is about 80 tall, round the origin. @type {Record<string, () => Element[]>} */
const SUITS = {
  b: () => [
    s("path", { d: "M-4 40q4 3 8 0l2-26 8-7-7-1 3-16 7-7-6-1c4-26-28-28-26-4l-5 2 7 7 2 14-6 1 8 8z", transform: "rotate(18)" }),
    s("path", { d: "M-3-28q-2 8 1 14M2-4v12", transform: "rotate(18)", fill: "none", stroke: GOLD, "stroke-linecap": "round" }),
  ],
  c: () => [
    s("path", { d: "M-4 4h8v16q2 8 14 10v5h-36v-5q12-2 14-10z", fill: GOLD }),
    s("path", { d: "M-24-28h48C24-4 12 7 0 7s-24-11-24-35z" }),
    s("path", { d: "M-26-33h52v7h-52zM-22-16h44l-2 6h-40zM-8 11h16v5h-16z", fill: GOLD }),
  ],
  e: () => [
    s("path", { d: "M0-44l7 12v48h-14v-48z", transform: "rotate(18)" }),
    s("path", { d: "M0-34v48", transform: "rotate(18)", stroke: "#fff9" }),
    s("path", { d: "M-19 12q19 7 38 0v7q-8 3-15 3v12a5.500 5.500 0 1 1-8 0v-12q-7 0-15-3z", transform: "rotate(18)", fill: GOLD }),
  ],
  o: () => [
    s("circle", { r: 29 }),
    s("circle", { r: 21, fill: GOLD }),
    s("path", { d: "M0-16l3 9 8-4-4 8 9 3-9 3 4 8-8-4-3 9-3-9-8 4 4-8-9-3 9-3-4-8 8 4z", "stroke-width": 1 }),
  ],
};

/** The breaks in the frame tell the suit, as on a real deck. @type {Record<string, string>} */
const FRAME_BREAKS = { o: "", c: "40 8 40", e: "24 8 24 8 24", b: "16 8 16 8 16 8 16" };

/** @param {string} suit @param {number} x @param {number} y */
export function spanishSign(suit, x, y) {
  return s("g", { class: `ink-${suit}`, transform: `translate(${x} ${y})`, ...OUTLINE }, SUITS[suit]());
}

/** @type {import("../cards.js").Deck} */
export const SPANISH = {
  name: (code) => t("kit.card", { rank: code.slice(0, -1), suit: t(`kit.spanish.${code.slice(-1)}`) }),
  draw(code) {
    const [rank, suit] = [code.slice(0, -1), code.slice(-1)];
    const frame = { fill: "none", stroke: "#2b211880", "stroke-width": 1.2 };
    return s(
      "g",
      {},
      s("path", { d: "M6 6v128M94 6v128", ...frame }),
      ["M6 6h88", "M6 134h88"].map((d) => s("path", { d, ...frame, "stroke-dasharray": FRAME_BREAKS[suit] || null })),
      s("text", { x: rank.length > 1 ? 28 : 21, y: 38, class: "card-index ink-black", "letter-spacing": -2 }, rank),
      spanishSign(suit, 52, 86),
    );
  },
};
