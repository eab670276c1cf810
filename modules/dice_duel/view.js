// Dice Duel: each player's two dice and their total, face to face.

import { actionBar } from "/web/kit/actions.js";
import { diceRow } from "/web/kit/dice.js";
import { h, put, range, set } from "/web/kit/dom.js";
import { pop } from "/web/kit/motion.js";
import { seatRing } from "/web/kit/seats.js";

/** @typedef {{round: number, wins: number[], wins_needed: number, first: number,
 *   throws: ({dice: number[], total: number} | null)[], winner: number | null}} View */

/** @param {HTMLElement} root @param {Stage} stage @returns {Board<View>} */
export function mount(root, stage) {
  const [ring, actions, caption] = [seatRing(stage), actionBar(stage), h("p", { class: "caption" })];
  const hands = range(2).map((seat) => {
    const [dice, total] = [diceRow(), h("b", { class: "total" })];
    const element = h("div", { class: "throw", vars: { "look-die": stage.look[seat ? "second" : "first"] } }, dice.element, total);
    ring.spot(seat).append(element);
    return { element, dice, total };
  });
  ring.centre.append(caption);
  ring.element.append(actions.element);
  root.append(ring.element);

  /** All that must wait until the dice have landed. @param {Snapshot<View>} snapshot */
  function tell(snapshot) {
    const { throws, winner, wins, wins_needed: needed } = snapshot.view;
    ring.update(snapshot, (seat) => ({ score: `${wins[seat]}/${needed}` }));
    hands.forEach(({ element, total }, seat) => {
      set(element, { "data-verdict": winner === null ? null : winner === seat ? "won" : "lost" });
      put(total, throws[seat]?.total);
    });
    const key = !throws.every(Boolean) ? "ui.round" : winner === null ? "ui.tied" : "log.round_won";
    put(caption, stage.t(key, { ...snapshot.view, seat: winner }));
  }

  return {
    drawsSeats: true,
    ownSounds: ["round_won", "round_tied"],
    async update(snapshot, events) {
      const isPlaying = snapshot.seat !== null && !stage.replay && !snapshot.result;
      actions.show([isPlaying && { label: stage.t("ui.throw"), move: "throw", tone: "primary" }], snapshot.legal);
      hands.forEach(({ dice }, seat) => dice.show(snapshot.view.throws[seat]?.dice ?? [null, null]));
      const hand = hands[events.find(({ type }) => type === "thrown")?.seat];
      if (hand) await hand.dice.roll();
      tell(snapshot);
      for (const { type } of events) if (type === "round_won" || type === "round_tied") stage.sound(type);
      await pop(hand?.total);
    },
  };
}
