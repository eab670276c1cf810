// The fields that only a tournament has: its format, prizes, start and pause.

import { h, put, range } from "../../kit/dom.js";
import { choice } from "../../shell/controls.js";
import { socket } from "../../shell/socket.js";
import { t } from "../../shell/texts.js";
import { DAY_MS, formatLength } from "../../shell/times.js";
import { readTime } from "../../terms/options.js";
import { kindOf } from "../words.js";

const ROUNDS = ["3", "5", "7"];
const MOST_ROUNDS = 20;
const PRIZES = ["100", "70 30", "50 30 20"];
const START_IN = ["5m", "15m"];
const PAUSES = ["15s", "1m", "5m"];
const LONGEST_PAUSE_MS = 14 * DAY_MS;
/** A table of this many makes a good shootout, in the games that seat it. */
const USUAL_TABLE = 4;

/** Pills, and a field for any other value. Choosing either clears the other.
 * @param {string} legend @param {[string, Child][]} presets The first is the default. @param {import("../../kit/dom.js").Props} props */
function presetsOrTyped(legend, presets, props) {
  const typed = h("input", { autocomplete: "off", placeholder: t("terms.other"), "aria-label": t("terms.typed", { what: legend }), ...props });
  const { element, values } = choice(legend, presets, [presets[0][0]], { onChange: () => (typed.value = "") });
  const radios = [...element.querySelectorAll("input")];
  typed.addEventListener("input", () => radios.forEach((radio, place) => (radio.checked = !typed.value && !place)));
  element.lastElementChild?.append(typed);
  return {
    element,
    typed,
    value: () => values()[0] ?? typed.value,
    /** @param {string | false} [problem] Shown under the field, unless the browser finds one of its own. */
    check(problem) {
      typed.setCustomValidity(problem || "");
      return Boolean(element.hidden) || typed.reportValidity();
    },
  };
}

/** Only the formats and tables that the game can have. @param {GameDetail} game */
export function formatFields({ tournament_formats: formats, tournament_seats: most }) {
  const tables = range(most + 1).slice(2);
  const usualTable = tables.includes(USUAL_TABLE) ? USUAL_TABLE : tables[0];
  const format = choice(t("tournament.create.format"), formats.map((name) => [name, t(`tournament.formats.${name}`)]), [usualTable > 2 ? "knockout" : formats[0]], { onChange: follow });
  const seats = choice(t("tournament.create.seats"), tables.map((count) => [`${count}`, count]), [`${usualTable}`], { onChange: follow });
  /** @type {[string, Child][]} */
  const presets = [["", t("tournament.create.automatic")], ...ROUNDS.map((count) => /** @type {[string, Child]} */ ([count, count]))];
  const rounds = presetsOrTyped(t("tournament.create.rounds"), presets, { type: "number", min: 1, max: MOST_ROUNDS });
  const hint = format.element.appendChild(h("small"));
  rounds.element.append(h("small", {}, t("tournament.create.rounds_hint")));

  function terms() {
    const [chosen] = format.values();
    return { format: chosen, seats: chosen === "knockout" ? Number(seats.values()[0]) : 2, rounds: (chosen === "swiss" && Number(rounds.value())) || undefined };
  }

  function follow() {
    const chosen = terms();
    rounds.element.hidden = chosen.format !== "swiss";
    seats.element.hidden = chosen.format !== "knockout" || tables.length < 2;
    put(hint, t(`tournament.about.${kindOf(chosen)}`));
  }

  follow();
  return { elements: [format.element, seats.element, rounds.element], terms, isValid: () => rounds.check() };
}

export function prizesField() {
  /** @type {[string, Child][]} */
  const presets = PRIZES.map((shares) => [shares, shares === "100" ? t("tournament.create.winner_takes_all") : shares.replaceAll(" ", " / ")]);
  const { element, value, check } = presetsOrTyped(t("tournament.prizes"), presets, { maxlength: 200 });
  element.append(h("small", {}, t("tournament.create.prizes_hint")));
  const shares = () => value().split(/[\s,;/%]+/).filter(Boolean).map(Number);
  return {
    element,
    value: () => (element.hidden ? undefined : shares()),
    isValid() {
      const sum = shares().reduce((total, share) => total + share, 0);
      const areWhole = shares().every((share) => Number.isInteger(share) && share > 0);
      return check(areWhole ? sum !== 100 && t("tournament.create.prizes_sum", { sum }) : t("tournament.create.prizes_whole"));
    },
  };
}

export function startField() {
  /** @type {[string, Child][]} */
  const delays = START_IN.map((delay) => [delay, t("tournament.create.start_in", { time: formatLength(readTime(delay)) })]);
  const { element, typed, value, check } = presetsOrTyped(t("tournament.create.start"), [["", t("tournament.create.when_i_say")], ...delays], { type: "datetime-local" });
  /** A delay becomes a time once, so that a second press after a lost answer is the same request. @type {Map<string, number>} */
  const timeOf = new Map();

  function moment() {
    if (!START_IN.includes(value())) return value() ? new Date(value()).getTime() : undefined;
    if ((timeOf.get(value()) ?? 0) - socket.now() < readTime(value()) - 60_000) timeOf.set(value(), socket.now() + readTime(value()));
    return timeOf.get(value());
  }

  const problem = () => (typed.validity.badInput ? t("tournament.create.start_unfinished") : (moment() ?? Infinity) <= socket.now() && t("tournament.create.start_past"));
  return { element, value: moment, isValid: () => check(problem()) };
}

export function pauseField() {
  /** @type {[string, Child][]} */
  const presets = PAUSES.map((pause) => [pause, formatLength(readTime(pause))]);
  const { element, value, check } = presetsOrTyped(t("tournament.create.pause"), presets, { maxlength: 12, autocapitalize: "none" });
  const spelt = () => value().toLowerCase().replaceAll(" ", "").replace(/min$/, "m").replace(/se[cg]$/, "s");
  return { element, value: spelt, isValid: () => check(!(readTime(spelt()) <= LONGEST_PAUSE_MS) && t("tournament.create.pause_refused")) };
}
