import { flagOf, knownLooks, lookUp } from "../shell/profiles.js";
import { isBot } from "../shell/texts.js";
import { h, set } from "./dom.js";
import { icon } from "./icons.js";

/** A disc with the player's avatar and flag, or else their initial, in a colour that follows from the name.
 * @param {string} player */
export function avatar(player) {
  const hue = [...player].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0) * 137) % 360, 7);
  const element = h("span", { class: "avatar", "aria-hidden": true, vars: { hue } }, isBot(player) && icon("bot"));
  if (isBot(player)) return element;

  function dress() {
    const { emoji, country } = knownLooks.get(player) ?? {};
    const initial = emoji ?? [...player][0].toUpperCase();
    return set(element, { "data-initial": initial, "data-emoji": Boolean(emoji), "data-flag": country && flagOf(country) });
  }

  lookUp(player)?.then(dress);
  return dress();
}
