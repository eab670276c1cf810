// Dice, in the look's `die` and `pip`.

import { t } from "../shell/texts.js";
import { arrange, drawing, h, put, range, s, set } from "./dom.js";
import { animate, isStill } from "./motion.js";

/** For each face, its pips on a grid of three by three. */
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
const TUMBLE_MS = 80;

/** @param {number | null} face Null for a die that the viewer cannot see. */
export function die(face) {
  return showFace(h("span", { class: "die", role: "img" }), face);
}

/** @template {HTMLElement} E @param {E} element @param {number | null} face */
export function showFace(element, face) {
  const label = face ? t("kit.die", { face }) : t("kit.hidden_die");
  return put(set(element, { "data-face": face ?? 0, "aria-label": label }), pips(face ?? 0));
}

/** @param {number} face */
function pips(face) {
  const r = face === 1 ? 13 : 9.5;
  return drawing("0 0 100 100", PIPS[face].map((n) => s("circle", { cx: 26 + (n % 3) * 24, cy: 26 + Math.floor(n / 3) * 24, r })));
}

/** Tumbles a die, which lands on the face that it already has. @param {HTMLElement} element @param {number} [delay] */
export async function roll(element, delay = 0) {
  if (isStill()) return;
  const tumble = () => Number(element.dataset.face) && put(element, pips(1 + Math.floor(Math.random() * 6)));
  const tumbling = setInterval(tumble, TUMBLE_MS);
  const frames = { rotate: ["-400deg", "-90deg", "14deg", "0deg"], translate: ["-50% -70%", "-10% 8%", "3% -12%", "0 0"] };
  await animate(element, frames, { duration: 560, delay, easing: "ease-out" });
  clearInterval(tumbling);
  put(element, pips(Number(element.dataset.face)));
}

/** A row of dice. With `onPick` they are buttons, each with `data-die`: its place.
 * @param {{onPick?: (place: number) => unknown}} [options] */
export function diceRow({ onPick } = {}) {
  const element = h("div", { class: "dice" });
  /** @type {HTMLElement[]} */
  let dice = [];

  /** @param {number} place */
  function make(place) {
    const onclick = () => dice[place].ariaDisabled !== "true" && onPick?.(place);
    return onPick ? h("button", { type: "button", class: "die", "data-die": place, onclick }) : die(null);
  }

  return {
    element,
    /** `held` and `lit` are places. @param {(number | null)[]} faces
     * @param {{held?: number[], lit?: number[], enabled?: boolean}} [marks] */
    show(faces, { held = [], lit, enabled = false } = {}) {
      dice = faces.map((face, place) => {
        const one = showFace(dice[place] ?? make(place), face);
        if (onPick) set(one, { "aria-pressed": held.includes(place), "aria-disabled": !enabled });
        return set(one, { "data-held": held.includes(place), "data-lit": lit ? String(lit.includes(place)) : null });
      });
      arrange(element, dice);
    },
    /** @param {number[]} [places] By default, all. */
    roll(places = range(dice.length)) {
      return Promise.all(places.map((place, nth) => roll(dice[place], nth * 45)));
    },
  };
}
