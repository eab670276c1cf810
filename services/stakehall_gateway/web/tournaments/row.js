// A tournament as a row of a list.

import { chipCount } from "../kit/chips.js";
import { h } from "../kit/dom.js";
import { includesMe } from "../lobby/engagements.js";
import { picture } from "../shell/games.js";
import { t } from "../shell/texts.js";
import { formatMoment } from "../shell/times.js";
import { addressOf, outline, stateLine } from "./words.js";

/** @param {TournamentSummary} tournament @returns {import("../lobby/lists.js").Row} */
export const tournamentRow = (tournament) => [tournament, () => draw(tournament)];

/** @param {TournamentSummary} tournament */
function draw(tournament) {
  const { name, game, state, entry, players, ended_at: endedAt } = tournament;
  const [href, isIn] = [addressOf(tournament), includesMe(players)];
  const title = h("p", {}, h("a", { href }, h("bdi", {}, name)), entry ? chipCount(entry) : h("small", {}, t("hall.free")), tournament.private && h("small", {}, t("tournament.private")));
  const facts = [t("tournament.player_count", { count: players.length }), endedAt && formatMoment(endedAt)].filter(Boolean);
  const verb = endedAt ? "tournament.list.results" : isIn ? "lobby.return" : state === "open" ? "lobby.mine.look" : "hall.watch";
  const link = h("a", { class: `button ${state === "open" && !isIn ? "primary" : ""}`, href }, t(verb), h("span", { class: "unseen" }, `: ${name}`));
  // A list hears of a start and an end, but not of each round.
  const standing = state === "playing" ? t("lobby.matches") : stateLine(tournament);
  return h("li", { class: "tournament-row" }, picture(game), h("div", {}, title, h("small", {}, outline(tournament)), h("span", { class: "time-left" }, standing, facts.map((fact) => ` · ${fact}`))), link);
}
