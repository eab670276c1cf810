// A knockout's bracket, for two seats or a shootout. Each table stands level with those that lead to it.

import { h, set } from "../../kit/dom.js";
import { steadyRows } from "../../lobby/lists.js";
import { shownName, t } from "../../shell/texts.js";
import { roundName } from "../words.js";
import { roundChoice } from "./boards.js";
import { pairingCard } from "./pairing.js";

/** Rounds that are over and have more tables than this are left out, until the reader asks for them. */
const MOST_TABLES = 8;
const narrow = matchMedia("(max-width: 720px)");

/** @typedef {{pairing?: Pairing, expected: (string | null)[], first: number, span: number, forks: number[]}} Slot
 * `first` and `span` are its rows of the grid. `forks` are the middles of the tables that lead to it, as parts of its own height. */

export function bracketView() {
  const grid = bracketGrid(true);
  const from = roundChoice(t("tournament.from_round"), () => draw(shown));
  const head = h("div", { class: "heading" }, h("h2", { class: "eyebrow" }, t("tournament.from_round")), from.element);
  /** @type {Tournament} */
  let shown;

  /** @param {Tournament} tournament */
  function draw(tournament) {
    shown = tournament;
    const [shape, paired] = [tournament.bracket, tournament.rounds.length];
    const fits = narrow.matches ? Math.max(1, shape.length - 1) : shape.findIndex((tables) => tables.length <= MOST_TABLES) + 1;
    head.hidden = shape.length < 3;
    grid.draw(tournament, from.offer(tournament, shape.length, Math.min(paired, fits)));
  }

  const region = h("div", { class: "scrolls", role: "region", tabindex: 0, "aria-label": t("tournament.views.bracket") }, grid.element);
  return { element: h("section", { class: "panel" }, head, region), draw };
}

/** @param {boolean} hasLinks */
export function bracketGrid(hasLinks) {
  const element = h("div", { class: "bracket" });
  const fill = steadyRows(element);

  /** @param {Tournament} tournament @param {number} from The first round to show. */
  function draw(tournament, from) {
    const rounds = slotsOf(tournament, from);
    set(element, { "data-long": rounds.length > 3 || rounds[0].length * tournament.seats > 12, vars: { rounds: rounds.length, tables: rounds[0].length } });
    fill(
      rounds.flatMap((slots, column) => {
        const name = roundName(tournament, from + column);
        /** @type {import("../../lobby/lists.js").Row[]} */
        const heading = [[[column, name], () => h("h3", { vars: { column: column + 1 } }, name)]];
        return heading.concat(slots.map((slot) => [[from, column, slot], () => slotElement(tournament, slot, { column, isLast: column === rounds.length - 1, hasLinks })]));
      }),
    );
  }

  return { element, draw };
}

/** @param {Tournament} tournament @param {number} from @returns {Slot[][]} */
function slotsOf({ players, bracket, rounds }, from) {
  /** @type {Map<string, Slot>} */
  let before = new Map();
  const all = bracket.map((tables, round) => {
    const pairingOf = new Map(rounds[round]?.pairings.flatMap((pairing) => pairing.players.map((player) => [player, pairing])));
    /** @type {Map<string, Slot>} */
    const now = new Map();
    const slots = tables.map((seeds, index) => {
      const names = seeds.map((seed) => players[seed]);
      const feeders = [...new Set(names.flatMap((name) => before.get(name) ?? []))].sort((a, b) => a.first - b.first);
      const isFed = round >= from;
      const [first, span] = isFed ? [feeders[0].first, feeders.reduce((sum, feeder) => sum + feeder.span, 0)] : [index, 1];
      /** @type {Slot} */
      const slot = {
        pairing: names.map((name) => pairingOf.get(name)).find(Boolean),
        expected: feeders.map(({ pairing }) => pairing?.advancing[0] ?? null),
        first,
        span,
        forks: isFed ? feeders.map((feeder) => (feeder.first - first + feeder.span / 2) / span) : [],
      };
      for (const name of names) now.set(name, slot);
      return slot;
    });
    before = now;
    return slots;
  });
  return all.slice(from - 1);
}

/** @param {Tournament} tournament @param {Slot} slot @param {{column: number, isLast: boolean, hasLinks: boolean}} place */
function slotElement(tournament, { pairing, expected, first, span, forks }, { column, isLast, hasLinks }) {
  const line = (/** @type {string | null} */ player) =>
    h("span", { class: "pairing-line" }, tournament.seats === 2 && h("small", {}, player && tournament.players.indexOf(player) + 1), h("span", {}, player ? shownName(player) : "–"));
  const card = pairing ? pairingCard(tournament, pairing, { hasLink: hasLinks }) : h("div", { class: "pairing", "data-state": "due" }, expected.map(line));
  const vars = { column: column + 1, row: first + 2, span, top: forks[0], bottom: forks.at(-1) };
  return h("div", { class: "bracket-slot", "data-fed": forks.length > 0, "data-feeds": !isLast, vars }, card);
}
