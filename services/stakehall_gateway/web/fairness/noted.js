// The commitments that this browser saw while their matches were in play, so that a later one cannot pass for them.

import { remembered } from "../shell/state.js";

const MOST_KEPT = 100;

const noted = remembered("commitments", /** @type {[match: string, commitment: string][]} */ ([]));

/** @param {string} match */
export function notedCommitment(match) {
  return noted.value.find(([each]) => each === match)?.[1];
}

/** @param {Snapshot} snapshot */
export function noteCommitment({ match, commitment, result }) {
  if (commitment && !result && !notedCommitment(match)) noted.set([...noted.value.slice(1 - MOST_KEPT), [match, commitment]]);
}
