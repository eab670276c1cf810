// The line beside a live match that says whether its deal can be proven here.

import { h, put } from "../kit/dom.js";
import { t } from "../shell/texts.js";
import { leftOutInWords, pledges } from "./pledges.js";

/** @param {GameDetail} game */
export function standingLine(game) {
  const element = h("p", { class: "deal-standing" });
  let shown = "";
  return {
    element,
    /** @param {Snapshot} snapshot */
    show(snapshot) {
      const { seat, shuffle, players } = snapshot;
      const standing = JSON.stringify([seat, shuffle]);
      if (!game.has_chance || seat === null || standing === shown) return;
      shown = standing;
      const key = standingOf(snapshot, seat);
      element.dataset.standing = key;
      put(element, key === "left_out" ? leftOutInWords(shuffle?.left_out.map((one) => players[one]) ?? []) : t(`fair.live.${key}`));
    },
  };
}

/** @param {Snapshot} snapshot @param {number} seat */
function standingOf(snapshot, seat) {
  const { shuffle } = snapshot;
  if (shuffle?.left_out.length) return "left_out";
  if (!shuffle?.pledges[seat]) return "no_pledge";
  if (pledges.isOwn(snapshot)) return "own";
  return shuffle.awaiting.includes(seat) ? "awaited_elsewhere" : "elsewhere";
}
