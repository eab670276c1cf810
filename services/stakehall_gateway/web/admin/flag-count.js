// How many flags are open, which every part of the desk shows on their tab.

import { h, put } from "../kit/dom.js";
import { State } from "../shell/state.js";
import { asAdmin } from "./access.js";

const count = new State(0);

/** @param {AbortSignal} signal */
export async function fetchFlags(signal) {
  const found = await asAdmin("GET", "/v1/admin/flags", { signal });
  count.set(found.flags.length);
  return found;
}

/** @param {AbortSignal} signal */
export function flagCount(signal) {
  const mark = h("span", { class: "desk-count" });
  const draw = () => put(mark, count.value > 0 && String(count.value));
  count.watch(draw, signal);
  draw();
  return mark;
}
