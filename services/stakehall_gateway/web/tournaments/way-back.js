// From a tournament's match, the way back to the tournament.

import { h } from "../kit/dom.js";
import { isOnScreen } from "../lobby/own-matches.js";
import { button } from "../shell/controls.js";
import { go } from "../shell/router.js";
import { t } from "../shell/texts.js";
import { countdown } from "../shell/times.js";
import { tagAddress } from "./tag.js";

const RETURN_AFTER_MS = 8000;

/** @param {TournamentTag} tournament */
export const backLink = (tournament) => h("a", { class: "button primary", href: tagAddress(tournament) }, t("tournament.back"));

/** The result's buttons. A player who saw the match end is taken back, unless they stay, or are writing in the chat.
 * @param {string} match @param {TournamentTag} tournament @param {boolean} goesBack @param {AbortSignal} signal */
export function wayBack(match, tournament, goesBack, signal) {
  const link = backLink(tournament);
  if (!goesBack || document.activeElement?.matches("input")) return link;
  const left = h("span", { "aria-hidden": true }, countdown(Date.now() + RETURN_AFTER_MS, { now: Date.now }));
  // The next board may have been asked for a moment ago, before this screen hears that it is left.
  const timer = setTimeout(() => (!isOnScreen(match) || document.querySelector("dialog") ? stay() : go(tagAddress(tournament))), RETURN_AFTER_MS);
  const stayButton = button(t("tournament.stay"), () => (stay(), link.focus()));

  function stay() {
    clearTimeout(timer);
    left.remove();
    stayButton.remove();
  }

  link.append(left);
  addEventListener("input", stay, { signal });
  signal.addEventListener("abort", stay);
  return [link, stayButton];
}
