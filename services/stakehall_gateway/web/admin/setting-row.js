// One key of the settings: its comment, its value, where that comes from, and any refusal of it.

import { h, put, set } from "../kit/dom.js";
import { newId } from "../shell/api.js";
import { button } from "../shell/controls.js";
import { t } from "../shell/texts.js";
import { VERBATIM } from "./forms.js";

const COLOUR = /^#[0-9a-f]{6}$/i;
const SWITCH = ["true", "false"];

/** @typedef {string | string[] | null} Written A value as a yml file would give it. */
/** @typedef {{key: string, value: Written, default: Written, source: string, comment: string}} Key */

/**
 * @param {Key} entry @param {Map<string, Written>} drafts The unsaved values, which the row keeps up to date.
 * @param {{onEdit: () => unknown, onReset: () => unknown}} hooks
 */
export function settingRow(entry, drafts, { onEdit, onReset }) {
  const { key, source, comment } = entry;
  const id = newId();
  const { input, beside, read } = editorOf(entry, drafts.has(key) ? (drafts.get(key) ?? null) : entry.value);
  set(input, { id, name: key, "aria-describedby": `${id}-problem ${id}-comment ${id}-source` });
  const problem = h("p", { class: "problem", id: `${id}-problem` });
  const unsaved = h("b", { hidden: !drafts.has(key) }, t("admin.settings.unsaved"), " · ");
  const reset = source === "admin" && button(t("admin.settings.reset"), onReset, { "aria-label": t("admin.settings.reset_key", { key }) });
  const element = h(
    "div",
    { class: "desk-key", "data-key": key, "data-edited": source === "admin" },
    h("div", {}, h("label", { for: id }, key), h("small", { id: `${id}-comment`, lang: "en" }, comment)),
    h("div", {}, h("div", { class: "desk-line" }, input, beside, reset), problem, h("small", { id: `${id}-source` }, unsaved, origin(entry))),
  );

  /** @param {string} cause Empty for none. */
  function refuse(cause) {
    put(problem, cause || null);
    input.ariaInvalid = cause ? "true" : null;
  }

  element.addEventListener("input", () => {
    unsaved.hidden = spelt(read()) === spelt(entry.value);
    if (unsaved.hidden) drafts.delete(key);
    else drafts.set(key, read());
    refuse("");
    onEdit();
  });
  return { key, element, input, refuse };
}

/** @param {Written} value */
const spelt = (value) => [value ?? []].flat().join("\n");

/** @param {Written} value */
function inWords(value) {
  if (SWITCH.includes(spelt(value))) return t(value === "true" ? "admin.settings.is_on" : "admin.settings.is_off");
  return spelt(value).replaceAll("\n", ", ") || t("admin.settings.empty");
}

/** @param {Key} entry */
function origin({ source, default: fallback }) {
  const value = inWords(fallback);
  if (source === "default") return t("admin.settings.by_default", { value });
  return source === "admin" ? t("admin.settings.by_admin", { value }) : t("admin.settings.by_source", { source, value });
}

/** The API names no types, so the control follows from what the default looks like.
 * @param {Key} entry @param {Written} value @returns {{input: HTMLElement, beside?: Child, read: () => Written}} */
function editorOf(entry, value) {
  if (Array.isArray(entry.default) || Array.isArray(entry.value)) {
    const lines = h("textarea", { ...VERBATIM, rows: 3, placeholder: t("admin.settings.one_a_line") }, spelt(value));
    return { input: lines, read: () => lines.value.split("\n").map((line) => line.trim()).filter(Boolean) };
  }
  if ([entry.default, value].every((each) => SWITCH.includes(spelt(each)))) {
    const select = h("select", {}, SWITCH.map((each) => h("option", { value: each, selected: each === value }, inWords(each))));
    return { input: select, read: () => select.value };
  }
  const input = h("input", { ...VERBATIM, value: spelt(value), placeholder: t("admin.settings.empty") });
  return { input, beside: COLOUR.test(spelt(entry.default)) && colourWell(entry.key, input), read: () => input.value.trim() || null };
}

/** @param {string} key @param {HTMLInputElement} input */
function colourWell(key, input) {
  const well = h("input", { type: "color", "aria-label": t("admin.settings.pick_colour", { key }) });
  const follow = () => COLOUR.test(input.value) && (well.value = input.value);
  well.addEventListener("input", () => (input.value = well.value));
  input.addEventListener("input", follow);
  follow();
  return well;
}
