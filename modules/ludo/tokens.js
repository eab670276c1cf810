// The tokens: where they stand, which are lit, and how they walk.

import { arrange, h, range, set } from "/web/kit/dom.js";
import { animate } from "/web/kit/motion.js";
import { HOME, LANE, pointOf, SIDES, tokenPicture, YARD } from "./layout.js";

/** @typedef {import("./layout.js").Point} Point @typedef {import("./view.js").View} View */

const STEP_MS = 140;
/** A square is smaller than a thumb, so a press this many squares from a lit token picks it. */
const REACH = 1.6;

/** @param {Stage} stage @param {{side: number, corner: number}[]} arms By seat. */
export function tokenLayer(stage, arms) {
  const goal = h("i", { class: "landing", hidden: true });
  const element = h("div", { class: "tokens", onclick: pickNearest });
  const tokens = arms.map(({ side }) =>
    range(4).map(() => h("button", { type: "button", class: "token" }, tokenPicture(side, stage.look[SIDES[side]]))),
  );
  /** @type {Map<HTMLElement, {move: string, end: Point}>} */
  const lit = new Map();
  /** @type {Map<HTMLElement, Point>} */
  const points = new Map();
  for (const token of tokens.flat()) {
    const [enter, leave] = [() => aim(token), () => aim()];
    set(token, { onpointerenter: enter, onfocus: enter, onpointerleave: leave, onblur: leave });
  }

  /** @param {HTMLElement} [token] */
  function aim(token) {
    const end = token && lit.get(token)?.end;
    set(goal, { hidden: !end, vars: { x: end?.[0], y: end?.[1] } });
  }

  /** @param {MouseEvent} event */
  function pickNearest({ target, clientX, clientY }) {
    /** @param {HTMLElement} token */
    function distance(token) {
      const { x, y, width, height } = token.getBoundingClientRect();
      return token.contains(/** @type {Node} */ (target)) ? 0 : Math.hypot(x + width / 2 - clientX, y + height / 2 - clientY);
    }
    const [nearest] = [...lit].sort(([one], [other]) => distance(one) - distance(other));
    if (nearest && distance(nearest[0]) < (REACH * element.clientWidth) / 15) stage.send(nearest[1].move);
  }

  /** @param {number} progress */
  function place(progress) {
    const key = progress === YARD ? "yard" : progress === HOME ? "home" : progress >= LANE ? "lane" : "ring";
    return stage.t(`ui.${key}`, { left: HOME - progress });
  }

  /** Brings a token to where it already is, by way of some points.
   * @param {HTMLElement} token @param {Point[]} way @param {KeyframeAnimationOptions} timing */
  function travel(token, way, timing) {
    const [end, squarePx] = [points.get(token) ?? [0, 0], element.clientWidth / 15];
    const stops = [...way, end].map(([x, y]) => ({
      translate: `${(x - end[0]) * squarePx}px ${(y - end[1]) * squarePx}px`,
      zIndex: 5,
      easing: "ease-in-out",
    }));
    return animate(token, stops, { easing: "linear", ...timing });
  }

  return {
    element,
    /** @param {View} view */
    draw(view) {
      const standing = view.tokens.flatMap((own, seat) =>
        own.map((progress, nth) => ({ seat, nth, progress, point: pointOf(arms[seat].corner, progress, nth) })),
      );
      for (const one of standing) {
        const { seat, nth, progress, point } = one;
        const crowd = standing.filter((other) => String(other.point) === String(point));
        const [angle, spread] = [(crowd.indexOf(one) / crowd.length + 0.625) * 2 * Math.PI, crowd.length > 1 ? 0.27 : 0];
        const [x, y] = [point[0] + spread * Math.cos(angle), point[1] + spread * Math.sin(angle)];
        points.set(tokens[seat][nth], [x, y]);
        set(tokens[seat][nth], {
          "aria-label": stage.t("ui.token", { seat, place: place(progress) }),
          "data-last": String(view.last) === String([seat, nth]),
          vars: { x, y, size: spread ? 0.78 : progress === YARD ? 1.3 : 1.1 },
        });
      }
      arrange(element, [goal, ...standing.map(({ seat, nth }) => tokens[seat][nth])]);
    },

    /** @param {number} seat @param {View["options"]} options None puts every light out. */
    light(seat, options) {
      lit.clear();
      aim();
      for (const token of tokens.flat()) set(token, { disabled: true, "data-move": null, "aria-description": null });
      for (const { tokens: together, progress, captures } of options) {
        const move = `move ${together[0]}`;
        const outcome = stage.t(captures.length ? "ui.would_capture" : "ui.would_end", { place: place(progress) });
        for (const nth of together) {
          lit.set(tokens[seat][nth], { move, end: pointOf(arms[seat].corner, progress) });
          set(tokens[seat][nth], { disabled: false, "data-move": move, "aria-description": outcome });
        }
      }
    },

    focus: () => [...lit.keys()][0]?.focus({ preventScroll: true }),

    /** After `draw`: walks the token that moved, and then sends back those that it took. @param {GameEvent[]} events */
    async walk(events) {
      const move = events.find(({ type }) => type === "moved" || type === "entered");
      if (!move) return;
      const { seat, token: nth, steps = 1, progress = 0 } = move;
      const [token, { corner }] = [tokens[seat][nth], arms[seat]];
      const stepMs = move.type === "entered" ? 2 * STEP_MS : STEP_MS;
      const way = range(steps).map((step) => pointOf(corner, progress - steps + step, nth));
      const retreats = events
        .filter(({ type }) => type === "captured")
        .map((taken) => travel(tokens[taken.rival][taken.token], [pointOf(corner, progress)], { delay: steps * stepMs, duration: 420 }));
      animate(token, { scale: [1, 1.3, 1] }, { duration: stepMs, iterations: steps, easing: "ease-in-out" });
      await travel(token, way, { duration: steps * stepMs });
      for (const type of new Set(events.map((event) => event.type))) if (type !== "rolled") stage.sound(type);
      await Promise.all(retreats);
    },
  };
}
