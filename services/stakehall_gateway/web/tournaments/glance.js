// On the front page: the tournaments that are open or in play, if there are any.

import { h } from "../kit/dom.js";
import { steadyRows } from "../lobby/lists.js";
import { get } from "../shell/api.js";
import { t } from "../shell/texts.js";
import { onTournamentNews } from "./news.js";

const QUERY = [["state", "open"], ["state", "playing"], ["limit", "3"]];

/** @param {HTMLElement} root @param {{signal: AbortSignal}} context */
export async function mount(root, { signal }) {
  const list = h("ul", { class: "listing" });
  const fill = steadyRows(list);
  const head = h("header", {}, h("h2", { class: "eyebrow" }, t("tournament.title")), h("a", { href: "#/tournaments" }, t("tournament.list.all")));
  const section = h("section", { class: "glance" }, head, list);

  async function load() {
    /** @type {{tournaments: TournamentSummary[]}} */
    const { tournaments } = await get("/v1/tournaments", QUERY, signal);
    if (!tournaments.length) return section.remove();
    // Most visits find none, and so never load this.
    fill(tournaments.map((await import("./row.js")).tournamentRow));
    if (!root.contains(section)) root.append(section);
  }

  onTournamentNews(load, signal);
  await load().catch(() => null); // the front page does without
}
