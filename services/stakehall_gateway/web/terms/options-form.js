// The host's choice of a game's options. It is folded to one line, and remembered for each game.

import { h, put } from "../kit/dom.js";
import { Refusal } from "../shell/api.js";
import { button } from "../shell/controls.js";
import { remembered } from "../shell/state.js";
import { t, textsOf } from "../shell/texts.js";
import { optionField } from "./option-fields.js";
import { optionsInWords } from "./words.js";

const lastOptions = remembered("options", /** @type {Record<string, Json | undefined>} */ ({}));

/** @param {GameDetail} game @param {boolean} hasHost A standing table has none, to start first or to be remembered. */
export function optionsForm(game, hasHost) {
  const [texts, offered] = [textsOf(game.texts), game.option_details];
  const asked = Object.entries(offered).filter(([name]) => hasHost || name !== "first");
  const fields = new Map(asked.map(([name, option]) => [name, optionField(name, option, texts)]));
  /** A game's variations are what most hosts come to choose, so they stay in view. @param {boolean} isFolded */
  const elements = (isFolded) => [...fields].filter(([name]) => ["list", "text"].includes(offered[name].kind) !== isFolded).map(([, { element }]) => element);
  const words = h("span", { class: "terms" });
  const reset = button(t("terms.reset"), () => {
    show({});
    remember();
    summary.focus();
  });
  const [summary, folded] = [h("summary", {}, h("b", {}, t("terms.title")), words), h("div", { class: "stack" }, elements(true))];
  const fold = h("details", { class: "terms-fold" }, summary, folded);
  const element = h("div", { class: "stack" }, elements(false), fold);

  /** Only those that differ from the usual. @returns {Json} */
  const chosen = () => Object.fromEntries([...fields].map(([name, { value }]) => [name, value()]).filter(([, value]) => value !== undefined));

  /** @param {Json} options */
  function show(options) {
    for (const [name, each] of fields) each.show(name === "turn_time" && options.clock ? null : options[name]);
    sumUp();
  }

  function sumUp() {
    const options = chosen();
    const usualTurn = offered.turn_time && !options.clock && { turn_time: offered.turn_time.default };
    put(words, optionsInWords({ ...usualTurn, ...options }, texts) || t("terms.usual"));
    if (!Object.keys(options).length) reset.remove();
    else if (!folded.contains(reset)) folded.append(reset);
  }

  const remember = () => hasHost && lastOptions.set({ ...lastOptions.value, [game.id]: chosen() });

  /** A clock replaces the turn time, and the other way round. @param {Event} event */
  function onEdit({ target }) {
    const [turn, clock] = [fields.get("turn_time"), fields.get("clock")];
    if (turn?.element.contains(/** @type {Node} */ (target))) clock?.show();
    if (clock?.element.contains(/** @type {Node} */ (target))) turn?.show(clock.value() ? null : undefined);
    for (const { typed } of fields.values()) typed?.setCustomValidity("");
    sumUp();
    remember();
  }

  /** @param {HTMLInputElement} input */
  function report(input) {
    fold.open ||= fold.contains(input);
    input.reportValidity();
  }

  for (const type of ["input", "change"]) element.addEventListener(type, onEdit);
  show((hasHost && lastOptions.value[game.id]) || {});
  return {
    element,
    chosen,
    isValid() {
      const faulty = [...fields.values()].map(({ typed }) => typed).find((typed) => typed && !typed.validity.valid);
      if (faulty) report(faulty);
      return !faulty;
    },
    /** Only the hall reads a typed time. Its refusal goes under the field, and any other is thrown on. @param {unknown} error */
    explain(error) {
      const typed = error instanceof Refusal ? fields.get(error.facts.option)?.typed : undefined;
      if (!typed?.isConnected || !typed.dataset.refused) throw error;
      typed.setCustomValidity(typed.dataset.refused);
      report(typed);
      typed.setCustomValidity("");
    },
  };
}
