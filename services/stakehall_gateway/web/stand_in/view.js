// For a game with no view.js of its own: its view as a list, and a button for each legal move.

import { actionBar } from "/web/kit/actions.js";
import { h, put } from "/web/kit/dom.js";

/** @param {HTMLElement} root @param {Stage} stage @returns {Board<Json>} */
export function mount(root, stage) {
  const facts = h("dl", { class: "plain-facts" });
  const moves = actionBar(stage);
  root.append(h("div", { class: "felt" }, facts, moves.element));

  /** @param {unknown} value @returns {string} */
  function spell(value) {
    if (value === null) return "·";
    if (Array.isArray(value)) return value.map(spell).join(value.some((item) => item instanceof Object) ? " | " : " ");
    if (value instanceof Object) return Object.entries(value).map(([key, item]) => `${stage.word(key)}: ${spell(item)}`).join(", ");
    return stage.word(String(value));
  }

  return {
    update({ view, legal }) {
      put(facts, Object.entries(view).map(([key, value]) => [h("dt", {}, stage.word(key).replaceAll("_", " ")), h("dd", {}, spell(value))]));
      moves.show(legal.map((move) => ({ move, label: stage.word(move) })), legal);
    },
  };
}
