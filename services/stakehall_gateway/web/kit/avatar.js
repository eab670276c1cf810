import { botAccounts } from "../shell/bot-accounts.js";
import { flagOf, knownLooks, lookUp } from "../shell/profiles.js";
import { isBot } from "../shell/texts.js";
import { h, set } from "./dom.js";
import { icon } from "./icons.js";

/** A disc with the player's avatar and flag, or else their initial, in a colour that follows from the name.
 * @param {string} player */
export function avatar(player) {
  const hue = [...player].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0) * 137) % 360, 7);
  const isProgram = isBot(player) || botAccounts.has(player);
  const element = h("span", { class: "avatar", "aria-hidden": true, vars: { hue } }, isProgram && icon("bot"));
  if (isProgram) return element;

  function dress() {
    const { emoji, country } = knownLooks.get(player) ?? {};
    const initial = emoji ?? [...player][0].toUpperCase();
    return set(element, { "data-initial": initial, "data-emoji": Boolean(emoji), "data-flag": country && flagOf(country) });
  }

  lookUp(player)?.then(dress);
  return dress();
}
