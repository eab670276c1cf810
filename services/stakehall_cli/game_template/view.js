// The board: a die at each seat, and the two buttons.

import { actionBar } from "/web/kit/actions.js";
import { diceRow } from "/web/kit/dice.js";
import { h, put, range } from "/web/kit/dom.js";
import { seatRing } from "/web/kit/seats.js";

/** @typedef {{round: number, rounds: number, faces: (number | null)[], points: number[], best: number[]}} View */

const MOST_SEATS = 4;

/** @param {HTMLElement} root @param {Stage} stage @returns {Board<View>} */
export function mount(root, stage) {
  const [ring, actions, caption] = [seatRing(stage), actionBar(stage), h("p", { class: "caption" })];
  const dice = range(MOST_SEATS).map(() => diceRow());
  dice.forEach(({ element }, seat) => ring.spot(seat).append(element));
  ring.centre.append(caption);
  ring.element.append(actions.element);
  root.append(ring.element);

  return {
    drawsSeats: true,
    // Everything is drawn from `view`, since a replay jumps about. `events` only add motion.
    async update(snapshot, events) {
      const { view, legal } = snapshot;
      ring.update(snapshot, (seat) => ({ score: view.points[seat] }));
      put(caption, stage.t("ui.round", view));
      view.faces.forEach((face, seat) => {
        const lit = view.best.includes(seat) ? [0] : [];
        dice[seat].show([face], view.best.length ? { lit } : {});
      });
      const isPlaying = snapshot.seat !== null && !stage.replay && !snapshot.result;
      const moves = isPlaying ? ["keep", "throw"] : [];
      actions.show(moves.map((move) => ({ label: stage.t(`ui.${move}`), move, tone: "primary" })), legal);
      const thrown = events.find(({ type }) => type === "peeked");
      if (thrown) await dice[thrown.seat].roll();
    },
  };
}
