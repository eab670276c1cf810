// The three tricks of a hand. Each card lies towards its player, and bears their mark.

import { avatar } from "/web/kit/avatar.js";
import { card } from "/web/kit/cards.js";
import { SPANISH } from "/web/kit/cards/spanish.js";
import { h, put, range, set } from "/web/kit/dom.js";
import { flyFrom } from "/web/kit/motion.js";
import { seatsFromMine } from "/web/kit/seats.js";

/** @typedef {Snapshot<import("./view.js").View>} Shown */

const TRICKS = 3;

/** @param {Stage} stage */
export function trickMats(stage) {
  const element = h("div", { class: "tricks" });

  /** @param {Shown} snapshot @param {number} trick @param {number} seat */
  function place({ view: { tricks, takers }, players }, trick, seat) {
    const played = tricks[trick]?.find((one) => one.seat === seat);
    if (!played) return h("span", { class: "card-slot" });
    const face = set(card(SPANISH, played.card), { "data-lit": takers[trick] === seat, "data-dim": (takers[trick] ?? seat) !== seat });
    return h("span", { class: "laid", role: "group", "aria-label": stage.name(seat) }, face, avatar(players[seat] ?? ""));
  }

  /** @param {Shown} snapshot @param {number} trick */
  function mat(snapshot, trick) {
    const { takers, winner } = snapshot.view;
    const [taker, name] = [takers[trick], stage.t("ui.trick", { number: trick + 1 })];
    const verdict = taker === undefined ? name : taker === null ? stage.t("ui.tied") : `✓ ${stage.name(taker)}`;
    const places = seatsFromMine(snapshot).map((seat) => place(snapshot, trick, seat));
    const props = { class: "trick", role: "group", "aria-label": name, "data-open": trick === takers.length && winner === null };
    return h("div", props, h("div", {}, places), h("small", {}, verdict));
  }

  return {
    element,
    /** @param {Shown} snapshot @param {DOMRect} [origin] Of a card that has just been played. */
    show(snapshot, origin) {
      put(element, range(TRICKS).map((trick) => mat(snapshot, trick)));
      const newest = element.querySelector(`[data-card="${snapshot.view.tricks.flat().at(-1)?.card}"]`);
      return origin && flyFrom(newest?.parentElement, origin, { duration: 320 });
    },
  };
}
