// Reflexes: a target for each player. No step waits on motion, so the light shows in the frame that it arrives.

import { h, put, range, set } from "/web/kit/dom.js";
import { shake } from "/web/kit/motion.js";
import { seatPlate, seatsFromMine } from "/web/kit/seats.js";

/** @typedef {{wins: number[], wins_needed: number, phase: "dark" | "lit" | "clicked" | "false_start" | "missed",
 *   clicker: number | null, reactions_ms: number[][]}} View */

const touchOnly = matchMedia("(pointer: coarse)");

/** @param {HTMLElement} root @param {Stage} stage @returns {Board<View>} */
export function mount(root, stage) {
  const [lanes, hint, alarm] = [h("div", { class: "lanes" }), h("p", { class: "caption" }), h("p", { class: "unseen", role: "alert" })];
  const button = h("button", { type: "button", "data-action": "click" });
  root.append(h("div", { class: "felt" }, lanes, hint, alarm));
  /** @type {{plate: ReturnType<typeof seatPlate>, target: HTMLElement, times: HTMLElement}[]} */
  let sides = [];

  // A press counts as it goes down, since a click waits for it to come up. A click with no press is a screen reader's.
  const hit = () => button.ariaDisabled === "false" && stage.send("click");
  button.onpointerdown = (event) => event.button === 0 && hit();
  button.onclick = (event) => event.detail === 0 && hit();
  addEventListener("keydown", onKey, { signal: stage.signal });

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const isOnTarget = event.target === button;
    const isElsewhere = event.target instanceof Element && event.target.closest("a, button, input, textarea, select, summary, dialog");
    const isHit = isOnTarget ? [" ", "Enter"].includes(event.key) : event.key === " " && !isElsewhere;
    if (!isHit || !button.isConnected || hint.hidden) return;
    event.preventDefault();
    if (!event.repeat) hit();
  }

  /** @param {Snapshot<View>} snapshot */
  function layOut(snapshot) {
    sides = range(2).map((seat) => ({
      plate: seatPlate(stage, seat),
      target: set(seat === snapshot.seat && !stage.replay ? button : h("div"), { class: "target" }),
      times: h("ol", { class: "times", "aria-label": stage.t("ui.times", { seat }) }),
    }));
    put(lanes, seatsFromMine(snapshot).map((seat) => h("div", {}, sides[seat].plate.element, sides[seat].target, sides[seat].times)));
  }

  return {
    drawsSeats: true,
    isInstant: true,
    status: ({ view, result }) => (result ? undefined : stage.t(`ui.status_${view.phase}`, { seat: view.clicker })),
    update(snapshot, events) {
      const { view, legal } = snapshot;
      if (!sides.length) layOut(snapshot);
      sides.forEach(({ plate, target, times }, seat) => {
        const own = view.reactions_ms[seat];
        const isIdle = view.clicker === null ? snapshot.result !== null : view.clicker !== seat;
        const words = isIdle ? "" : stage.t(`ui.${view.phase}`, { time_ms: own.at(-1) });
        put(set(target, { "data-phase": isIdle ? "idle" : view.phase }), words ? h("b", {}, words) : h("span", { class: "unseen" }, stage.t("ui.target")));
        put(times, own.map((time) => h("li", { "data-best": time === Math.min(...own) }, stage.t("ui.clicked", { time_ms: time }))));
        // A clock counting down beside the target would only draw the eye from it.
        plate.update({ ...snapshot, to_act: [] }, { score: `${view.wins[seat]}/${view.wins_needed}` });
      });
      set(button, { "aria-disabled": !legal.length });
      put(set(hint, { hidden: !button.isConnected || snapshot.result !== null }), stage.t(touchOnly.matches ? "ui.hint_touch" : "ui.hint"));
      put(alarm, legal.length > 0 && view.phase === "lit" && stage.t("ui.lit"));
      for (const { type, seat } of events) if (type === "false_start") shake(sides[seat].target);
    },
  };
}
