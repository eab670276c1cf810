// A table's terms in the reader's words.

import { h, put } from "../kit/dom.js";
import { gameTexts } from "../shell/games.js";
import { formatNumber, has, shownName, t, textsOf } from "../shell/texts.js";
import { formatLength } from "../shell/times.js";
import { readClock, readTime } from "./options.js";

/** Those that every game shares, in the order that they are said. */
const SHARED = ["clock", "turn_time", "rated", "first"];

/** @typedef {ReturnType<typeof textsOf>} Texts */

/** A game may name an option itself, as `ui.option_NAME`. @param {string} name @param {Texts} texts */
export function optionName(name, texts) {
  const key = [`ui.option_${name}`, `terms.names.${name}`].find(texts.has);
  return key ? texts.t(key) : texts.word(name);
}

/** @param {string} name @param {unknown} value @param {Texts} texts */
export function valueInWords(name, value, texts) {
  if (typeof value === "boolean") return t(value ? "terms.is_on" : "terms.is_off");
  if (typeof value === "number") return formatNumber(value);
  return has(`terms.values.${name}.${value}`) ? t(`terms.values.${name}.${value}`) : texts.word(String(value));
}

/** @param {TimeControl} clock */
function clockInWords({ bank_ms: bankMs, increment_ms: incrementMs }) {
  return t("terms.clock", { clock: [bankMs, incrementMs].filter(Boolean).map(formatLength).join(" + ") });
}

/** @param {number} turnMs */
const turnInWords = (turnMs) => t("terms.turn", { time: formatLength(turnMs) });

/** What was typed and not yet read by the hall is said as it was typed.
 * @param {string} name @param {any} value @param {Texts} texts @param {string | null} [host] */
function optionInWords(name, value, texts, host) {
  if (name === "clock") {
    const clock = readClock(value);
    return clock.bank_ms + clock.increment_ms ? clockInWords(clock) : t("terms.clock", { clock: value });
  }
  if (name === "turn_time") return readTime(value) ? turnInWords(readTime(value)) : t("terms.turn", { time: value });
  if (name === "rated") return value ? "" : t("terms.unrated");
  if (name === "first") return value === "random" ? "" : host ? t(`terms.first_${value}`, { host: shownName(host) }) : t(`terms.own_first_${value}`);
  if (Array.isArray(value)) return value.map((item) => texts.word(String(item))).join(", ");
  return `${optionName(name, texts)}: ${valueInWords(name, value, texts)}`;
}

/** Empty on the usual terms. @param {Json} options @param {Texts} texts @param {string | null} [host] None for the reader's own. */
export function optionsInWords(options, texts, host) {
  const names = [...new Set([...SHARED, ...Object.keys(options)])].filter((name) => name in options);
  return names.map((name) => optionInWords(name, options[name], texts, host)).filter(Boolean).join(" · ");
}

/** The terms of a table, a ticket or a queue. A game's own words for its rules are put in once they are here.
 * @param {{game: string, options?: Json, host?: string | null, first?: string | null}} terms */
export function termsLine({ game, options = {}, host, first }) {
  const element = h("span", { class: "terms" });
  const all = first ? { ...options, first } : options;
  /** @param {Record<string, string>} [own] */
  const draw = (own) => put(element, optionsInWords(all, textsOf(own), host ?? t("terms.first_seated")) || null);
  if (Object.keys(options).some((name) => !SHARED.includes(name))) gameTexts(game).then(draw, () => null);
  return draw();
}

/** A match's guide has the game's own rules. @param {MatchTerms["play"]} play */
export function playInWords({ clock, turn_ms: turnMs, rated }) {
  return [clock && clockInWords(clock), turnMs && turnInWords(turnMs), !rated && t("terms.unrated")].filter(Boolean).join(" · ");
}
