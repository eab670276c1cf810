// For a player who is out of a match that goes on: why, and the way to a next game.

import { h, put } from "../kit/dom.js";
import { t } from "../shell/texts.js";

/** @param {Snapshot} snapshot */
export const isOut = ({ seat, out }) => seat !== null && out.includes(seat);

/** @param {HTMLElement} next The link onwards. */
export function outCard(next) {
  const heading = h("h2");
  const element = h("section", { class: "out-card on-dark", hidden: true }, heading, next);
  /** @type {Set<number | null>} */
  const resigned = new Set();
  return {
    element,
    /** @param {Snapshot[]} steps */
    learn(steps) {
      for (const { type, seat } of steps.flatMap((step) => step.events)) if (type === "resigned") resigned.add(seat);
    },
    /** @param {Snapshot} snapshot */
    show(snapshot) {
      element.hidden = !isOut(snapshot) || snapshot.result !== null;
      put(heading, t(resigned.has(snapshot.seat) ? "match.you_resigned" : "match.you_are_out"));
    },
  };
}
