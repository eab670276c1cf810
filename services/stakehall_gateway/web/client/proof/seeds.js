// Checks a download against the seed that its match showed at the end: the twin of stakehall/audit/seeds.py.

/** @import {Download, GameEvent, Kept, Step} from "../types.js" */
/** @import {DealModule, Problem} from "./verdict.js" */
import { stepNotDealt } from "./draws.js";
import { hashOfSecret, hashOfText } from "./hashes.js";
import { mix } from "./mix.js";

/** @typedef {(string | null)[]} BySeat */

/** @param {Download} download @param {Kept} kept @param {DealModule["default"]} checkDeal
 * @returns {{problems: Problem[], why?: string | null}} */
export function checkSeed(download, kept, checkDeal) {
  const { steps } = download;
  const [first, last] = [steps[0], steps[steps.length - 1]];
  const pledges = pledgesIn(first);
  const mixed = steps.flatMap((step) => step.events).find(({ type }) => type === "entropy_mixed");
  const { result } = last;
  const problems = [
    kept.commitments.some((each) => each !== first.commitment) && { key: "commitment_not_kept" },
    keptPledgeProblem(steps, kept) ?? shuffleProblem(steps, mixed),
    typeof result?.seed === "string" && seedProblem(download, result.seed, result.seed_source),
  ].filter((problem) => typeof problem === "object");
  if (problems.length) return { problems };
  if (!result) return { problems, why: "not_over" };
  if (!result.seed) return { problems, why: "seed_secret" };
  if (!checkDeal) return { problems, why: "no_rules" };
  if (pledges.length && !mixed) return { problems, why: "not_dealt" };
  const step = stepNotDealt(checkDeal, download, mix(result.seed, mixed?.reveals ?? []));
  return step === undefined ? { problems, why: whyItMayBeChosen(last, kept) } : { problems: [{ key: "not_from_seed", step }] };
}

/** @param {Step} step @returns {BySeat} */
const pledgesIn = (step) => step.shuffle?.pledges ?? [];

/** @param {Step} last @param {Kept} kept */
function whyItMayBeChosen(last, kept) {
  if (last.shuffle?.left_out.length) return "left_out";
  if (!pledgesIn(last)[last.seat ?? -1]) return "no_pledge";
  return kept.commitments.length && kept.pledges.length ? null : "not_kept";
}

/** @param {Step[]} steps @param {Kept} kept @returns {Problem | undefined} */
function keptPledgeProblem(steps, kept) {
  const seat = steps[steps.length - 1].seat ?? -1;
  const hasJoinedLate = seat >= steps[0].players.length;
  return !hasJoinedLate && kept.pledges.some((each) => each !== pledgesIn(steps[0])[seat]) ? { key: "pledge_not_kept" } : undefined;
}

/** @param {Step[]} steps @param {GameEvent} [mixed] @returns {Problem | undefined} */
function shuffleProblem(steps, mixed) {
  const pledges = pledgesIn(steps[0]);
  const changed = steps.find((step) => !isSame(pledgesIn(step), pledges));
  if (changed) return { key: "pledges_changed", step: changed.version };
  if (!mixed) return pledges.length && steps.some(({ view }) => Object.keys(view).length) ? { key: "dealt_early" } : undefined;
  const { reveals } = mixed;
  if (!isSame(mixed.pledges, pledges) || !Array.isArray(reveals) || reveals.length !== pledges.length) return { key: "other_pledges_mixed" };
  if (reveals.some((reveal, seat) => reveal !== null && hashOfSecret(reveal) !== (pledges[seat] || null))) return { key: "wrong_reveal" };
  const leftOut = pledges.flatMap((pledge, seat) => (pledge && !reveals[seat] ? [seat] : []));
  return isSame(steps[steps.length - 1].shuffle?.left_out ?? leftOut, leftOut) ? undefined : { key: "wrong_left_out" };
}

/** With pledges, the seed is the hash of a text that names them, so the commitment covers them too.
 * @param {Download} download @param {string} seed @param {string | null} [source] @returns {Problem | undefined} */
function seedProblem({ terms, steps: [first] }, seed, source) {
  if (hashOfSecret(seed) !== (first.commitment || null)) return { key: "wrong_seed" };
  const pledges = pledgesIn(first);
  if (!pledges.length) return undefined;
  if (!source || hashOfText(source) !== seed) return { key: "wrong_source" };
  const { salt, first: starter = null, ...named } = JSON.parse(source);
  const shown = { match: first.match, game: terms.game, rules_version: terms.rules_version, rules: terms.rules, pledges };
  return typeof salt === "string" && starter === (terms.play?.first ?? null) && isSame(named, shown) ? undefined : { key: "wrong_source" };
}

/** Whether two JSON values are equal, whatever the order of their keys. @param {any} one @param {any} other @returns {boolean} */
function isSame(one, other) {
  if (!(one instanceof Object && other instanceof Object)) return one === other;
  const keys = Object.keys(one);
  const isAlike = Array.isArray(one) === Array.isArray(other) && keys.length === Object.keys(other).length;
  return isAlike && keys.every((key) => Object.hasOwn(other, key) && isSame(one[key], other[key]));
}
