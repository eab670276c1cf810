// Every board of a round, each a link to watch it or to look back at it.

import { h, put, range } from "../../kit/dom.js";
import { includesMe } from "../../lobby/engagements.js";
import { steadyRows } from "../../lobby/lists.js";
import { t } from "../../shell/texts.js";
import { boardAddress, roundName } from "../words.js";
import { pairingCard } from "./pairing.js";
import { shortener } from "./shortened.js";

/** Past this many boards, the reader's own is put first. */
const MOST_IN_SIGHT = 6;
/** Past this many, those in play come next, and the rest wait to be asked for. */
const MOST_AT_FIRST = 24;

/** A choice of round that follows the tournament until the reader picks another.
 * @param {string} label @param {() => unknown} onChange */
export function roundChoice(label, onChange) {
  const element = h("select", { "aria-label": label });
  let [picked, usual] = [0, 0];
  element.addEventListener("change", () => {
    picked = Number(element.value) === usual ? 0 : Number(element.value);
    onChange();
  });
  return {
    element,
    /** Gives the round to show. @param {Tournament} tournament @param {number} count @param {number} unlessPicked */
    offer(tournament, count, unlessPicked) {
      usual = unlessPicked;
      if (element.length !== count) put(element, range(count).map((index) => h("option", { value: index + 1 }, roundName(tournament, index + 1))));
      if (element.value !== String(picked || usual)) element.value = String(picked || usual);
      return picked || usual;
    },
  };
}

/** @param {Tournament} tournament @param {Pairing} pairing @param {number} index */
export const boardName = ({ seats }, { players }, index) => (players.length > 1 ? t(seats > 2 ? "tournament.table" : "tournament.board", { number: index + 1 }) : "");

export function boardsView() {
  const list = h("ul", { class: "pairings" });
  const fill = steadyRows(list);
  const short = shortener(MOST_AT_FIRST, () => draw(shown));
  const rounds = roundChoice(t("tournament.which_round"), () => draw(shown));
  /** @type {Tournament} */
  let shown;

  /** @param {Tournament} tournament */
  function draw(tournament) {
    shown = tournament;
    const round = rounds.offer(tournament, tournament.rounds.length, tournament.rounds.length);
    const { pairings } = tournament.rounds[round - 1];
    const urgency = (/** @type {Pairing} */ { players, state }) => 2 * Number(pairings.length > MOST_IN_SIGHT && includesMe(players)) + Number(pairings.length > MOST_AT_FIRST && state === "playing");
    const ordered = [...pairings.entries()].sort(([, a], [, b]) => urgency(b) - urgency(a));
    fill(short.cut(ordered, () => false).map(([index, pairing]) => [[round, pairing], () => boardItem(tournament, pairing, index)]));
  }

  return { element: h("section", { class: "panel" }, h("div", { class: "heading" }, h("h2", { class: "eyebrow" }, t("tournament.views.boards")), rounds.element), list, short.element), draw };
}

/** @param {Tournament} tournament @param {Pairing} pairing @param {number} index */
function boardItem(tournament, pairing, index) {
  const earlier = pairing.matches.slice(0, -1).map((match, place) => h("a", { href: boardAddress(tournament, match) }, t("tournament.game_number", { number: place + 1 })));
  return h("li", {}, pairingCard(tournament, pairing, { label: boardName(tournament, pairing, index) }), earlier.length > 0 && h("small", { class: "row" }, earlier));
}
