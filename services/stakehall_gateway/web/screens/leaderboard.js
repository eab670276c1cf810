// The leaders at one game or at all of them, ever or in a period.

import { h, loadStyle, put } from "../kit/dom.js";
import { get, path } from "../shell/api.js";
import { choice, field } from "../shell/controls.js";
import { gameName, gameSelect, listGames, picture } from "../shell/games.js";
import { session } from "../shell/session.js";
import { socket } from "../shell/socket.js";
import { remembered } from "../shell/state.js";
import { language, t } from "../shell/texts.js";
import { formatMoment } from "../shell/times.js";
import { screenTitle } from "../shell/title.js";
import { refusalInWords } from "../shell/toasts.js";
import { boundsOf, PERIODS } from "./periods.js";
import { figureRow, figures, playerLink, provisionalNote, scoreCells } from "./records.js";

/** An empty `game` is all games. @typedef {{game: string, period: string, from: string, to: string, bots: boolean}} Board */

const PLACES = 50;

const lastSeen = remembered("leaderboard", "chess");

/** @param {HTMLElement} root @param {Visit} visit */
export async function show(root, { params, query, signal }) {
  const [offered] = await Promise.all([listGames(signal), loadStyle("/web/screens/records.css")]);
  const games = offered.filter((game) => !game.is_room);
  const usual = query.has("period") || !lastSeen.value ? "" : (games.find(({ id }) => id === lastSeen.value) ?? games[0])?.id;
  const select = gameSelect(games, params.game ?? usual, t("account.all_games"));
  const periods = choice(t("account.period"), PERIODS.map((name) => [name, t(`account.periods.${name}`)]), [PERIODS.find((name) => name === query.get("period")) ?? "ever"]);
  const [from, to] = ["from", "to"].map((name) => h("input", { type: "date", value: query.get(name) ?? "", max: "9999-12-31" }));
  const dates = h("div", { class: "board-dates" }, field(t("account.first_day"), from), field(t("account.last_day"), to));
  const bots = h("input", { type: "checkbox", checked: query.get("bots") === "true" });
  const table = h("div", { class: "stack" });
  let asked = {};

  /** In place, so that the controls keep the focus. @param {string} game */
  async function draw(game) {
    const board = (asked = { game, period: periods.values()[0], from: from.value, to: to.value, bots: bots.checked });
    dates.hidden = board.period !== "dates";
    const content = await standings(board, signal);
    if (board !== asked) return;
    lastSeen.set(game);
    history.replaceState(null, "", addressOf(board));
    put(table, content);
  }

  const redraw = () => draw(select.value).catch((refusal) => put(table, h("p", { class: "quiet", role: "alert" }, refusalInWords(refusal))));
  for (const control of [select, periods.element, dates, bots]) control.addEventListener("change", redraw);
  await draw(params.game ?? usual);
  screenTitle.set(t("account.leaderboards"));
  const which = h("div", { class: "board-choices" }, select, h("label", { class: "pill" }, bots, t("account.bot_accounts")));
  const heading = h("header", { class: "heading" }, h("h1", {}, t("account.leaderboards")), which);
  put(root, h("div", { class: "records boards stack" }, heading, periods.element, dates, table));
}

/** @param {Board} board */
function addressOf({ game, period, from, to, bots }) {
  const query = new URLSearchParams({ ...((period !== "ever" || !game) && { period }), ...(period === "dates" && { from, to }), ...(bots && { bots: "true" }) }).toString();
  return (game ? path`#/leaderboards/${game}` : "#/leaderboards") + (query && `?${query}`);
}

/** A score without its unrated matches, such as those against bots. @param {Json} score */
function ratedOnly({ rated, rating, provisional, rated_wins: wins, rated_losses: losses, rated_net: net }) {
  return { rated, rating, provisional, wins, losses, draws: rated - wins - losses, net };
}

/** @param {Json} score @param {boolean} isByPoints */
function leaderRow(score, isByPoints) {
  const [rating, ...record] = scoreCells(ratedOnly(score));
  const merit = isByPoints ? h("b", {}, score.points.toLocaleString(language.value, { maximumFractionDigits: 2 })) : rating;
  const rank = h("span", { class: "rank", "data-rank": score.rank }, score.rank);
  return figureRow([rank, playerLink(score.player), merit, ...record], { "data-mine": score.player === session.value?.username });
}

/** @param {Board} board @param {AbortSignal} signal */
async function standings(board, signal) {
  const { game, period, bots } = board;
  const bounds = boundsOf(board, new Date(socket.now()));
  const me = session.value && { player: session.value.username };
  /** @type {{scores: Json[]}} */
  const { scores } = await get(game ? path`/v1/leaderboards/${game}` : "/v1/leaderboards", { limit: PLACES, bots, ...bounds, ...me }, signal);
  const isByPoints = !game || period !== "ever";
  const note = bots ? "bots_note" : scores.length ? (isByPoints ? "points_note" : "rated_note") : period === "ever" ? "no_leaders" : "no_points";
  const since = period === "tonight" && h("p", {}, t("account.since", { when: formatMoment(bounds.since ?? 0) }));
  const words = h("div", {}, h("h2", {}, game ? gameName(game) : t("account.all_games")), since, h("small", {}, t(`account.${note}`)));
  const play = h("a", { class: "button primary", href: game ? path`#/games/${game}` : "#/" }, t("account.play"));
  const rows = h("tbody", {}, scores.map((score) => leaderRow(score, isByPoints)));
  return [
    h("div", { class: "panel banner" }, game && picture(game), words, play),
    scores.length > 0 && figures("leaders", ["rank", "player", isByPoints ? "points" : "rating", "record", "net"], rows),
    !isByPoints && provisionalNote(scores),
  ];
}
