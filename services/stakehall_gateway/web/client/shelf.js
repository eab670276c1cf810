/** @import {Store} from "./types.js" */

/** The records of one kind in a Store. Each has a key of its own, so that two tabs do not overwrite each other's.
 * @template {object} T */
export class Shelf {
  #store;
  #prefix;
  #most;

  /** @param {Store} store @param {string} kind @param {number} most Past this many, those written longest ago go. */
  constructor(store, kind, most) {
    this.#store = store;
    this.#prefix = `${kind}-`;
    this.#most = most;
  }

  /** @param {string} name @returns {(T & {at: number}) | undefined} */
  get(name) {
    return this.#store.get(this.#prefix + name);
  }

  /** @param {string} name @param {T} record */
  set(name, record) {
    const isNew = !this.get(name);
    this.#store.set(this.#prefix + name, { ...record, at: Date.now() });
    if (!isNew || this.#names().length <= this.#most) return;
    // A tenth at once, so that few writes have to read them all.
    const others = this.entries().filter(([each]) => each !== name);
    for (const [each] of others.slice(0, Math.ceil(this.#most / 10))) this.delete(each);
  }

  /** @param {string} name */
  delete(name) {
    this.#store.delete(this.#prefix + name);
  }

  /** The oldest first. @returns {[string, T & {at: number}][]} */
  entries() {
    /** @type {[string, T & {at: number}][]} */
    const found = this.#names().flatMap((name) => {
      const record = this.get(name);
      return record ? [[name, record]] : [];
    });
    return found.sort(([, a], [, b]) => a.at - b.at);
  }

  #names() {
    return [...this.#store.keys()].filter((key) => key.startsWith(this.#prefix)).map((key) => key.slice(this.#prefix.length));
  }
}
