// Draws, takebacks and aborting: the buttons that a snapshot's `may` allows, and the offer that waits.

import { h, put } from "../kit/dom.js";
import { icon } from "../kit/icons.js";
import { steadyRows } from "../lobby/lists.js";
import { button } from "../shell/controls.js";
import { playSound } from "../shell/sound.js";
import { t } from "../shell/texts.js";

/** From left to right. Those that come and go are first, so that the others keep their places. */
const ICONS = /** @type {const} */ ({ abort: "close", "offer takeback": "undo", "offer draw": "half", "claim draw": "half" });

/** @param {Stage} stage @param {(move: string) => Promise<unknown>} send */
export function offerControls(stage, send) {
  const [buttons, words] = [h("div", { class: "offers" }), h("p", { class: "offer-words" })];
  const fill = steadyRows(buttons);

  /** @param {string} move */
  function control(move) {
    const [verb] = move.split(" ");
    const key = move.replace(" ", "_");
    const props = { "data-offer": move, "aria-label": t(`match.offers.${key}`), title: t(`match.offers.${key}`) };
    const picture = ICONS[/** @type {keyof typeof ICONS} */ (move)];
    const look = `button ${picture ? "stacked" : ""} ${verb === "accept" || verb === "claim" ? "primary" : ""}`;
    return button(picture ? [icon(picture), t(`match.offers.short.${key}`)] : t(`lobby.${verb}`), () => send(move), { class: look, ...props });
  }

  return {
    buttons,
    words,
    /** @param {Snapshot} snapshot @param {GameEvent[]} events */
    show({ may, offers, seat }, events) {
      const theirs = offers.find(({ kind }) => may.includes(`accept ${kind}`));
      const own = offers.find((offer) => offer.seat === seat);
      // A draw that can be claimed needs no offer.
      const open = Object.keys(ICONS).filter((move) => may.includes(move) && !(move === "offer draw" && may.includes("claim draw")));
      const moves = theirs ? [`accept ${theirs.kind}`, `decline ${theirs.kind}`] : open;
      fill(moves.map((move) => [move, () => control(move)]));
      words.toggleAttribute("data-theirs", Boolean(theirs));
      put(words, theirs ? t(`match.offers.theirs_${theirs.kind}`) : own && t(`match.offers.own_${own.kind}`));
      for (const event of seat === null ? [] : events) {
        if (event.type === "offer_made") stage.say("");
        if (event.type === "offer_made" && event.seat !== seat) playSound("chime", 0.7, 0.75);
        if (event.type === "offer_declined" && event.seat !== seat) stage.say(t(`match.offers.declined_${event.kind}`));
      }
    },
  };
}
