// The highest ratings at one game.

import { h, loadStyle, put } from "../kit/dom.js";
import { get, path } from "../shell/api.js";
import { gameName, gameSelect, listGames, picture } from "../shell/games.js";
import { session } from "../shell/session.js";
import { remembered } from "../shell/state.js";
import { t } from "../shell/texts.js";
import { screenTitle } from "../shell/title.js";
import { showRefusal } from "../shell/toasts.js";
import { figureRow, figures, playerLink, provisionalNote, scoreCells } from "./records.js";

const PLACES = 50;

const lastSeen = remembered("leaderboard", "chess");

/** @param {HTMLElement} root @param {Visit} visit */
export async function show(root, { params, signal }) {
  const [offered] = await Promise.all([listGames(signal), loadStyle("/web/screens/records.css")]);
  const games = offered.filter((game) => !game.is_room);
  const first = params.game ?? (games.find(({ id }) => id === lastSeen.value) ?? games[0])?.id;
  const select = gameSelect(games, first);
  const board = h("div", { class: "stack" });
  let asked = first;

  /** In place, so that the list of games keeps the focus. @param {string} game */
  async function draw(game) {
    asked = game;
    const content = await standings(game, signal);
    if (game !== asked) return;
    lastSeen.set(game);
    history.replaceState(null, "", path`#/leaderboards/${game}`);
    put(board, content);
  }

  select.addEventListener("change", () => draw(select.value).catch(showRefusal));
  await draw(first);
  screenTitle.set(t("account.leaderboards"));
  put(root, h("div", { class: "records stack" }, h("header", { class: "heading" }, h("h1", {}, t("account.leaderboards")), select), board));
}

/** A score without its unrated matches, such as those against bots. @param {Json} score */
function ratedOnly({ rated, rating, provisional, rated_wins: wins, rated_losses: losses, rated_net: net }) {
  return { rated, rating, provisional, wins, losses, draws: rated - wins - losses, net };
}

/** @param {string} game @param {AbortSignal} signal */
async function standings(game, signal) {
  const me = session.value?.username;
  /** @type {{scores: Json[]}[]} */
  const [{ scores }, own] = await Promise.all([
    get(path`/v1/leaderboards/${game}`, { limit: PLACES }, signal),
    me ? get(path`/v1/players/${me}/scores`, undefined, signal) : { scores: [] },
  ]);
  const further = own.scores.filter((score) => score.game === game && score.rank && !scores.some(({ player }) => player === me));
  const rows = [...scores, ...further].map((score) =>
    figureRow([h("span", { class: "rank", "data-rank": score.rank }, score.rank), playerLink(score.player), ...scoreCells(ratedOnly(score))], { "data-mine": score.player === me }),
  );
  const words = h("div", {}, h("h2", {}, gameName(game)), h("small", {}, t(rows.length ? "account.rated_note" : "account.no_leaders")));
  return [
    h("div", { class: "panel banner" }, picture(game), words, h("a", { class: "button primary", href: path`#/games/${game}` }, t("account.play"))),
    rows.length > 0 && figures("leaders", ["rank", "player", "rating", "record", "net"], h("tbody", {}, rows)),
    provisionalNote([...scores, ...further]),
  ];
}
