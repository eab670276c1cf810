// The first few rows of the lobby, for the front page and a game's own.

import { h, put } from "../kit/dom.js";
import { t } from "../shell/texts.js";
import { steadyRows } from "./lists.js";
import { followLobby } from "./overview.js";
import { rowsOf } from "./rows.js";

/** @param {{most: number, game?: string, signal: AbortSignal}} options */
export function lobbyGlance({ most, game, signal }) {
  const list = h("ul", { class: "listing", "data-empty": "" });
  const more = h("a", { href: game ? `#/lobby?${new URLSearchParams({ game })}` : "#/lobby" }, t("lobby.title"));
  const fill = steadyRows(list);
  followLobby((lobby) => {
    const { tables, queues, matches } = rowsOf(lobby, game);
    const rows = [...queues, ...tables, ...matches];
    list.dataset.empty = t("lobby.all_quiet");
    put(more, rows.length > 1 ? t("lobby.see_all", { count: rows.length }) : t("lobby.title"));
    fill(rows.slice(0, most));
  }, signal);
  return h("section", { class: "glance" }, h("header", {}, h("h2", { class: "eyebrow" }, t("lobby.now")), more), list);
}
