// The front page: every game, by name and picture.

import { h, loadStyle, put } from "../kit/dom.js";
import { icon } from "../kit/icons.js";
import { lobbyGlance } from "../lobby/glance.js";
import { path } from "../shell/api.js";
import { listGames, picture } from "../shell/games.js";
import { fillPlace } from "../shell/places.js";
import { t } from "../shell/texts.js";

/** An operator's own games come after these. @type {Record<string, string[]>} */
const SHELVES = {
  cards: ["poker_room", "poker", "uno", "truco", "escoba", "twenty_one", "pick_a_card", "high_card"],
  boards: ["chess", "four_in_a_row", "checkers", "reversi", "gomoku", "tictactoe", "battleship", "dots_and_boxes"],
  quick: ["liars_dice", "generala", "ludo", "dice_duel", "memory", "rock_paper_scissors", "reflexes", "hot_potato"],
};

/** @param {HTMLElement} root @param {Visit} visit */
export async function show(root, { signal }) {
  const [games] = await Promise.all([listGames(signal), loadStyle("/web/screens/hall.css"), loadStyle("/web/lobby/lobby.css")]);
  const shelved = Object.values(SHELVES).flat();
  const shelves = Object.entries({ ...SHELVES, more: games.map(({ id }) => id).filter((id) => !shelved.includes(id)) });
  const sections = shelves.map(([name, ids]) => shelf(name, ids.flatMap((id) => games.filter((game) => game.id === id))));
  put(
    root,
    h("header", { class: "welcome" }, h("h1", {}, t("hall.headline")), h("p", { class: "quiet" }, t("hall.subline", { count: games.length }), " ", h("a", { href: "#/tournaments/new" }, t("tournament.host")))),
    h("div", { class: "shelves" }, fillPlace("frontTop", h("div", { class: "place" }), { signal }), lobbyGlance({ most: 3, signal }), sections),
    h("footer", { class: "front-foot" }, h("a", { href: "#/admin" }, t("shell.desk"))),
  );
}

/** @param {string} name @param {GameSummary[]} games */
function shelf(name, games) {
  const heading = h("h2", { class: "eyebrow" }, t(`hall.shelves.${name}`));
  return games.length > 0 && h("section", { class: "shelf" }, heading, h("ul", {}, games.map(tile)));
}

/** @param {GameSummary} game */
function tile({ id, name, tagline, seats }) {
  const count = seats.min === seats.max ? seats.min : `${seats.min}–${seats.max}`;
  const players = h("small", {}, icon("people"), count, h("span", { class: "unseen" }, ` ${t("hall.players")}`));
  return h("li", {}, h("a", { class: "tile", href: path`#/games/${id}`, title: tagline }, picture(id), h("b", {}, name), players));
}
