// This browser's secret. It goes with each login, so that somebody else's wrong passwords do not shut this browser out.

import { remembered } from "./state.js";

const kept = remembered("device", "");

export function deviceSecret() {
  if (!kept.value) kept.set(crypto.getRandomValues(new Uint32Array(4)).reduce((text, word) => text + word.toString(16).padStart(8, "0"), ""));
  return kept.value;
}
