// The lobby: open and standing tables, who waits for a quick match, and matches to watch.

import { h, loadStyle, put } from "../kit/dom.js";
import { steadyRows } from "../lobby/lists.js";
import { followLobby } from "../lobby/overview.js";
import { rowsOf } from "../lobby/rows.js";
import { gameSelect, listGames } from "../shell/games.js";
import { t } from "../shell/texts.js";
import { screenTitle } from "../shell/title.js";

const PARTS = /** @type {const} */ (["tables", "queues", "matches"]);

/** @param {HTMLElement} root @param {Visit} visit */
export async function show(root, { query, signal }) {
  const [games] = await Promise.all([listGames(signal), loadStyle("/web/lobby/lobby.css")]);
  const filter = gameSelect(games.filter((game) => !game.is_room), query.get("game") ?? "", t("lobby.every_game"));
  const lists = PARTS.map(() => h("ul", { class: "listing", "data-empty": "" }));
  const fills = lists.map(steadyRows);
  /** @type {import("../lobby/overview.js").Overview} */
  let lobby = { tables: [], queues: [], matches: [] };

  function draw() {
    const rows = rowsOf(lobby, filter.value);
    PARTS.forEach((part, place) => {
      lists[place].dataset.empty = t(`lobby.no_${part}`);
      fills[place](rows[part]);
    });
  }

  filter.addEventListener("change", draw);
  followLobby((latest) => {
    lobby = latest;
    draw();
  }, signal);
  screenTitle.set(t("lobby.title"));
  const sections = PARTS.map((part, place) => h("section", { "data-part": part }, h("h2", { class: "eyebrow" }, t(`lobby.${part}`)), lists[place]));
  put(root, h("div", { class: "lobby" }, h("header", { class: "heading" }, h("h1", {}, t("lobby.title")), filter), sections));
}
