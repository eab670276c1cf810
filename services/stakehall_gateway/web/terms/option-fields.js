// One field for each kind of option. A field's value is undefined while it is the usual one.

import { h } from "../kit/dom.js";
import { choice, field } from "../shell/controls.js";
import { formatNumber, t } from "../shell/texts.js";
import { formatLength } from "../shell/times.js";
import { readClock, readTime } from "./options.js";
import { optionName, valueInWords } from "./words.js";

/** @typedef {{element: HTMLElement, typed?: HTMLInputElement, value: () => unknown, show: (value?: any) => void}} OptionField */
/** @typedef {GameDetail["option_details"][string]} Option */

/** @param {string} name @param {Option} option @param {import("./words.js").Texts} texts @returns {OptionField} */
export function optionField(name, option, texts) {
  const label = optionName(name, texts);
  const { kind, least, most } = option;
  /** @param {unknown} value */
  const inWords = (value) => valueInWords(name, value, texts);
  if (kind === "list") return ticks(label, option, inWords);
  if (kind === "text") return textLine(label);
  if (kind === "word" || kind === "flag") return hinted(pills(label, option, inWords), name === "rated" && t("terms.hints.rated"));
  const typed = h("input", { autocomplete: "off", placeholder: t("terms.other"), "aria-label": t("terms.typed", { what: label }) });
  if (kind === "number") {
    Object.assign(typed, { type: "number", min: least ?? "", max: most ?? "" });
    return pills(label, option, inWords, typed);
  }
  Object.assign(typed, { maxLength: 30, autocapitalize: "none" });
  typed.dataset.refused = t(`terms.refused.${kind}`);
  return hinted(pills(label, option, kind === "clock" ? clockPreset : (time) => formatLength(readTime(time)), typed), t(`terms.hints.${kind}`));
}

/** As players write it: minutes, and seconds for each move. @param {string} spelt */
function clockPreset(spelt) {
  const { bank_ms: bankMs, increment_ms: incrementMs } = readClock(spelt);
  return `${formatNumber(bankMs / 60_000)}+${formatNumber(incrementMs / 1000)}`;
}

/** @param {OptionField} made @param {string | false} hint */
function hinted(made, hint) {
  if (hint) made.element.append(h("small", {}, hint));
  return made;
}

/** Presets, with the usual value among them. `typed` takes any other. Showing null leaves all of them clear.
 * @param {string} label @param {Option} option @param {(value: any) => string} inWords @param {HTMLInputElement} [typed] @returns {OptionField} */
function pills(label, { kind, choices, default: usual }, inWords, typed) {
  const presets = usual === null || choices.includes(usual) ? [...choices] : [...choices, usual];
  if (kind === "time" || kind === "number") presets.sort((a, b) => (readTime(a) || a) - (readTime(b) || b));
  const { element } = choice(label, presets.map((value) => [String(value), inWords(value)]), [], { onChange: () => typed && (typed.value = "") });
  const radios = [...element.querySelectorAll("input")];
  if (typed) element.lastElementChild?.append(typed);
  typed?.addEventListener("input", () => tick(typed.value.trim() ? null : usual));

  /** @param {unknown} value */
  function tick(value) {
    radios.forEach((radio, place) => (radio.checked = presets[place] === value));
  }

  return {
    element,
    typed,
    value() {
      const written = typed?.value.trim() ? (kind === "number" ? typed.valueAsNumber : typed.value.trim()) : undefined;
      const value = presets[radios.findIndex((radio) => radio.checked)] ?? written;
      return value === usual ? undefined : value;
    },
    show(value = usual) {
      const isPreset = presets.includes(value) || value === null;
      tick(isPreset || typed ? value : usual);
      if (typed) typed.value = isPreset ? "" : String(value);
    },
  };
}

/** @param {string} label @param {Option} option @param {(value: any) => string} inWords @returns {OptionField} */
function ticks(label, { choices, default: usual }, inWords) {
  const { element, values } = choice(label, choices.map((item) => [item, inWords(item)]), [], { many: true });
  return {
    element,
    value() {
      const ticked = values();
      if (String(ticked.toSorted()) === String(usual.toSorted())) return undefined;
      return ticked.length ? ticked : "none";
    },
    show: (value = usual) => element.querySelectorAll("input").forEach((box) => (box.checked = Array.isArray(value) && value.includes(box.value))),
  };
}

/** @param {string} label @returns {OptionField} */
function textLine(label) {
  const typed = h("input");
  return { element: field(label, typed, t("hall.option_hint")), typed, value: () => typed.value.trim() || undefined, show: (value = "") => (typed.value = value) };
}
