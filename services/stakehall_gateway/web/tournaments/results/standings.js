// The standings, with tie-breaks, and prizes once they are paid.

import { avatar } from "../../kit/avatar.js";
import { chipCount } from "../../kit/chips.js";
import { h, put } from "../../kit/dom.js";
import { includesMe } from "../../lobby/engagements.js";
import { steadyRows } from "../../lobby/lists.js";
import { playerLink } from "../../screens/records.js";
import { formatNumber, hasPage, shownName, t } from "../../shell/texts.js";
import { formatPoints } from "../words.js";
import { shortener } from "./shortened.js";

const MOST_AT_FIRST = 20;

export function standingsView() {
  const table = standingsTable(true);
  const short = shortener(MOST_AT_FIRST, () => draw(shown));
  /** @type {Tournament} */
  let shown;

  /** @param {Tournament} tournament */
  function draw(tournament) {
    shown = tournament;
    table.draw(tournament, short.cut(tournament.standings, ({ player }) => includesMe([player])));
  }

  return { element: h("section", { class: "stack" }, table.element, short.element), draw };
}

/** @param {boolean} hasLinks */
export function standingsTable(hasLinks) {
  const [head, body] = [h("tr"), h("tbody")];
  const fill = steadyRows(body);
  return {
    element: h("table", { class: "figures standings", "aria-label": t("tournament.views.standings") }, h("thead", {}, head), body),
    /** @param {Tournament} tournament @param {Standing[]} rows Those to show. */
    draw(tournament, rows) {
      const { format, standings, withdrawn, state } = tournament;
      const hasPrizes = tournament.reversed === null && standings.some(({ prize }) => prize);
      const isKnockout = format === "knockout";
      const columns = [h("span", { class: "unseen" }, t("account.rank")), t("account.player"), t(isKnockout ? "tournament.rounds_won" : "tournament.points"), !isKnockout && tieBreakName(format), hasPrizes && t("tournament.prize")];
      put(head, columns.map((words) => words && h("th", { scope: "col" }, words)));
      fill(
        rows.map((row) => {
          const note = withdrawn.includes(row.player) ? t("tournament.withdrawn") : row.out && state === "playing" && t("tournament.out");
          const hasMedal = state === "ended" || (state === "playing" && row.score > 0);
          return [[row, note, hasPrizes, hasMedal], () => standingRow(row, { note, hasPrizes, hasMedal, hasLinks })];
        }),
      );
    },
  };
}

/** @param {string} format */
export const tieBreakName = (format) => h("abbr", { title: t(`tournament.tie_breaks.${format}`) }, t(`tournament.tie_breaks_short.${format}`));

/** @param {Standing} row @param {{note: string | false, hasPrizes: boolean, hasMedal: boolean, hasLinks: boolean}} looks */
function standingRow({ player, place, score, tie_break: tieBreak, prize }, { note, hasPrizes, hasMedal, hasLinks }) {
  const name = hasLinks && hasPage(player) ? playerLink(player) : h("span", { class: "player-link" }, avatar(player), h("span", {}, shownName(player)));
  return h(
    "tr",
    { "data-mine": includesMe([player]) },
    h("td", {}, h("span", { class: "rank", "data-rank": hasMedal && place }, place)),
    h("th", { scope: "row" }, h("div", {}, name, note && h("small", {}, note))),
    h("td", {}, h("b", {}, formatPoints(score))),
    tieBreak !== null && h("td", { class: "quiet" }, formatNumber(tieBreak)),
    hasPrizes && h("td", {}, prize > 0 && chipCount(prize)),
  );
}
