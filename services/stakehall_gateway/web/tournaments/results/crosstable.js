// Everybody's results: by round in a Swiss, and by opponent in a round robin.

import { h, put, range } from "../../kit/dom.js";
import { includesMe } from "../../lobby/engagements.js";
import { steadyRows } from "../../lobby/lists.js";
import { formatNumber, shownName, t } from "../../shell/texts.js";
import { boardAddress, formatPoints } from "../words.js";
import { tieBreakName } from "./standings.js";

/** @typedef {{round: number, rival?: string, number?: number, starts: boolean, points?: number, match: string | null, decidedBy: Pairing["decided_by"]}} Meeting */

export function crosstableView() {
  const [head, body, legend] = [h("tr"), h("tbody"), h("small")];
  const fill = steadyRows(body);
  const table = h("div", { class: "scrolls", role: "region", tabindex: 0, "aria-label": t("tournament.views.crosstable") }, h("table", { class: "crosstable" }, h("thead", {}, head), body));

  /** @param {Tournament} tournament */
  function draw(tournament) {
    const { format, standings, rounds } = tournament;
    const [isSwiss, met] = [format === "swiss", meetings(tournament)];
    const columns = isSwiss ? rounds.map((_, index) => t("tournament.round_short", { round: index + 1 })) : range(standings.length).map((index) => index + 1);
    put(head, [t("account.player"), t("tournament.points"), ...columns, tieBreakName(format)].map((words) => h("th", { scope: "col" }, words)));
    put(legend, t(`tournament.legend.${format}`));
    fill(
      standings.map((row, index) => {
        const own = met.get(row.player) ?? [];
        const byNumber = new Map(own.map((meeting) => [isSwiss ? meeting.round : meeting.number, meeting]));
        const cells = () => columns.map((_, column) => (!isSwiss && column === index ? h("td", { "data-self": true }) : cell(tournament, byNumber.get(column + 1))));
        const name = () => h("th", { scope: "row" }, h("small", {}, index + 1), " ", shownName(row.player));
        const score = () => h("td", { class: "total" }, formatPoints(row.score));
        const tieBreak = () => h("td", { class: "quiet" }, formatNumber(row.tie_break ?? 0));
        return [[index, row, own, columns.length], () => h("tr", { "data-mine": includesMe([row.player]) }, name(), score(), cells(), tieBreak())];
      }),
    );
  }

  return { element: h("section", { class: "stack" }, table, legend), draw };
}

/** By player. A rival's `number` is their row. @param {Tournament} tournament */
function meetings({ standings, rounds }) {
  const numbers = new Map(standings.map(({ player }, index) => [player, index + 1]));
  const met = new Map(standings.map(({ player }) => [player, /** @type {Meeting[]} */ ([])]));
  for (const [index, { pairings }] of rounds.entries()) {
    for (const { players, points, match, decided_by: decidedBy } of pairings) {
      for (const [seat, player] of players.entries()) {
        const rival = players[1 - seat];
        met.get(player)?.push({ round: index + 1, rival, number: numbers.get(rival), starts: seat === 0, points: points?.[seat], match, decidedBy });
      }
    }
  }
  return met;
}

/** @param {Tournament} tournament @param {Meeting} [meeting] */
function cell(tournament, meeting) {
  if (!meeting) return h("td");
  const { rival, number, starts, points, match, decidedBy } = meeting;
  if (!rival) return h("td", {}, h("span", {}, h("b", {}, formatPoints(points ?? 0)), h("small", {}, t("tournament.decided.bye"))));
  const outcome = points === undefined ? "playing" : decidedBy === "called_off" ? decidedBy : ["lost", "drawn", "won"][points * 2];
  const figure = points === undefined ? "•" : decidedBy === "forfeit" ? (points ? "+" : "−") : formatPoints(points);
  const told = [t(`tournament.met.${outcome}`, { name: shownName(rival) }), decidedBy === "forfeit" && t("tournament.decided.forfeit")].filter(Boolean).join(" · ");
  const seen = h("span", { "aria-hidden": true }, h("b", {}, figure), tournament.format === "swiss" && h("small", { "data-starts": starts }, number));
  const content = [seen, h("span", { class: "unseen" }, told)];
  return h("td", { "data-outcome": outcome, title: told }, match ? h("a", { href: boardAddress(tournament, match) }, content) : content);
}
