// The cards of Uno and Pick a Card, such as `g0`, `rr`, `b+2` and `w+4`. Each colour has a shape of its own.

import { t } from "../../shell/texts.js";
import { s } from "../dom.js";

/** Each is 20 across, round the origin. @type {Record<string, string>} */
const SHAPES = {
  r: "M0-9a9 9 0 1 0 .010 0z",
  g: "M0-9l10 17h-20z",
  b: "M-8-8h16v16h-16z",
  y: "M0-11l3 7 8 1-6 5 2 8-7-4-7 4 2-8-6-5 8-1z",
};
/** @type {Record<string, string>} */
const SIGNS = {
  s: "M0-17a17 17 0 1 0 .010 0zM-12 12l24-24",
  r: "M-16-8h30l-9-9M16 8h-30l9 9",
};

/** @param {string} colour One of r, g, b and y. @param {number} x @param {number} y @param {number} scale */
export function colourSign(colour, x, y, scale) {
  return s("path", { d: SHAPES[colour], class: `ink-colour-${colour}`, transform: `translate(${x} ${y}) scale(${scale})` });
}

/** @param {string} figure @param {number} x @param {number} y @param {number} scale @param {string} ink */
function figureSign(figure, x, y, scale, ink) {
  const transform = `translate(${x} ${y}) scale(${scale})`;
  const line = { fill: "none", stroke: ink, "stroke-width": 6.5, "stroke-linecap": "round", "stroke-linejoin": "round" };
  if (SIGNS[figure]) return s("path", { d: SIGNS[figure], transform, ...line });
  const underline = "69".includes(figure) ? "underline" : null;
  const size = figure.length > 1 ? 40 : 50;
  return s("text", { y: size * 0.35, transform, class: "card-figure", fill: ink, "font-size": size, "text-decoration": underline }, figure);
}

/** @type {import("../cards.js").Deck} */
export const COLOURS = {
  name(code) {
    const figure = { r: t("kit.colours.reverse"), s: t("kit.colours.skip") }[code.slice(1)] ?? code.slice(1);
    return `${t(`kit.colours.${code[0]}`)} ${figure}`.trim();
  },
  draw(code) {
    const [colour, figure] = [code[0], code.slice(1)];
    const corner = colour === "y" ? "#23262f" : "#fff";
    const wild = () => Object.keys(SHAPES).map((each, n) => colourSign(each, [50, 69, 50, 31][n], [55, 76, 97, 76][n], 1.25));
    return s(
      "g",
      {},
      s("rect", { x: 5, y: 5, width: 90, height: 130, rx: 7, class: `ink-colour-${colour}` }),
      s("rect", { x: -31, y: -31, width: 62, height: 62, rx: 14, transform: "translate(50 76) rotate(45)", fill: "#fffcf5" }),
      colour === "w" ? wild() : figureSign(figure, 50, 76, 1, "#23262f"),
      figure ? figureSign(figure, 22, 23, 0.56, corner) : s("g", { transform: "translate(2 -8) scale(.4)" }, wild()),
      colour !== "w" && ["18 49", "80 119"].map((at) => s("path", { d: SHAPES[colour], fill: corner, transform: `translate(${at}) scale(.8)` })),
    );
  },
};
