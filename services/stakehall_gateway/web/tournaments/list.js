// Every tournament that the reader may see: open, in play and finished.

import { h, loadStyle, put } from "../kit/dom.js";
import { icon } from "../kit/icons.js";
import { steadyRows } from "../lobby/lists.js";
import { watchLobby } from "../lobby/overview.js";
import { get } from "../shell/api.js";
import { button } from "../shell/controls.js";
import { learnGameNames } from "../shell/games.js";
import { t } from "../shell/texts.js";
import { screenTitle } from "../shell/title.js";
import { onTournamentNews } from "./news.js";
import { tournamentRow } from "./row.js";

const PARTS = { open: ["open"], playing: ["playing"], past: ["ended", "called_off"] };
const PAGE = 20;

/** @param {HTMLElement} root @param {Visit} visit */
export async function show(root, { signal }) {
  screenTitle.set(t("tournament.title"));
  await Promise.all([learnGameNames(), loadStyle("/web/lobby/lobby.css"), loadStyle("/web/tournaments/list.css")]);
  const parts = Object.entries(PARTS).map(([name, states]) => pagedPart(name, states, signal));
  const reload = () => Promise.all(parts.map((part) => part.reload()));
  await reload();
  onTournamentNews(reload, signal);
  watchLobby(signal);
  const create = h("a", { class: "button primary", href: "#/tournaments/new" }, icon("plus"), t("tournament.create.title"));
  put(root, h("div", { class: "tournament-list stack" }, h("header", { class: "heading" }, h("h1", {}, t("tournament.title")), create), parts.map(({ element }) => element)));
}

/** A reload keeps as many pages as the reader has opened. @param {string} name @param {string[]} states @param {AbortSignal} signal */
function pagedPart(name, states, signal) {
  const list = h("ul", { class: "listing", "data-empty": t("tournament.list.none_open") });
  const fill = steadyRows(list);
  const more = button(t("account.more"), () => (pages++, reload()));
  const element = h("section", { class: "stack", "data-part": name }, h("h2", { class: "eyebrow" }, t(`tournament.list.${name}`)), list, more);
  let pages = 1;

  async function reload() {
    /** @type {TournamentSummary[]} */
    const found = [];
    let next = null;
    for (let page = 0; page < pages && (!page || next !== null); page++) {
      /** @type {{tournaments: TournamentSummary[], next: number | null}} */
      const answer = await get("/v1/tournaments", [...states.map((state) => ["state", state]), ["limit", PAGE], ...(page ? [["before", next]] : [])], signal);
      found.push(...answer.tournaments);
      next = answer.next;
    }
    fill(found.map(tournamentRow));
    more.hidden = next === null;
    element.hidden = name !== "open" && !found.length;
  }

  return { element, reload };
}
