// The cryptography that the client and the page use. `make noble` bundles this file for the page.

import { hashes, verify } from "@noble/ed25519";
import { hmac } from "@noble/hashes/hmac.js";
import { sha256, sha512 } from "@noble/hashes/sha2.js";

export { bytesToHex, concatBytes, hexToBytes, utf8ToBytes } from "@noble/hashes/utils.js";
export { sha256 };

// The default needs `crypto.subtle`, which a page served over plain HTTP does not have.
hashes.sha512 = sha512;

/** @param {Uint8Array} key @param {Uint8Array} message */
export const hmacSha256 = (key, message) => hmac(sha256, key, message);

/** By the strict rules of RFC 8032. Throws if the signature or the key has the wrong length.
 * @param {Uint8Array} signature @param {Uint8Array} message @param {Uint8Array} publicKey */
export const verifyEd25519 = (signature, message, publicKey) => verify(signature, message, publicKey, { zip215: false });
