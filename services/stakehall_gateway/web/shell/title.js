// The tab's title: the screen's name, after any call for attention.

import { State } from "./state.js";

export const screenTitle = new State("");
/** Such as "Your move". */
export const attention = new State("");

function draw() {
  const call = attention.value && `● ${attention.value}`;
  document.title = [call, screenTitle.value, "Stakehall"].filter(Boolean).join(" · ");
}

screenTitle.watch(draw);
attention.watch(draw);
