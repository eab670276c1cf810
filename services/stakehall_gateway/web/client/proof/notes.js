// Checks the hall's signed notes (c2sp.org/signed-note), and reads its receipts.

import { verifyEd25519 } from "../noble/ed25519.js";
import { bytesToHex, concatBytes, sha256, utf8ToBytes } from "../noble/hashes.js";

const ED25519 = 1;
const KEY = /^([^\s+]+)\+([0-9a-f]{8})\+([A-Za-z0-9+/]{44})$/;
const SIGNATURE = /^\u2014 ([^\s+]+) ([A-Za-z0-9+/]{91}=)$/;
const RECEIPT_HEADING = "stakehall receipt v1";

/** @param {string} text */
const fromBase64 = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));

/** The text of a note, or null unless this key has signed it.
 * @param {string} note @param {string} key As `GET /v1/hall` gives it. */
export function signedText(note, key) {
  const [, name, id, encoded] = KEY.exec(key) ?? [];
  const end = note.lastIndexOf("\n\n");
  if (!name || end < 0 || !note.endsWith("\n")) return null;
  const [typed, text] = [fromBase64(encoded), note.slice(0, end + 1)];
  if (typed[0] !== ED25519 || !bytesToHex(sha256(concatBytes(utf8ToBytes(`${name}\n`), typed))).startsWith(id)) return null;
  for (const line of note.slice(end + 2, -1).split("\n")) {
    const [, signer, signature] = SIGNATURE.exec(line) ?? [];
    const bytes = signer === name ? fromBase64(signature) : null;
    if (bytes && bytesToHex(bytes.slice(0, 4)) === id) return verifyEd25519(bytes.slice(4), utf8ToBytes(text), typed.slice(1)) ? text : null;
  }
  return null;
}

/** Whether this key has signed a receipt for that match or hand, and for as much of its result as is given.
 * @param {string} note @param {string} key
 * @param {{match: string, hand?: number, winners?: number[], payouts?: number[]}} seen */
export function isReceiptFor(note, key, { match, hand, winners, payouts }) {
  const [heading, ...lines] = (signedText(note, key) ?? "").trimEnd().split("\n");
  const fields = new Map(lines.map((line) => [line.split(" ")[0], line.slice(line.indexOf(" ") + 1)]));
  const results = winners?.length ? [`won ${winners.join(" ")}`] : ["drawn", "called_off"];
  return (
    heading === RECEIPT_HEADING &&
    fields.size === lines.length &&
    fields.get("match") === match &&
    fields.get("hand") === hand?.toString() &&
    /^[0-9a-f]{64}$/.test(fields.get("hash") ?? "") &&
    (!winners || results.includes(fields.get("result") ?? "")) &&
    (!payouts || fields.get("payouts") === payouts.join(" "))
  );
}
