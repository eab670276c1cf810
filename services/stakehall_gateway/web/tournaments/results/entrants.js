// Who has joined, before the start.

import { avatar } from "../../kit/avatar.js";
import { h } from "../../kit/dom.js";
import { includesMe } from "../../lobby/engagements.js";
import { steadyRows } from "../../lobby/lists.js";
import { awaitedAt } from "../../lobby/waiting.js";
import { shownName, t } from "../../shell/texts.js";
import { shortener } from "./shortened.js";

const MOST_AT_FIRST = 30;

/** @param {string} player @param {boolean} [isAwaited] @returns {import("../../lobby/lists.js").Row} */
export const entrantRow = (player, isAwaited = false) => [
  [player, isAwaited],
  () => h("li", { "data-awaited": isAwaited }, avatar(player), h("span", {}, shownName(player), isAwaited && h("small", {}, t("tournament.invited")))),
];

export const entrantList = () => h("ul", { class: "entrants", "data-empty": t("tournament.nobody_yet") });

export function entrantsView() {
  const list = entrantList();
  const fill = steadyRows(list);
  const short = shortener(MOST_AT_FIRST, () => draw(shown));
  /** @type {Tournament} */
  let shown;

  /** @param {Tournament} tournament */
  function draw(tournament) {
    const { players, state } = (shown = tournament);
    const names = short.cut([...players, ...(state === "open" ? awaitedAt(tournament) : [])], (player) => includesMe([player]));
    fill(names.map((player) => entrantRow(player, !players.includes(player))));
  }

  return { element: h("section", { class: "panel" }, h("h2", { class: "eyebrow" }, t("hall.seats")), list, short.element), draw };
}
