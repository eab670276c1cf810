// Uno: the shedding table, with penalties to answer, the challenge, and a seat for a watcher.

import { eventOf } from "/web/kit/card-table.js";
import { cardRow } from "/web/kit/cards.js";
import { COLOURS } from "/web/kit/cards/colours.js";
import { h, put } from "/web/kit/dom.js";
import { beat, pop } from "/web/kit/motion.js";
import { sheddingTable } from "/web/kit/shedding/table.js";
import { lateSeat } from "./late-seat.js";

/**
 * @typedef {import("/web/kit/shedding/table.js").View & {variations: string[], penalty: number,
 *   accused: number | null, shown: {seat: number, cards: string[]} | null, score: number | null}} View
 */

const VERDICT_MS = 700;

/** @param {HTMLElement} root @param {Stage} stage @returns {Board<View>} */
export function mount(root, stage) {
  const late = lateSeat(stage, () => table.redraw());
  const table = sheddingTable(stage, { actions, advice, speech });
  const [variations, whose, cards] = [h("p", { class: "printed" }), h("small"), cardRow(COLOURS)];
  const evidence = h("div", { class: "evidence" }, whose, cards.element);
  table.centre.prepend(variations);
  table.centre.append(evidence);
  root.append(table.element);

  /** @param {Snapshot<View>} snapshot @returns {import("/web/kit/actions.js").Action[] | undefined} */
  function actions(snapshot) {
    const { view, legal, seat } = snapshot;
    if (seat === null) return late.actions(snapshot);
    if (!view.penalty || !legal.length) return undefined;
    const take = { id: "draw", move: "pa", label: stage.t("ui.take", { count: view.penalty }) };
    return legal.includes("ch") ? [take, { move: "ch", label: stage.t("ui.challenge"), tone: "primary" }] : [take];
  }

  /** @param {Snapshot<View>} snapshot @param {boolean} canPlay */
  function advice({ view: { penalty: count, accused, colour, order, score }, legal }, canPlay) {
    if (score !== null) return stage.t("ui.score", { score });
    if (!count || !colour) return undefined;
    if (!legal.length) return stage.t("ui.facing", { seat: order[0], count });
    if (accused !== null) return stage.t("ui.may_challenge", { seat: accused, count });
    return stage.t(canPlay ? "ui.you_face" : "ui.you_must_take", { count });
  }

  /** @param {GameEvent} event @param {number} seat */
  function speech(event, seat) {
    if (event.type === "challenged" && event.accused === seat) return stage.t(`ui.${event.verdict}`);
    if (event.type === "cancelled" && event.seat === seat) return stage.t("ui.cancelled");
    return event.type === "dealt_in" && event.seat === seat ? stage.t("ui.joined") : undefined;
  }

  return {
    drawsSeats: true,
    update(snapshot, events) {
      const { shown } = snapshot.view;
      put(variations, snapshot.view.variations.map(stage.word).join(" · "));
      variations.hidden = !snapshot.view.variations.length;
      evidence.hidden = !shown || snapshot.result !== null;
      put(whose, shown && stage.t("ui.shown", shown));
      cards.show(shown?.cards ?? []);
      if (eventOf(events, "hand_shown")) pop(evidence);
      return Promise.all([table.update(snapshot, events), eventOf(events, "challenged") && beat(VERDICT_MS)]);
    },
  };
}
