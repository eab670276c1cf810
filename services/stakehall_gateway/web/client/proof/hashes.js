// Hashes as the hall writes them: in lower-case hex.

import { bytesToHex, hexToBytes, sha256, utf8ToBytes } from "../noble/hashes.js";

/** Whether this is 32 bytes in hex, as a seed, a secret or a hash is. @param {unknown} value @returns {value is string} */
export const isHex32 = (value) => typeof value === "string" && /^[0-9a-f]{64}$/.test(value);

/** @param {string} text */
export const hashOfText = (text) => bytesToHex(sha256(utf8ToBytes(text)));

/** The commitment to a seed, or the pledge of a secret. Empty unless it is given 32 bytes in hex. @param {unknown} secret */
export const hashOfSecret = (secret) => (isHex32(secret) ? bytesToHex(sha256(hexToBytes(secret))) : "");
