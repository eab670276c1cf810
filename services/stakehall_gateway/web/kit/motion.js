// Motion that shows what just happened. Each promise settles when its motion ends: at once, if motion is reduced.

const reduced = matchMedia("(prefers-reduced-motion: reduce)");

export function isStill() {
  return reduced.matches || document.hidden;
}

/**
 * @param {Element | null | undefined} element @param {Keyframe[] | PropertyIndexedKeyframes} frames
 * @param {KeyframeAnimationOptions} [options]
 */
export async function animate(element, frames, options = {}) {
  if (!element || isStill()) return;
  const timing = { duration: 260, easing: "cubic-bezier(.2,.7,.3,1)", ...options };
  const motion = element.animate(frames, { fill: "backwards", ...timing });
  await new Promise((done) => (motion.onfinish = motion.oncancel = done));
}

/** A beat between two motions. @param {number} timeMs @returns {Promise<void>} */
export function beat(timeMs) {
  return new Promise((done) => (isStill() ? done() : setTimeout(done, timeMs)));
}

/** @param {Element | null | undefined} element @param {KeyframeAnimationOptions} [options] */
export function pop(element, options) {
  return animate(element, { scale: [0.3, 1.12, 1], opacity: [0, 1, 1] }, options);
}

/** @param {Element | null | undefined} element @param {KeyframeAnimationOptions} [options] */
export function shake(element, options) {
  const rotate = [0, -9, 8, -7, 5, 0].map((angle) => `${angle}deg`);
  return animate(element, { rotate }, { duration: 480, easing: "ease-in-out", ...options });
}

/**
 * Brings an element to where it already is, from another element or from a rectangle measured earlier.
 * @param {Element | null | undefined} element @param {Element | DOMRect} source
 * @param {KeyframeAnimationOptions} [options]
 */
export async function flyFrom(element, source, options) {
  if (!element) return;
  const from = source instanceof Element ? source.getBoundingClientRect() : source;
  const to = element.getBoundingClientRect();
  const x = from.x + from.width / 2 - to.x - to.width / 2;
  const y = from.y + from.height / 2 - to.y - to.height / 2;
  if (Math.hypot(x, y) < 1) return;
  await animate(element, { translate: [`${x}px ${y}px`, "0 0"], zIndex: [5, 5] }, options);
}

/** Brings an element to the last of some stops, where it already is, by way of the others.
 * @param {Element | null | undefined} element @param {Element[]} stops @param {number} [stepMs] */
export function flyAlong(element, stops, stepMs = 200) {
  const boxes = stops.map((stop) => stop.getBoundingClientRect());
  const end = boxes[boxes.length - 1];
  const frames = boxes.map(({ x, y }) => ({ translate: `${x - end.x}px ${y - end.y}px`, zIndex: 5, easing: "ease-in-out" }));
  return animate(element, frames, { duration: stepMs * (stops.length - 1), easing: "linear" });
}
