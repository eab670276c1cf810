// The key in the link of a private match or tournament, with which somebody who has no seat watches it.

import { adminToken } from "./admin-token.js";
import { path, request } from "./api.js";
import { session } from "./session.js";

/** @type {Map<string, string>} */
const keys = new Map();
// The next reader has only the key that the address holds.
session.watch(() => keys.clear());

/** The fields to add to a query or a frame about a match. @param {string} match @returns {{key?: string}} */
export const keyFor = (match) => (keys.has(match) ? { key: keys.get(match) } : {});

/** An address on this page, with the key if the reader needs one. @param {string} hash @param {string} match */
export const withKey = (hash, match) => (keys.has(match) ? hash + path`?key=${keys.get(match) ?? ""}` : hash);

/** @param {string} id @param {string | null | undefined} key Without one, any that is known stays. */
export function keepKey(id, key) {
  if (key) keys.set(id, key);
}

/** Takes the key from the address, or asks for it as the admin. One who has a seat goes without, and so keeps their view.
 * @param {string} match @param {URLSearchParams} query @param {AbortSignal} signal */
export async function takeKey(match, query, signal) {
  const address = path`/v1/matches/${match}`;
  const asked = () => request("GET", `${address}/link`, { token: adminToken.value, signal }).then(({ key }) => key, () => null);
  const key = query.get("key") || (adminToken.value && (await asked()));
  const me = session.value?.username;
  if (!key || (me && (await request("GET", address, { query: { key }, signal })).players.includes(me))) keys.delete(match);
  else keys.set(match, key);
}

/** The address to give to somebody else. @param {string} hash @param {string} match @param {Json} [query] */
export async function addressToShare(hash, match, query = {}) {
  const { key } = keys.has(match) ? keyFor(match) : await request("GET", path`/v1/matches/${match}/link`);
  const search = String(new URLSearchParams(key ? { key, ...query } : query));
  return search ? `${hash}?${search}` : hash;
}
