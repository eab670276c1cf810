// The controls of a replay: step, play, scrub and a link.

import { h, put, set } from "../kit/dom.js";
import { icon } from "../kit/icons.js";
import { button, iconButton, linkBox } from "../shell/controls.js";
import { openDialog } from "../shell/dialogs.js";
import { t } from "../shell/texts.js";

const STEP_EVERY_MS = 700;

/**
 * Call `onSettled` when a step's motion has ended, and `start` to show the step that the address asks for.
 * @param {Snapshot[]} steps @param {(snapshot: Snapshot, events: GameEvent[]) => void} show
 * @param {(step: number) => string | Promise<string>} addressOf The link to a step. @param {AbortSignal} signal
 */
export function transport(steps, show, addressOf, signal) {
  let [place, timer, isPlaying] = [-1, 0, false];
  const last = steps.length - 1;
  const scrubber = h("input", { type: "range", min: 0, max: last, "aria-label": t("match.step") });
  const counter = h("small");
  const playButton = button(null, togglePlay, { class: "button round primary" });

  /** @param {number} wanted */
  function goTo(wanted) {
    const next = Math.max(0, Math.min(last, wanted));
    if (next === place) return;
    const events = next === place + 1 && place >= 0 ? steps[next].events : [];
    place = next;
    scrubber.value = String(place);
    put(counter, t("match.step_of", { step: place, steps: last }));
    show(steps[place], events);
  }

  function onSettled() {
    clearTimeout(timer);
    if (!isPlaying) return;
    if (place === last) setPlaying(false);
    else timer = setTimeout(() => goTo(place + 1), STEP_EVERY_MS);
  }

  /** @param {boolean} playing */
  function setPlaying(playing) {
    isPlaying = playing;
    clearTimeout(timer);
    const name = playing ? "pause" : "play";
    put(set(playButton, { "aria-label": t(`match.${name}`) }), icon(name));
  }

  function togglePlay() {
    setPlaying(!isPlaying && last > 0);
    if (isPlaying) goTo(place === last ? 0 : place + 1);
  }

  /** @param {number} wanted */
  function jump(wanted) {
    setPlaying(false);
    goTo(wanted);
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const wanted = { ArrowLeft: place - 1, ArrowRight: place + 1, Home: 0, End: last }[event.key];
    if (wanted === undefined || event.altKey || /** @type {Element} */ (event.target).closest("input, dialog, .board")) return;
    event.preventDefault();
    jump(wanted);
  }

  const buttons = [
    iconButton("first", t("match.first"), () => jump(0)),
    iconButton("back", t("match.back"), () => jump(place - 1)),
    playButton,
    iconButton("forward", t("match.forward"), () => jump(place + 1)),
    iconButton("last", t("match.last"), () => jump(last)),
  ];
  const share = button([icon("link"), t("match.share_step")], async () => void openDialog(t("match.share_step"), linkBox(await addressOf(place))));
  scrubber.addEventListener("input", () => jump(scrubber.valueAsNumber));
  addEventListener("keydown", onKey, { signal });
  signal.addEventListener("abort", () => clearTimeout(timer));
  return {
    element: h("div", { class: "panel transport" }, h("div", { class: "row" }, buttons), scrubber, counter, share),
    onSettled,
    start: (/** @type {URLSearchParams} */ query) => jump(Math.trunc(Number(query.get("step"))) || 0),
  };
}
