// Says what is wrong with a field under it, in the reader's language, in place of the browser's own bubble.

import { h } from "../kit/dom.js";
import { formatNumber, t } from "./texts.js";

/** @type {{input: HTMLInputElement, line: HTMLElement} | null} */
let shown = null;
/** A form reports all its faulty fields in one go, and only the first is shown. */
let isReporting = false;

export function startFieldProblems() {
  addEventListener("invalid", onInvalid, { capture: true });
  for (const type of ["input", "change", "submit"]) addEventListener(type, clear, { capture: true });
}

/** @param {Event} event */
function onInvalid(event) {
  const input = event.target;
  if (!(input instanceof HTMLInputElement)) return;
  event.preventDefault();
  if (isReporting) return;
  isReporting = true;
  setTimeout(() => (isReporting = false));
  clear();
  shown = { input, line: h("p", { class: "problem", role: "alert" }, problemOf(input)) };
  (input.closest(".field") ?? input.parentElement)?.append(shown.line);
  input.ariaInvalid = "true";
  input.focus();
  shown.line.scrollIntoView({ block: "nearest" });
}

function clear() {
  if (!shown) return;
  shown.line.remove();
  shown.input.ariaInvalid = null;
  shown = null;
}

/** A field with a `pattern` says what it takes in `data-mismatch`. @param {HTMLInputElement} input */
function problemOf({ validity, validationMessage, value, min, max, minLength, dataset }) {
  if (validity.customError) return validationMessage;
  if (validity.badInput) return t("refusals.fields.not_a_number");
  if (!value.trim()) return t("refusals.fields.empty");
  if (validity.tooShort) return t("refusals.fields.too_short", { least: minLength });
  if (validity.rangeUnderflow) return t("refusals.fields.too_low", { least: formatNumber(Number(min)) });
  if (validity.rangeOverflow) return t("refusals.fields.too_high", { most: formatNumber(Number(max)) });
  if (validity.stepMismatch) return t("refusals.fields.not_whole");
  return dataset.mismatch ?? t("refusals.fields.mismatch");
}
