// A tournament's terms, rounds, scores and state in the reader's words, and its addresses.

import { h } from "../kit/dom.js";
import { path } from "../shell/api.js";
import { gameName } from "../shell/games.js";
import { formatNumber, shownName, t } from "../shell/texts.js";
import { countdown, DAY_MS, formatMoment } from "../shell/times.js";
import { socket } from "../shell/socket.js";

/** By how many rounds follow. */
const LAST_ROUNDS = ["final", "semi_finals", "quarter_finals"];

/** @param {TournamentSummary} tournament @param {string} hash */
const withOwnKey = ({ key }, hash) => (key ? hash + path`?key=${key}` : hash);

/** @param {TournamentSummary} tournament @param {string} [part] */
export const addressOf = (tournament, part = "") => withOwnKey(tournament, path`#/tournaments/${tournament.id}` + part);

/** @param {TournamentSummary} tournament @param {string} match */
export const boardAddress = (tournament, match) => withOwnKey(tournament, path`#/matches/${match}`);

/** @param {{format: string, seats: number}} terms */
export const kindOf = ({ format, seats }) => (seats > 2 ? "shootout" : format);

/** Like "Chess · Swiss · 5 rounds". @param {TournamentSummary} tournament */
export function outline(tournament) {
  const { game, seats, planned_rounds: rounds } = tournament;
  return [gameName(game), t(`tournament.formats.${kindOf(tournament)}`, { seats }), rounds && t("tournament.round_count", { rounds })].filter(Boolean).join(" · ");
}

/** @param {TournamentSummary} tournament @param {number} round From 1. */
export function roundName({ format, seats, planned_rounds: rounds }, round) {
  const last = format === "knockout" && rounds && LAST_ROUNDS.slice(0, seats > 2 ? 1 : undefined)[rounds - round];
  return last ? t(`tournament.${last}`) : t("tournament.round", { round });
}

/** @param {TournamentSummary} tournament @param {number} round */
function roundOfAll(tournament, round) {
  const { format, planned_rounds: rounds } = tournament;
  return format === "knockout" || !rounds ? roundName(tournament, round) : t("tournament.round_of", { round, rounds });
}

/** As players write it: 2½. @param {number} points */
export const formatPoints = (points) => (points % 1 === 0.5 ? `${Math.floor(points) || ""}½` : formatNumber(points));

/** How it stands, with a countdown where one runs. @param {TournamentSummary} tournament @returns {Child} */
export function stateLine(tournament) {
  const { state, starts_at: startsAt, next_round_at: nextAt, round, champions } = tournament;
  if (state === "called_off") return t("tournament.called_off");
  if (state === "ended") return champions.length ? t("tournament.won_by", { names: fewNames(champions), count: champions.length }) : t("tournament.over");
  if (state === "playing") return nextAt ? [t("tournament.round_in", { round: roundName(tournament, round + 1) }), " ", countdown(nextAt, { units: 2 })] : roundOfAll(tournament, Math.max(1, round));
  if (!startsAt) return t("tournament.open");
  return startsAt - socket.now() > DAY_MS ? t("tournament.starts_at", { when: formatMoment(startsAt) }) : [t("lobby.starts_in"), " ", countdown(startsAt, { units: 2 })];
}

/** @param {string[]} players */
export function fewNames(players, most = 3) {
  const names = players.slice(0, most).map(shownName).join(", ");
  return players.length > most ? t("tournament.and_more", { names, count: players.length - most }) : names;
}

/** Why it was called off, or that its prizes were taken back. @param {TournamentSummary} tournament @returns {Child} */
export function corrections({ state, cause, entry, note, reversed }) {
  const reason = reversed ?? note;
  return [
    state === "called_off" && h("p", {}, t(`tournament.causes.${cause}`), entry > 0 && ` ${t("tournament.entries_returned")}`),
    reversed !== null && h("p", {}, h("b", {}, t("tournament.reversed"))),
    reason && h("p", {}, t("match.admin_reason"), " ", h("bdi", {}, reason)),
  ];
}
