// The ban list by itself. It needs only the admin's routes, so it works from a banned address too.

import { put } from "../kit/dom.js";
import { banList } from "./ban-list.js";

const MOST_SHOWN = 100;

/** @param {HTMLElement} root @param {Visit} visit */
export async function show(root, { signal }) {
  const bans = banList({ most: MOST_SHOWN, signal });
  put(root, bans.element);
  await bans.refresh();
}
