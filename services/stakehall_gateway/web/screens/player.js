// A player's page: their scores, and their finished matches. Without a name it is the reader's own history.

import { blockButtons, fetchBlocks } from "../account/blocks.js";
import { recordButton } from "../fairness/button.js";
import { avatar } from "../kit/avatar.js";
import { h, loadStyle, put } from "../kit/dom.js";
import { get, path } from "../shell/api.js";
import { button } from "../shell/controls.js";
import { openDialog } from "../shell/dialogs.js";
import { gameName, gameSelect, listGames, picture } from "../shell/games.js";
import { tellsLosersApart } from "../shell/placings.js";
import { countryName } from "../shell/profiles.js";
import { render } from "../shell/router.js";
import { session } from "../shell/session.js";
import { socket } from "../shell/socket.js";
import { hasPage, shownName, t } from "../shell/texts.js";
import { formatMoment } from "../shell/times.js";
import { screenTitle } from "../shell/title.js";
import { showRefusal } from "../shell/toasts.js";
import { tournamentLink } from "../tournaments/tag.js";
import { figureRow, figures, gain, paged, playerOrPrompt, provisionalNote, scoreCells } from "./records.js";

/** @param {HTMLElement} root @param {Visit} visit */
export async function show(root, { params, signal }) {
  const wanted = params.name ?? playerOrPrompt(root);
  if (!wanted) return;
  /** @type {[GameSummary[], {scores: Json[]}, Json, ...unknown[]]} */
  const [games, { scores }, { profiles }] = await Promise.all([
    listGames(signal),
    get(path`/v1/players/${wanted}/scores`, undefined, signal),
    get("/v1/profiles", { names: wanted }, signal),
    loadStyle("/web/screens/records.css"),
    loadStyle("/web/lobby/lobby.css"),
  ]);
  const { username: name = wanted, country } = profiles[0] ?? {};
  const tableGames = games.filter((game) => !game.is_room);
  const filter = gameSelect(tableGames, "", t("lobby.every_game"));
  const past = h("div", { class: "stack" }, await pastMatches(name, "", signal));
  filter.addEventListener("change", () => {
    const game = filter.value;
    pastMatches(name, game, signal).then((content) => game === filter.value && put(past, content), showRefusal);
  });

  const action =
    name === session.value?.username
      ? h("a", { class: "button", href: "#/profile" }, t("account.edit_profile"))
      : button(t("account.challenge"), () => challenge(name, tableGames), { class: "button primary" });
  const blocks = session.value && name !== session.value.username && blockButtons(name, await fetchBlocks(signal));
  const words = h("div", {}, h("h1", {}, shownName(name)), country && h("p", { class: "quiet" }, countryName(country)));
  socket.on("match_reversed", ({ match }) => past.querySelector(`[href="${path`#/matches/${match}`}"]`) && render(), signal);
  screenTitle.set(name);
  put(
    root,
    h(
      "div",
      { class: "records stack" },
      h("header", { class: "banner" }, avatar(name), words, action),
      blocks,
      scores.length > 0 && figures("scores", ["game", "rank", "rating", "record", "net"], h("tbody", {}, scores.map(scoreRow))),
      provisionalNote(scores),
      h("div", { class: "heading" }, h("h2", {}, t("account.history")), filter),
      past,
    ),
  );
}

/** @param {Json} score */
function scoreRow(score) {
  const name = score.rank ? h("a", { href: path`#/leaderboards/${score.game}` + (score.bot ? "?bots=true" : "") }, gameName(score.game)) : gameName(score.game);
  return figureRow([name, score.rank ?? "–", ...scoreCells(score)]);
}

/** @param {string} name @param {string} game @param {AbortSignal} signal */
async function pastMatches(name, game, signal) {
  const list = h("ul", { class: "listing past", "data-empty": t("account.no_matches") });
  const rowsOf = (/** @type {{matches: Json[]}} */ { matches }) => matches.map((match) => matchRow(name, match));
  return [list, await paged(list, path`/v1/players/${name}/matches`, { query: game ? { game } : {}, rowsOf, signal })];
}

/** @param {string} name @param {Json} past */
function matchRow(name, { match, game, players, places, ended_at: endedAt, outcome, net, rating_change: change, reversed, private: isPrivate, tournament }) {
  const rivals = /** @type {string[]} */ (players)
    .filter((player) => player !== name)
    .map((player, place) => [place > 0 && ", ", hasPage(player) ? h("a", { href: path`#/players/${player}` }, shownName(player)) : shownName(player)]);
  const title = h("p", {}, h("a", { href: path`#/matches/${match}` }, gameName(game)), h("small", {}, formatMoment(endedAt), isPrivate && ` · ${t("hall.private")}`));
  const gains = [
    net !== 0 && h("small", {}, t("account.net"), " ", gain(net)),
    change !== null && h("small", {}, t("account.rating"), " ", gain(change)),
    reversed && h("small", {}, t("account.reversed")),
  ];
  const isPlaced = outcome === "lost" && tellsLosersApart(places);
  const fared = isPlaced ? t("account.placed", { place: places[players.indexOf(name)], count: places.length }) : t(`account.outcomes.${outcome}`);
  return h(
    "li",
    {},
    picture(game),
    h("div", {}, title, h("small", {}, t("account.with"), " ", rivals), tournament && h("small", {}, tournamentLink(tournament))),
    h("p", { class: "fared" }, h("b", { "data-outcome": isPlaced ? "placed" : outcome }, fared), h("span", {}, gains)),
    h("a", { class: "button", href: path`#/matches/${match}/replay` }, t("match.replay")),
    recordButton(match, { round: true }),
  );
}

/** @param {string} name @param {GameSummary[]} games */
function challenge(name, games) {
  const links = games.map((game) => h("a", { href: path`#/games/${game.id}?invite=${name}` }, picture(game.id), game.name));
  openDialog(t("account.challenge_at", { name }), h("div", { class: "game-choice" }, links));
}
