// The first three places, and their prizes.

import { avatar } from "../../kit/avatar.js";
import { chipCount } from "../../kit/chips.js";
import { h } from "../../kit/dom.js";
import { shownName, t } from "../../shell/texts.js";

const MOST_ON_A_STEP = 3;

/** Level players share a step. @param {Tournament} tournament */
export function podium({ standings, reversed }) {
  const steps = [1, 2, 3].map((place) => standings.filter((row) => row.place === place)).filter((rows) => rows.length);

  /** @param {Standing} row */
  const winner = ({ player, prize }) => h("div", { class: "podium-player" }, avatar(player), h("b", {}, shownName(player)), prize > 0 && reversed === null && chipCount(prize));

  /** @param {Standing[]} rows */
  function step(rows) {
    const [{ place }, others] = [rows[0], rows.length - MOST_ON_A_STEP];
    const players = h("div", { class: "podium-players" }, rows.slice(0, MOST_ON_A_STEP).map(winner), others > 0 && h("small", {}, t("tournament.more", { count: others })));
    return h("li", { "data-place": place, "data-shared": rows.length > 1 }, h("span", { class: "podium-step" }, place), players);
  }

  return h("ol", { class: "podium", "aria-label": t("tournament.podium") }, steps.map(step));
}
