import { isBot } from "../shell/texts.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";

/** A disc with the player's initial, in a colour that follows from the name. @param {string} player */
export function avatar(player) {
  const hue = [...player].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0) * 137) % 360, 7);
  const initial = isBot(player) ? null : [...player][0].toUpperCase();
  return h("span", { class: "avatar", "aria-hidden": true, "data-initial": initial, vars: { hue } }, !initial && icon("bot"));
}
