// The buttons of a game.

import { t } from "../shell/texts.js";
import { arrange, h, put, set } from "./dom.js";
import { icon } from "./icons.js";

/**
 * @typedef {object} Action
 * @property {Child} label
 * @property {string} [move] Sent on a press. The button is off while this is not legal.
 * @property {() => unknown} [run] For a button that sends nothing, or works out what to send.
 * @property {string} [id] Keeps the button, and its focus, while its move changes. By default, the move.
 * @property {boolean} [enabled] Overrules `legal`.
 * @property {"primary" | "danger"} [tone]
 */

/** A row of buttons. Each has `data-action`: its id. @param {Stage} stage */
export function actionBar(stage) {
  const element = h("div", { class: "actions" });
  /** @type {Map<string, {button: HTMLElement, press: () => unknown}>} */
  const known = new Map();

  /** @param {Action} action @param {string[]} legal */
  function buttonFor({ label, move, run, id = move ?? String(label), enabled, tone = undefined }, legal) {
    const isOn = enabled ?? (move === undefined || legal.includes(move));
    const button = known.get(id)?.button ?? h("button", { type: "button", onclick: () => known.get(id)?.press() });
    known.set(id, { button, press: () => isOn && (run ? run() : stage.send(move ?? "")) });
    return put(set(button, { class: `button large ${tone ?? ""}`, "data-action": id, "aria-disabled": !isOn }), label);
  }

  return {
    element,
    /** @param {(Action | false | null | undefined)[]} actions @param {string[]} [legal] */
    show(actions, legal = []) {
      arrange(element, actions.flatMap((action) => (action ? [buttonFor(action, legal)] : [])));
    },
  };
}

/** A value between a minus and a plus. @param {string} label @param {(step: -1 | 1) => unknown} onStep */
export function stepper(label, onStep) {
  const [less, more] = /** @type {const} */ ([-1, 1]).map((step) => {
    const name = step < 0 ? "minus" : "plus";
    const onclick = () => button.ariaDisabled !== "true" && onStep(step);
    /** @type {HTMLElement} */
    const button = h("button", { type: "button", class: "button round", "data-step": name, onclick }, icon(name));
    return set(button, { "aria-label": t(`kit.${name}`, { what: label }) });
  });
  const value = h("output");
  return {
    element: h("div", { class: "stepper", role: "group", "aria-label": label }, less, value, more),
    /** @param {Child} shown @param {boolean} canLower @param {boolean} canRaise */
    show(shown, canLower, canRaise) {
      put(value, shown);
      set(less, { "aria-disabled": !canLower });
      set(more, { "aria-disabled": !canRaise });
    },
  };
}
