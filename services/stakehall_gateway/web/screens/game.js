// One game: what it is, and the ways to start playing it.

import { h, loadStyle, put } from "../kit/dom.js";
import { icon } from "../kit/icons.js";
import { quickMatch } from "../lobby/actions.js";
import { lobbyGlance } from "../lobby/glance.js";
import { newId, path, post } from "../shell/api.js";
import { button, panel } from "../shell/controls.js";
import { getGame, learnGameNames, paragraphs, picture } from "../shell/games.js";
import { loggedIn } from "../shell/login.js";
import { fillPlace } from "../shell/places.js";
import { go } from "../shell/router.js";
import { t } from "../shell/texts.js";
import { screenTitle } from "../shell/title.js";
import { termsForm } from "./terms-form.js";

/** @param {HTMLElement} root @param {Visit} visit */
export async function show(root, { params, query, signal }) {
  const styles = ["/web/screens/hall.css", "/web/lobby/lobby.css"].map(loadStyle);
  const [game] = await Promise.all([getGame(params.game, signal), learnGameNames(), ...styles]);
  screenTitle.set(game.name);
  const form = termsForm(game, query.get("invite") ?? "");

  /** @param {Json} terms @returns {Promise<LobbyTable>} */
  const open = (terms) => post("/v1/tables", { game: game.id, id: newId(), ...terms });

  async function playBot() {
    const terms = { ...form.terms(), stake: 0 };
    if (!(await loggedIn())) return;
    const { id } = await open(terms);
    /** @type {LobbyTable} */
    const table = await post(path`/v1/tables/${id}/bots`, { count: terms.seats - 1 });
    go(table.state === "playing" && table.match ? path`#/matches/${table.match}` : path`#/tables/${id}`);
  }

  async function openTable() {
    if (!form.isValid()) return;
    const terms = { ...form.terms(), invite: form.invited() };
    if (await loggedIn()) go(path`#/tables/${(await open(terms)).id}`);
  }

  const start = h(
    "div",
    { class: "panel start" },
    form.table,
    game.has_bot && button([icon("bot"), t("hall.play_bot")], playBot, { class: "button primary large" }),
    game.has_bot && h("p", { class: "divider" }, t("hall.or_people")),
    form.stake,
    button([icon("bolt"), t("lobby.quick_match")], () => form.isValid() && quickMatch({ game: game.id, ...form.terms() }), { class: "button large" }),
    Object.keys(game.options).length > 0 && h("small", {}, t("lobby.quick_match_note")),
    form.invite,
    button([icon("people"), t("hall.open_table")], openTable, { class: "button large" }),
  );
  put(
    root,
    h(
      "div",
      { class: "game-page" },
      h("header", { class: "game-title" }, picture(game.id), h("div", {}, h("h1", {}, game.name), h("p", { class: "quiet" }, game.tagline))),
      fillPlace("gameSide", h("div", { class: "game-start stack" }, fillPlace("gameStart", start, { game, terms: form.terms, signal })), { game, signal }),
      h(
        "div",
        { class: "stack" },
        game.guide.play && panel(t("match.how_played"), paragraphs(game.guide.play)),
        game.guide.win && panel(t("match.how_won"), paragraphs(game.guide.win)),
        lobbyGlance({ most: 5, game: game.id, signal }),
        h("p", {}, h("a", { href: path`#/leaderboards/${game.id}` }, t("account.leaderboard"))),
      ),
    ),
  );
}
