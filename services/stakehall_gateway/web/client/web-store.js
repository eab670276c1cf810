/** @import {Store} from "./types.js" */

/** A Store in a browser's Web Storage, which every tab shares. What cannot be stored there lasts until a reload.
 * @param {() => Storage} storage Such as `() => localStorage`, which throws where storage is switched off.
 * @param {string} prefix @returns {Store} */
export function webStore(storage, prefix) {
  /** @type {Map<string, unknown>} */
  const unsaved = new Map();
  /** @template T @param {() => T} work */
  const attempt = (work) => {
    try {
      return work();
    } catch {
      return undefined;
    }
  };
  const remove = (/** @type {string} */ key) => attempt(() => storage().removeItem(prefix + key));
  return {
    get: (key) => unsaved.get(key) ?? attempt(() => JSON.parse(storage().getItem(prefix + key) ?? "null")) ?? undefined,
    set(key, value) {
      try {
        storage().setItem(prefix + key, JSON.stringify(value));
        unsaved.delete(key);
      } catch {
        remove(key); // the old value could pass a revealed secret off as unused
        unsaved.set(key, value);
      }
    },
    delete(key) {
      unsaved.delete(key);
      remove(key);
    },
    keys() {
      const saved = attempt(() => Object.keys(storage())) ?? [];
      return [...saved.filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length)), ...unsaved.keys()];
    },
  };
}
