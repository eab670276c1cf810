// The twin of `mix` in stakehall/engine/shuffle.py.

import { concatBytes, hexToBytes, sha256, utf8ToBytes } from "../noble/hashes.js";

/** Mixes the players' secrets into the hall's key. With no secret, it is the key itself.
 * @param {string} key In hex. @param {(string | null)[]} reveals By seat, in hex. */
export function mix(key, reveals) {
  const parts = reveals.flatMap((secret, seat) => (secret === null ? [] : [Uint8Array.of(seat), hexToBytes(secret)]));
  return parts.length ? sha256(concatBytes(utf8ToBytes("stakehall mix\0"), hexToBytes(key), ...parts)) : hexToBytes(key);
}
