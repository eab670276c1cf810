// Hot Potato: the players in a circle, the bomb in front of its holder, and an arrow at each rival.

import { drawing, h, put, s, set } from "/web/kit/dom.js";
import { animate, flyFrom, pop } from "/web/kit/motion.js";
import { seatPlate, seatsFromMine } from "/web/kit/seats.js";
import { ticker } from "./ticker.js";

/** @typedef {{holder: number, thrower: number | null, ticking: import("./ticker.js").Ticking | null, out: number[],
 *   blown_up: number[]}} View */

const BURST = "M50 2l9 25 21-16-5 26 24 2-19 16 15 20-25-3-1 26-18-19-17 19-3-26-26 4 15-21L1 40l25-4-6-25 21 16z";

/** @param {HTMLElement} root @param {Stage} stage @returns {Board<View>} */
export function mount(root, stage) {
  const [bomb, blast] = [bombPicture(), blastPicture()];
  const [held, circle] = [h("div", { class: "held", role: "img" }), h("div", { class: "circle" })];
  root.append(h("div", { class: "felt" }, circle));
  /** @type {ReturnType<typeof makePlace>[]} */
  const places = [];
  const tick = ticker(stage, (gapMs) => {
    stage.sound("tick");
    animate(bomb, { scale: [1.14, 1] }, { duration: Math.min(gapMs, 260) });
  });

  /** The plate is the button. The arrow only repeats it, nearer to the thumb. @param {number} seat @param {number} turn */
  function makePlace(seat, turn) {
    const [plate, vars] = [seatPlate(stage, seat), { angle: `${turn}turn` }];
    const onclick = () => void (button.ariaDisabled === "false" && stage.send(`throw ${seat}`));
    const verb = h("span", { class: "unseen" }, stage.t("ui.throw_to"));
    /** @type {HTMLElement} */
    const button = h("button", { type: "button", class: "catcher", "data-action": `throw ${seat}`, vars, onclick }, verb, plate.element);
    const arrow = h("div", { class: "arrow", "data-arrow": seat, vars, onclick }, drawing("0 0 24 24", s("path", { d: "M12 20l-7-8h4.5V4h5v8H19z" })));
    circle.append(button, arrow, held);
    return { plate, button, arrow, verb, vars };
  }

  /** @param {Snapshot<View>} snapshot */
  function draw(snapshot) {
    const { view, legal, result } = snapshot;
    const isBurning = view.ticking !== null && !result;
    const isBlown = !view.ticking && view.blown_up.includes(view.holder);
    seatsFromMine(snapshot).forEach((seat, nth, all) => {
      const { plate, button, arrow, verb } = (places[seat] ??= makePlace(seat, nth / all.length));
      const [out, isTarget] = [view.out.includes(seat), legal.includes(`throw ${seat}`)];
      plate.update(snapshot, { out, note: out ? stage.t("ui.out") : undefined });
      set(button, { "aria-disabled": !isTarget, tabindex: out || seat === snapshot.seat ? -1 : 0 });
      arrow.hidden = verb.hidden = !isTarget;
    });
    const label = stage.t(isBlown ? "log.exploded" : "ui.holds", { seat: view.holder });
    put(set(held, { hidden: !isBurning && !isBlown, "aria-label": label, vars: places[view.holder].vars }), isBlown ? blast : bomb);
    tick(isBurning && !stage.replay ? view.ticking : null);
  }

  return {
    drawsSeats: true,
    status({ view, legal, result }) {
      if (result) return undefined;
      return stage.t(legal.length ? "ui.throw_it" : view.ticking ? "ui.holds" : "ui.next", { seat: view.holder });
    },
    update(snapshot, events) {
      const before = held.getBoundingClientRect();
      draw(snapshot);
      // Only the blast holds the next step back: the holder's clock runs whatever the page is showing.
      for (const { type } of events) {
        if (type === "lit") pop(held);
        if (type === "thrown") flyFrom(held, before, { duration: Math.min(stage.rules.catch_time, 500) });
        if (type === "exploded") return animate(blast, { scale: [0.3, 2.4, 1], rotate: ["-40deg", "0deg"] }, { duration: 650 });
      }
      return undefined;
    },
  };
}

/** Its fuse is drawn the same length throughout. */
function bombPicture() {
  return drawing(
    "0 0 100 100",
    s("path", { d: "M61 30q7-12-6-16", fill: "none", stroke: "#d9c9a3", "stroke-width": 4, "stroke-linecap": "round" }),
    s("path", { d: "M52 24l18 9-6 12-18-9z", class: "shell" }),
    s("circle", { cx: 45, cy: 64, r: 32, class: "shell" }),
    s("path", { d: "M24 60a22 22 0 0 1 15-17", fill: "none", stroke: "#fff8", "stroke-width": 5, "stroke-linecap": "round" }),
    s("path", { d: BURST, transform: "translate(36 -1) scale(.3)", class: "spark" }),
  );
}

function blastPicture() {
  return drawing("0 0 100 100", s("path", { d: BURST, class: "blast" }), s("path", { d: BURST, transform: "translate(24 24) scale(.52)", class: "spark" }));
}
