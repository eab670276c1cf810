// The line by the board that says what a player must not miss.

import { h, put, set } from "../kit/dom.js";

const NEWS_FOR_MS = 6000;
/** The most urgent first. Only one is shown at a time. */
const KINDS = /** @type {const} */ (["waiting", "own_absence", "news", "absence"]);

/** @param {AbortSignal} signal */
export function noticeLine(signal) {
  const element = h("p", { class: "board-notice", role: "status" });
  /** @type {Partial<Record<(typeof KINDS)[number], string>>} */
  const held = {};
  let timer = 0;

  /** Shows words until they are replaced. "" takes them away. @param {(typeof KINDS)[number]} kind @param {string} words */
  function hold(kind, words) {
    held[kind] = words;
    const first = KINDS.find((each) => held[each]);
    const shown = first && held[first];
    if ((shown ?? "") !== element.textContent) put(set(element, { "data-kind": first }), shown);
  }

  signal.addEventListener("abort", () => clearTimeout(timer));
  return {
    element,
    hold,
    /** Shows words for a few seconds. @param {string} words */
    say(words) {
      clearTimeout(timer);
      hold("news", words);
      timer = setTimeout(() => hold("news", ""), NEWS_FOR_MS);
    },
  };
}

/** Says which moves of a step were automatic, and who is absent.
 * @param {ReturnType<typeof noticeLine>} notices @param {Stage} stage @param {Snapshot} snapshot @param {GameEvent[]} events */
export function tellOfTimeOuts(notices, stage, { seat, absent, out, result }, events) {
  // A seat that has left is played for as a matter of course.
  const late = [...new Set(events.filter(({ type }) => type === "automatic").map((event) => event.seat))].filter((one) => result || !out.includes(one));
  const away = result ? [] : absent.filter((one) => !out.includes(one));
  const own = stage.replay ? null : seat;
  const returned = events.find(({ type }) => type === "returned");
  if (late.includes(own)) notices.say(stage.t("match.your_automatic_move"));
  else if (late.some((one) => !away.includes(one))) notices.say(stage.t("match.automatic_move", { seats: late }));
  else if (returned) notices.say(stage.t(returned.seat === own ? "match.you_returned" : "match.returned", returned));
  else if (late.length || (stage.replay && !events.length)) notices.say("");
  notices.hold("own_absence", own !== null && away.includes(own) ? stage.t("match.you_are_absent") : "");
  notices.hold("absence", away.length ? stage.t("match.absent", { seats: away }) : "");
}
