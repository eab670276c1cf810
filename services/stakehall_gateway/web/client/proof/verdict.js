// What a player's download proves: the twin of stakehall/audit/fairness.py.

/** @import {Download, Json, Kept, Step} from "../types.js" */
/** @import {Checks, Deal} from "./draws.js" */
/** @import {Pack} from "./packs.js" */
import { PACKS } from "./packs.js";
import { checkSeals, isSealed } from "./seals.js";
import { checkSeed } from "./seeds.js";

/** With these, the deal was fixed before play, but the hall may have chosen it. */
const FIXED = ["no_pledge", "not_kept"];

/** @typedef {{key: string} & Json} Problem `key` names it, and the other fields are its facts. */
/** @typedef {{default?: ((deal: Deal) => Checks) | null, pack?: Pack}} DealModule A game's deal.js. */

/**
 * @typedef {object} Verdict
 * @property {"proven" | "fixed" | "unproven" | "failed" | "no_chance"} deal
 * @property {string | null} why Why a deal is `unproven` or only `fixed`.
 * @property {string[]} warnings
 * @property {Problem[]} problems Why it `failed`.
 * @property {number} hands
 * @property {number} cards Those opened against their hand's seal.
 */

/** Without what the player kept, a download can be checked only against itself.
 * @param {Download} download @param {Kept} kept @param {{hasChance: boolean, deal?: DealModule}} game @returns {Verdict} */
export function verify(download, kept, { hasChance, deal }) {
  /** @type {Omit<Verdict, "deal">} */
  const found = { why: null, warnings: [], problems: [], hands: 0, cards: 0 };
  try {
    const { terms, steps } = download;
    const pack = deal?.pack ?? PACKS.get(terms.game);
    if (pack && isSealed(steps)) Object.assign(found, checkSeals(download, kept, pack));
    else if (!deal?.default && isSealed(steps)) found.why = "no_rules";
    else Object.assign(found, checkSeed(download, hasChance ? kept : { ...kept, pledges: [] }, deal?.default));
    const changed = steps.find((step) => step.commitment !== steps[0].commitment);
    if (changed) found.problems.unshift({ key: "commitment_changed", step: changed.version });
    if (steps[steps.length - 1].state === "called_off" && hasRevealed(steps, kept)) found.warnings.unshift("called_off_after_reveal");
  } catch {
    found.problems.push({ key: "unreadable" }); // a download is the hall's word, and may hold anything
  }
  if (found.problems.length) return { ...found, deal: "failed", why: null };
  if (!hasChance) return { ...found, deal: "no_chance", why: null };
  return { ...found, deal: !found.why ? "proven" : FIXED.includes(found.why) ? "fixed" : "unproven" };
}

/** A client keeps a pledge as it reveals it, so that counts even if the hall admits to no reveal. @param {Step[]} steps @param {Kept} kept */
function hasRevealed(steps, kept) {
  const own = steps[steps.length - 1].seat;
  if (kept.pledges.length && steps[0].shuffle) return true;
  return steps.some(({ events }) => events.some(({ type, seat }) => type === "entropy_revealed" && seat === own));
}
