// The tab's title: the screen's name, after any call for attention.

import { State } from "./state.js";

export const screenTitle = new State("");
/** Such as "Your move". */
export const attention = new State("");
/** The same, from a match or an invitation that is not on the screen. */
export const attentionElsewhere = new State("");
/** How many games wait for the player's move, or 0 if the call says it all. */
export const gamesWaiting = new State(0);

function draw() {
  const call = attention.value || attentionElsewhere.value;
  const mark = gamesWaiting.value ? `(${gamesWaiting.value}) ` : call && "● ";
  document.title = mark + [call, screenTitle.value, "Stakehall"].filter(Boolean).join(" · ");
}

for (const state of [screenTitle, attention, attentionElsewhere, gamesWaiting]) state.watch(draw);
