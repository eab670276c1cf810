// Beside a tournament: its prizes, its link and files, and its rules.

import { chipCount } from "../kit/chips.js";
import { h, put } from "../kit/dom.js";
import { icon } from "../kit/icons.js";
import { path } from "../shell/api.js";
import { button, linkBox, panel } from "../shell/controls.js";
import { keyFor } from "../shell/link-key.js";
import { saveFile } from "../shell/save-file.js";
import { formatNumber, t } from "../shell/texts.js";
import { formatLength } from "../shell/times.js";
import { addressOf, kindOf } from "./words.js";

/** @param {Tournament} first */
export function detailsPanels(first) {
  const [shares, note] = [h("ol", { class: "prize-list" }), h("small")];
  const files = h("div", { class: "row" }, fileKinds(first).map((kind) => button(t("fair.download", { format: kind.toUpperCase() }), () => download(first, kind))));
  const projector = h("a", { class: "button", href: addressOf(first, "/projector"), target: "_blank" }, icon("screen"), t("tournament.projector"));
  const prizes = panel(t("tournament.prizes"), shares, note);
  const share = panel(t("match.share"), first.private && h("small", {}, t(first.invited.length ? "tournament.share_invited" : "tournament.share_private")), linkBox(addressOf(first)), projector, files);

  /** @param {Tournament} tournament */
  function draw(tournament) {
    const { entry, state, rounds, pool, fee_percent: fee } = tournament;
    prizes.hidden = !entry || !["open", "playing"].includes(state);
    files.hidden = !rounds.length;
    put(shares, prizeItems(tournament));
    put(note, t("tournament.pool_note", { pool: formatNumber(pool), fee: formatNumber(fee) }));
  }

  return { prizes, share, rules: rulesOf(first), draw };
}

/** What each place would get if nobody were level, without the odd chips. @param {TournamentSummary} tournament */
export function prizeItems({ prizes, pool, players, state }) {
  // While entries are open, more players may come to fill the places.
  const filled = state === "open" ? prizes : prizes.slice(0, players.length);
  const whole = filled.reduce((sum, share) => sum + share, 0);
  return filled.map((share, index) =>
    h("li", {}, h("span", { class: "rank", "data-rank": index + 1 }, index + 1), h("small", {}, t("tournament.percent", { share })), chipCount(Math.floor((pool * share) / whole))),
  );
}

/** @param {Tournament} tournament */
const fileKinds = ({ game, format }) => ["csv", ...(game === "chess" ? ["pgn"] : []), ...(format === "swiss" ? ["trf"] : [])];

/** @param {Tournament} tournament @param {string} format */
function download({ id, name }, format) {
  return saveFile(`${name.replace(/[^\p{L}\p{N}]+/gu, "-").replace(/^-|-$/g, "") || id}.${format}`, path`/v1/tournaments/${id}/download`, { format, ...keyFor(id) });
}

/** @param {Tournament} tournament */
function rulesOf(tournament) {
  const { format, entry, round_pause_ms: pauseMs } = tournament;
  const lines = [
    `${t(`tournament.about.${kindOf(tournament)}`)} ${t(`tournament.rules.${format}`)}`,
    `${t("tournament.rules.no_show")} ${pauseMs ? t("tournament.rules.pause", { time: formatLength(pauseMs) }) : ""}`,
    entry > 0 && t("tournament.rules.prizes"),
  ];
  return panel(t("tournament.rules.title"), h("div", { class: "prose" }, lines.map((line) => line && h("p", {}, line))));
}
