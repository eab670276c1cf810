import { h } from "../kit/dom.js";
import { request } from "./api.js";

const KEPT_FOR_MS = 60_000;

/** Saves an answer of the API's as a file. A plain link would not carry the login.
 * @param {string} name @param {string} path @param {Json} [query] */
export async function saveFile(name, path, query) {
  const href = URL.createObjectURL(await request("GET", path, { query, asBlob: true }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_FOR_MS);
}
