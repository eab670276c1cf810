// Checks signatures. `make noble` bundles it apart from the hashes, which every screen loads.

import { hashes, verify } from "@noble/ed25519";
import { sha512 } from "@noble/hashes/sha2.js";

// The default needs `crypto.subtle`, which a page served over plain HTTP does not have.
hashes.sha512 = sha512;

/** By the strict rules of RFC 8032. Throws if the signature or the key has the wrong length.
 * @param {Uint8Array} signature @param {Uint8Array} message @param {Uint8Array} publicKey */
export const verifyEd25519 = (signature, message, publicKey) => verify(signature, message, publicKey, { zip215: false });
