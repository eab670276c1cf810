// One table of a round, as a card that leads to its match.

import { h } from "../../kit/dom.js";
import { includesMe } from "../../lobby/engagements.js";
import { shownName, t } from "../../shell/texts.js";
import { boardAddress, formatPoints } from "../words.js";

/** What the score alone does not tell. @param {Pairing} pairing */
function pairingNote({ state, decided_by: decidedBy, matches }) {
  if (state === "playing") return matches.length > 1 ? t("tournament.game_number", { number: matches.length }) : t("tournament.live");
  return decidedBy === "play" ? matches.length > 1 && t("tournament.after_games", { count: matches.length }) : t(`tournament.decided.${decidedBy}`);
}

/** @param {Tournament} tournament @param {Pairing} pairing @param {{label?: string, hasLink?: boolean}} [options] */
export function pairingCard(tournament, pairing, { label, hasLink = true } = {}) {
  const { players, points, places, match, state } = pairing;
  const isKnockout = tournament.format === "knockout";

  /** @param {string} player @param {number} seat */
  function line(player, seat) {
    const isWinner = isKnockout ? pairing.advancing.includes(player) : players.length > 1 && points?.[seat] === 1;
    const place = places && t("tournament.place_short", { place: places[seat] });
    const isScored = points && (players.length > 1 || tournament.format === "swiss");
    const figure = tournament.seats > 2 ? place : isScored && formatPoints(points[seat]);
    const seed = isKnockout && tournament.seats === 2 && h("small", {}, tournament.players.indexOf(player) + 1);
    const mark = isKnockout && isWinner && h("span", { class: "unseen" }, ` ${t("kit.winner")} `);
    return h("span", { class: "pairing-line", "data-won": isWinner }, seed, h("span", {}, shownName(player)), h("b", {}, figure), mark);
  }

  const lines = players.map(line);
  const order = [...players.keys()].sort((a, b) => (places && tournament.seats > 2 ? places[a] - places[b] : 0));
  const note = pairingNote(pairing);
  const props = { class: "pairing", "data-state": state, "data-mine": includesMe(players) };
  const content = [(label || note) && h("small", { class: "pairing-head" }, h("span", {}, label), note && h("em", {}, note)), order.map((seat) => lines[seat])];
  return match && hasLink ? h("a", { ...props, href: boardAddress(tournament, match) }, content) : h("div", props, content);
}
