// High Card: both cards are dealt face down, one's own turns over, and then the rival's.

import { cardTable, eventOf } from "/web/kit/card-table.js";
import { card, stock } from "/web/kit/cards.js";
import { FRENCH } from "/web/kit/cards/french.js";
import { h, put, range } from "/web/kit/dom.js";
import { pop } from "/web/kit/motion.js";
import { seatsFromMine } from "/web/kit/seats.js";

/**
 * @typedef {{cards: string[], winner: number | null}} Round
 * @typedef {{round: number, phase: "deal" | "peek" | "shown", cards: (string | null)[], wins: number[],
 *   needed: number, history: Round[]}} View
 */

const VERDICTS = ["round_won", "round_tied"];
const EARLIER_ROUNDS_SHOWN = 4;

/** @param {HTMLElement} root @param {Stage} stage @returns {Board<View>} */
export function mount(root, stage) {
  const table = cardTable(stage, FRENCH);
  const [deck, goal] = [stock(FRENCH), h("p", { class: "printed" })];
  const earlier = h("div", { class: "earlier", role: "group", "aria-label": stage.t("ui.earlier") });
  table.centre.append(goal, table.caption);
  table.element.append(deck, earlier);
  root.append(table.element);

  /** @param {Snapshot<View>} snapshot */
  function story({ view: { phase, history }, seat }) {
    if (phase !== "shown") return stage.t(phase === "peek" && seat === null ? "ui.peek_watched" : `ui.${phase}`);
    const { winner } = history[history.length - 1];
    return winner === null ? stage.t("ui.tied") : stage.t(winner === seat ? "ui.won" : "ui.taken", { seat: winner });
  }

  /** All that would give the round away while a card is still turning. @param {Snapshot<View>} snapshot */
  function drawStanding(snapshot) {
    const { view } = snapshot;
    const isShown = view.phase === "shown";
    const winner = isShown ? view.history[view.history.length - 1].winner : null;
    table.seat(snapshot, (seat) => ({ score: view.wins[seat], note: range(view.needed).map((win) => (win < view.wins[seat] ? "●" : "○")).join("") }));
    if (winner !== null) table.hand(winner).show([view.cards[winner]], { lit: [view.cards[winner] ?? ""] });
    put(goal, stage.t("ui.first_to", view));
    put(table.caption, story(snapshot));
    const rounds = view.history.slice(0, isShown ? -1 : undefined).slice(-EARLIER_ROUNDS_SHOWN);
    put(earlier, rounds.map((round) => pair(round, seatsFromMine(snapshot))));
  }

  return {
    drawsSeats: true,
    ownSounds: VERDICTS,
    status: ({ view, result }) => (result ? undefined : stage.t("ui.round", view)),
    async update(snapshot, events) {
      const isTurning = eventOf(events, "shown");
      if (!isTurning) drawStanding(snapshot);
      const from = events.length > 0 && deck;
      // For a spectator both cards turn in this step, one after the other.
      for (const seat of seatsFromMine(snapshot)) {
        const motion = table.hand(seat).show([snapshot.view.cards[seat]], { from });
        if (isTurning) await motion;
      }
      drawStanding(snapshot);
      const verdict = events.find((event) => VERDICTS.includes(event.type));
      if (!verdict) return;
      stage.sound(verdict.type);
      await pop(table.caption);
    },
  };
}

/** @param {Round} round @param {number[]} seats */
function pair({ cards, winner }, seats) {
  return h("div", {}, seats.map((seat) => h("span", { "data-beaten": winner !== seat }, card(FRENCH, cards[seat]))));
}
