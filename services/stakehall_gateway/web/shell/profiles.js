// Other players' avatars and countries, fetched together as they are first drawn on a screen.

import { get } from "./api.js";
import { language } from "./texts.js";

const MOST_AT_ONCE = 50;
const FLAG_A = 0x1f1e6;

/** @typedef {{emoji?: string, country?: string | null}} Looks */

/** The last that was heard of each player. @type {Map<string, Looks>} */
export const knownLooks = new Map();
/** @type {Map<string, Promise<unknown>>} */
const asked = new Map();
/** @type {{names: string[], done: Promise<unknown>} | null} */
let batch = null;
/** @type {{avatars: Record<string, string>, countries: string[]} | undefined} */
let choices;

addEventListener("hashchange", () => asked.clear());

export async function profileChoices() {
  return (choices ??= /** @type {NonNullable<typeof choices>} */ (await get("/v1/profile/choices")));
}

/** Settles when `knownLooks` has all that it will get for this player. @param {string} player */
export function lookUp(player) {
  if (!asked.has(player)) {
    if (!batch || batch.names.length === MOST_AT_ONCE) {
      /** @type {string[]} */
      const names = [];
      // Without an answer, the initial stays.
      batch = { names, done: Promise.resolve(names).then(fetchLooks).catch(() => null) };
    }
    batch.names.push(player);
    asked.set(player, batch.done);
  }
  return asked.get(player);
}

/** @param {string[]} names */
async function fetchLooks(names) {
  batch = null;
  for (const profile of (await get("/v1/profiles", { names })).profiles) await learnLooks(profile);
}

/** An avatar that the hall no longer lists has no emoji. @param {Json} profile */
export async function learnLooks({ username, avatar, country }) {
  const emoji = avatar ? new Map(Object.entries((await profileChoices()).avatars)).get(avatar) : undefined;
  knownLooks.set(username, { emoji, country });
}

/** A system with no flags shows the two letters. @param {string} country */
export function flagOf(country) {
  return String.fromCodePoint(...[...country].map((letter) => FLAG_A + letter.charCodeAt(0) - 65));
}

/** @param {string} country */
export function countryName(country) {
  return new Intl.DisplayNames(language.value, { type: "region" }).of(country) ?? country;
}
