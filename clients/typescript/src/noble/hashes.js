// The hashes that the client and the page use. `make noble` bundles this file for the page.

import { hmac } from "@noble/hashes/hmac.js";
import { sha256 } from "@noble/hashes/sha2.js";

export { bytesToHex, concatBytes, hexToBytes, utf8ToBytes } from "@noble/hashes/utils.js";
export { sha256 };

/** @param {Uint8Array} key @param {Uint8Array} message */
export const hmacSha256 = (key, message) => hmac(sha256, key, message);
