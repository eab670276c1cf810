// Chips: as a figure, and as piles on a felt.

import { formatNumber, t } from "../shell/texts.js";
import { drawing, h, range, s } from "./dom.js";

/** Highest first. @type {[worth: number, colour: string][]} */
const CHIPS = [[5000, "#c96a25"], [1000, "#d9a632"], [500, "#7a4bb0"], [100, "#2a2d33"], [25, "#2b9160"], [5, "#cf3a3f"], [1, "#7f9cc0"]];
const MOST_PILES = 3;
const TALLEST = 6;

/** A number of chips, in a line of text. @param {number} amount */
export function chipCount(amount) {
  const ring = { cx: 10, cy: 10, fill: "none", stroke: "#3a2a08" };
  const chip = drawing(
    "0 0 20 20",
    s("circle", { cx: 10, cy: 10, r: 10, fill: "#e2b659" }),
    s("circle", { ...ring, r: 8.2, "stroke-width": 2, "stroke-dasharray": "3 5.587" }),
    s("circle", { ...ring, r: 5 }),
  );
  const unit = h("span", { class: "unseen" }, ` ${t("kit.chips", { amount })}`);
  return h("span", { class: "chip-count" }, chip, formatNumber(amount), unit);
}

/** Piles of the largest chips that make up an amount, with the exact figure. @param {number} amount */
export function chipPile(amount) {
  const piles = [];
  let left = amount;
  for (const [worth, colour] of CHIPS) {
    const count = Math.floor(left / worth);
    left -= count * worth;
    if (count && piles.length < MOST_PILES) piles.push(pile(Math.min(count, TALLEST), colour));
  }
  return h("span", { class: "chip-pile" }, piles, h("b", {}, formatNumber(amount)));
}

/** @param {number} count @param {string} colour */
function pile(count, colour) {
  const stripes = { fill: "none", stroke: "#f7f1e3" };
  const chips = range(count).map((level) =>
    s(
      "g",
      { transform: `translate(0 ${(count - 1 - level) * 3.5})` },
      s("path", { d: "M1 7v3.500a11 6 0 0 0 22 0V7z", fill: colour, stroke: "#0008", "stroke-width": 0.7 }),
      s("path", { d: "M1 8.700a11 6 0 0 0 22 0", ...stripes, "stroke-width": 2.4, "stroke-dasharray": "3 5", "stroke-dashoffset": -4 }),
      s("ellipse", { cx: 12, cy: 7, rx: 11, ry: 6, fill: colour, stroke: "#0005", "stroke-width": 0.6 }),
      s("ellipse", { cx: 12, cy: 7, rx: 7.5, ry: 3.8, ...stripes, "stroke-dasharray": "3 2.200" }),
    ),
  );
  return drawing(`0 0 24 ${14 + count * 3.5}`, chips);
}
