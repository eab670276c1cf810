// The admin's token. It is apart from any player's login, and lasts only as long as this tab.

import { State, storageKey } from "./state.js";

const KEY = storageKey("admin");

export const adminToken = new State(withStorage((storage) => storage.getItem(KEY)) ?? "");
adminToken.watch((token) => withStorage((storage) => (token ? storage.setItem(KEY, token) : storage.removeItem(KEY))));

/** With storage switched off, the login lasts until a reload. @template T @param {(storage: Storage) => T} use */
function withStorage(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null;
  }
}
