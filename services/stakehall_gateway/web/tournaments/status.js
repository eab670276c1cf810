// The head of a tournament's screen: how it stands, where the reader stands in it, and what they can do.

import { chipCount } from "../kit/chips.js";
import { h, put } from "../kit/dom.js";
import { includesMe } from "../lobby/engagements.js";
import { steadyRows } from "../lobby/lists.js";
import { get } from "../shell/api.js";
import { session } from "../shell/session.js";
import { shownName, t } from "../shell/texts.js";
import { announce } from "../shell/toasts.js";
import { actionsOf, isKeptForOthers, ownPairing } from "./actions.js";
import { podium } from "./results/podium.js";
import { corrections, fewNames, formatPoints, stateLine } from "./words.js";

/** @param {import("../shell/state.js").State<Tournament>} latest @param {AbortSignal} signal */
export async function statusCard(latest, signal) {
  const mayBeGuest = !session.value && latest.value.state === "open" && !latest.value.entry;
  const takesGuests = mayBeGuest && (await get("/v1/sign-up", undefined, signal)).guests;
  const [heading, winners, facts, buttons] = [h("h2"), h("div", { class: "place" }), h("div", { class: "event-facts" }), h("div", { class: "row centre" })];
  const own = h("p", { class: "event-own", role: "status" });
  const [fillWinners, fillButtons] = [winners, buttons].map(steadyRows);
  const actions = actionsOf(latest, { takesGuests, signal });
  let stage = "";

  /** @param {Tournament} tournament */
  function draw(tournament) {
    const { state, round, next_round_at: nextAt, standings, reversed } = tournament;
    const [before, words] = [stage, ownLine(tournament)];
    stage = [state, round, nextAt].join();
    put(heading, stateLine(tournament));
    if (before && before !== stage) announce(heading.textContent ?? "");
    put(facts, factsOf(tournament), corrections(tournament));
    if (own.textContent !== words) put(own, words || null);
    fillWinners(state === "ended" ? [[[standings, reversed], () => podium(tournament)]] : []);
    fillButtons(actions(tournament));
  }

  return { element: h("section", { class: "event-status on-dark" }, heading, winners, facts, own, buttons), draw };
}

/** @param {Tournament} tournament @returns {Child} */
export function factsOf({ state, players, entry, pool, starts_at: startsAt, organiser, rounds, next_round_at: nextAt }) {
  if (state === "open") {
    const price = entry ? [h("span", {}, t("tournament.entry"), " ", chipCount(entry)), h("span", {}, t("tournament.pool"), " ", chipCount(pool))] : h("span", {}, t("tournament.free_entry"));
    return [
      h("p", { class: "event-figures" }, h("span", {}, t("tournament.player_count", { count: players.length })), price),
      !startsAt && h("p", {}, t(includesMe([organiser]) ? "tournament.yours_to_start" : "tournament.starts_on_word", { name: shownName(organiser) })),
    ];
  }
  const boards = rounds.at(-1)?.pairings.filter(({ match }) => match) ?? [];
  const count = boards.filter((pairing) => pairing.state === "playing").length;
  return state === "playing" && !nextAt && count > 0 && h("p", {}, t("tournament.boards_in_play", { count, total: boards.length }));
}

/** @param {Tournament} tournament */
function ownLine(tournament) {
  const { state, format, players, withdrawn, standings, next_round_at: nextAt } = tournament;
  if (state === "open") {
    if (includesMe(players)) return t("tournament.own.entered");
    if (includesMe(tournament.declined)) return t("tournament.own.declined");
    if (players.length >= tournament.max_players) return t("refusals.causes.tournament_full", { most: tournament.max_players });
    return isKeptForOthers(tournament) ? t("refusals.causes.tournament_not_invited") : "";
  }
  const row = standings.find(({ player }) => includesMe([player]));
  if (!row || state === "called_off") return "";
  const values = { place: row.place, count: standings.length, points: formatPoints(row.score), prize: row.prize };
  if (state === "ended") return t(row.prize && tournament.reversed === null ? "tournament.own.prize" : "tournament.own.finished", values);
  if (includesMe(withdrawn)) return t("tournament.own.withdrawn");
  if (row.out) return t("tournament.own.knocked_out");
  const pairing = ownPairing(tournament);
  if (pairing?.state === "playing") return t("tournament.own.playing", { names: fewNames(pairing.players.filter((player) => player !== row.player)) });
  const sofar = pairing?.players.length === 1 && !nextAt ? t(`tournament.own.bye_${format}`) : t(format === "knockout" ? "tournament.own.through" : "tournament.own.placed", values);
  return tournament.round === tournament.planned_rounds ? sofar : `${sofar} ${t("tournament.own.opens_itself")}`;
}
