import { h } from "../kit/dom.js";
import { request } from "./api.js";

const KEPT_FOR_MS = 60_000;

/** Saves an answer of the API's as a file. A plain link would not carry the login.
 * @param {string} name @param {string} path @param {Json} [query] */
export async function saveFile(name, path, query) {
  saveBlob(name, await request("GET", path, { query, asBlob: true }));
}

/** @param {string} name @param {Blob} blob */
export function saveBlob(name, blob) {
  const href = URL.createObjectURL(blob);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_FOR_MS);
}
