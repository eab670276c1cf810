// Building a bid. It starts at the lowest that is legal, and can only be stepped to legal ones.

import { actionBar, stepper } from "/web/kit/actions.js";
import { die } from "/web/kit/dice.js";
import { h } from "/web/kit/dom.js";

/** @param {Stage} stage */
export function bidBuilder(stage) {
  /** @type {string[]} */
  let legal = [];
  let [quantity, face] = [1, 1];
  const quantities = stepper(stage.t("ui.quantity"), (step) => choose(quantity + step, face));
  const faces = stepper(stage.t("ui.face"), (step) => choose(quantity, face + step));
  const actions = actionBar(stage);
  const element = h("div", { class: "builder" }, h("div", { class: "row centre" }, quantities.element, faces.element), actions.element);

  /** @param {number} many @param {number} pips */
  const isLegal = (many, pips) => legal.includes(`bid ${many} ${pips}`);

  /** @param {number} many @param {number} pips Raised, if that many need a higher face. */
  function choose(many, pips) {
    quantity = many;
    face = [1, 2, 3, 4, 5, 6].find((each) => each >= pips && isLegal(many, each)) ?? pips;
    quantities.show(quantity, isLegal(quantity - 1, 6), isLegal(quantity + 1, 6));
    faces.show(die(face), isLegal(quantity, face - 1), isLegal(quantity, face + 1));
    actions.show(
      [
        { id: "bid", move: `bid ${quantity} ${face}`, label: stage.t("ui.bid"), tone: "primary" },
        { move: "liar", label: stage.t("ui.liar"), tone: "danger" },
      ],
      legal,
    );
  }

  return {
    element,
    /** @param {string[]} moves @param {boolean} isPlaying */
    offer(moves, isPlaying) {
      legal = moves;
      element.hidden = !isPlaying;
      const lowest = /^bid (\d+) (\d)$/.exec(moves[0] ?? "");
      choose(Number(lowest?.[1] ?? quantity), Number(lowest?.[2] ?? face));
    },
  };
}
