// The tab's title: the screen's name, after any call for attention.

import { State } from "./state.js";

export const screenTitle = new State("");
/** Such as "Your move". */
export const attention = new State("");
/** The same, from a match or an invitation that is not on the screen. */
export const attentionElsewhere = new State("");

function draw() {
  const call = attention.value || attentionElsewhere.value;
  document.title = [call && `● ${call}`, screenTitle.value, "Stakehall"].filter(Boolean).join(" · ");
}

for (const state of [screenTitle, attention, attentionElsewhere]) state.watch(draw);
