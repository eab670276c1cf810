// Fetches receipts, checks them against the hall's key, and warns if that key is not the one from before.

import { isReceiptFor } from "../client/proof/notes.js";
import { path, Refusal, request } from "../shell/api.js";
import { keyFor } from "../shell/link-key.js";
import { session } from "../shell/session.js";
import { remembered } from "../shell/state.js";
import { t } from "../shell/texts.js";
import { dropWarning, warn } from "../shell/warnings.js";
import { keep, keptReceipt } from "./kept.js";

/** How many of the player's latest matches a visit looks through, for those that ended while the page was closed. */
const CAUGHT_UP = 30;

/** @typedef {Parameters<typeof isReceiptFor>[2]} Ending */

/** The first key that this browser saw, or the last whose change the player has read of. */
export const knownKey = remembered("hall-key", "");
let shownKey = "";
/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/** @param {string} address @param {Json} [query] @param {boolean} [asBlob] */
const ask = (address, query, asBlob) => request("GET", address, { query, asBlob, unasked: true });

async function fetchKey() {
  const { key } = await ask("/v1/hall");
  if (!knownKey.value) knownKey.set(key);
  if (key === knownKey.value) dropWarning("key");
  else warn("key", () => t("warnings.key"), () => knownKey.set(key));
  return (shownKey = key);
}

/** The hall's receipt as it is now, or null if that is not a sound one. Throws a Refusal. @param {Ending} ending */
export async function fetchReceipt(ending) {
  const { match, hand } = ending;
  const note = await (await ask(path`/v1/matches/${match}/receipt`, { ...(hand && { hand }), ...keyFor(match) }, true)).text();
  return isReceiptFor(note, shownKey, ending) || isReceiptFor(note, await fetchKey(), ending) ? { match, hand, note, key: shownKey } : null;
}

/** One at a time. What the hall refuses now is left for the next visit. @param {() => Promise<unknown>} work */
function inTurn(work) {
  const done = queue.then(() => session.value && work()).catch((error) => {
    if (!(error instanceof Refusal)) throw error;
  });
  queue = done.catch(() => {});
  return done;
}

/** One that is kept already must still agree with what the hall now shows. @param {Ending} ending */
async function fetchAndKeep(ending) {
  const kept = keptReceipt(ending.match, ending.hand);
  const receipt = kept ? isReceiptFor(kept.note, kept.key, ending) && kept : await fetchReceipt(ending);
  if (receipt) keep(receipt);
  else warn("receipt", () => t("warnings.receipt", { match: ending.match }));
}

/** @param {Ending} ending */
export const collect = (ending) => inTurn(() => fetchAndKeep(ending));

export const catchUp = () =>
  inTurn(async () => {
    await fetchKey();
    const name = session.value?.username;
    const past = name ? (await ask(path`/v1/players/${name}/matches`, { limit: CAUGHT_UP })).matches : [];
    for (const { match, winners } of past.reverse()) inTurn(() => fetchAndKeep({ match, winners }));
  });
