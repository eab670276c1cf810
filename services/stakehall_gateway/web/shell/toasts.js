// Passing words: on the screen, or for screen readers alone.

import { byId, h } from "../kit/dom.js";
import { pop } from "../kit/motion.js";
import { Refusal } from "./api.js";
import { has, t } from "./texts.js";

const SHOWN_FOR_MS = 5000;
const MOST_SHOWN = 3;
const LONG_WAIT_S = 10;
/** For these, if the refusal has no `cause`, only the hall's own detail says what is wrong. */
const VAGUE_CODES = ["banned", "invalid", "forbidden", "too_large"];
/** The same for these causes: only the detail says what is allowed. */
const VAGUE_CAUSES = ["bad_options"];

/** @param {Child} words @param {"news" | "refusal"} [kind] */
export function toast(words, kind = "news") {
  const toasts = byId("toasts");
  const element = h("p", { class: `toast ${kind}` }, words);
  for (const old of [...toasts.children]) if (old.textContent === element.textContent) old.remove();
  toasts.append(element);
  if (toasts.children.length > MOST_SHOWN) toasts.firstElementChild?.remove();
  pop(element);
  setTimeout(() => element.remove(), SHOWN_FOR_MS);
}

/** @param {string} words */
export function announce(words) {
  const line = h("p", {}, words);
  byId("spoken").append(line);
  setTimeout(() => line.remove(), SHOWN_FOR_MS);
}

/** Anything but a Refusal is a fault in the page, and is thrown on. @param {unknown} error */
export function refusalInWords(error) {
  if (!(error instanceof Refusal)) throw error;
  const cause = `refusals.causes.${error.facts.cause}`;
  if (has(cause)) return t(cause, error.facts) + (VAGUE_CAUSES.includes(error.facts.cause) ? ` (${error.message})` : "");
  const seconds = Math.ceil(error.facts.retry_after_ms / 1000);
  if (error.code === "rate_limited" && seconds > LONG_WAIT_S) return t("refusals.wait", { minutes: Math.ceil(seconds / 60) });
  const key = `refusals.${error.code}`;
  if (!has(key)) return `${t("refusals.other")} (${error.message})`;
  return VAGUE_CODES.includes(error.code) ? `${t(key)} (${error.message})` : t(key);
}

/** @param {unknown} error */
export function showRefusal(error) {
  if (!(error instanceof DOMException && error.name === "AbortError")) toast(refusalInWords(error), "refusal");
}
