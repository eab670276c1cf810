// What a player's own steps prove: the twin of stakehall/audit/fairness.py, but for the re-run, which needs the rules.

import { hashOfSecret } from "../client/proof/hashes.js";
import { PACKS } from "../client/proof/packs.js";
import { checkSeals } from "../client/proof/seals.js";

/** `text` is a key under `fair`. @typedef {{standing: "proven" | "failed" | "unchecked", text: string, values?: Json}} Finding */

/** @param {Snapshot[]} steps @param {string} [noted] A commitment that was seen during play. @returns {Finding[]} */
export function findingsOf(steps, noted) {
  const { commitment } = steps[0];
  const events = steps.flatMap((step) => step.events);
  const seals = events.filter(({ type }) => type === "deck_sealed").map((event) => event.commitment);
  const changed = steps.find((step) => step.commitment !== commitment);
  const pack = seals.length ? PACKS.get(steps[0].game) : undefined;
  const found = pack && checkSeals({ terms: {}, steps }, { commitments: [], pledges: [] }, pack);
  const brokenStep = steps.find(({ version }) => version === found?.problems[0]?.step);
  const [cards, brokenHand] = [found?.cards, brokenStep && (brokenStep.view.number ?? brokenStep.view.hand?.number ?? 0)];
  /** @type {Finding[]} */
  const findings = [];
  /** @param {Finding["standing"]} standing @param {string} text @param {Json} [values] */
  const find = (standing, text, values) => findings.push({ standing, text, values });

  if (!noted) find("unchecked", "not_noted");
  else if (![commitment, ...seals].includes(noted)) find("failed", "not_as_noted");
  else if (!seals.length) find("proven", "as_noted");
  if (changed) find("failed", "changed", { step: changed.version });
  if (brokenHand !== undefined) find("failed", "seal_broken", { hand: brokenHand });
  else if (cards) find("proven", "cards", { cards, hands: seals.length });
  else if (seals.length) find("unchecked", "no_cards");
  if (seals.length) return [...findings, { standing: "unchecked", text: "shuffle" }];

  const { result } = steps[steps.length - 1];
  if (!result) find("unchecked", "not_over");
  else if (!result.seed) find("unchecked", "seed_secret");
  else if (hashOfSecret(result.seed) !== commitment) find("failed", "wrong_seed");
  else findings.push({ standing: "proven", text: "seed" }, { standing: "unchecked", text: "rerun" });
  return findings;
}

/** What the findings come to, as a key under `fair.summary`. @param {Finding[]} findings @param {boolean} hasChance */
export function summaryOf(findings, hasChance) {
  if (findings.some(({ standing }) => standing === "failed")) return "failed";
  if (!hasChance) return "no_chance";
  return findings.find(({ text }) => text === "cards" || text === "seed")?.text ?? "unproven";
}
