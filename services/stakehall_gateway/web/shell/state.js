/** A value that tells its watchers when it changes. @template T */
export class State {
  /** @type {Set<(value: T) => unknown>} */
  #watchers = new Set();

  /** @param {T} value */
  constructor(value) {
    this.value = value;
  }

  /** @param {T} value */
  set(value) {
    if (value === this.value) return;
    this.value = value;
    for (const watcher of [...this.#watchers]) watcher(value);
  }

  /** @param {(value: T) => unknown} watcher @param {AbortSignal} [signal] Ends the watch. */
  watch(watcher, signal) {
    if (signal?.aborted) return;
    this.#watchers.add(watcher);
    signal?.addEventListener("abort", () => this.#watchers.delete(watcher));
  }
}

/** A key in Web Storage, which halls under different paths of one origin share. first-paint.js makes one too. @param {string} name */
export function storageKey(name) {
  const { pathname } = new URL(".", location.href);
  return pathname === "/" ? name : pathname + name;
}

/** A State that outlives the page, and that every tab shares. Without storage it lasts until a reload.
 * @template T @param {string} name @param {T} initial @returns {State<T>} */
export function remembered(name, initial) {
  const key = storageKey(name);
  const read = () => {
    try {
      return JSON.parse(localStorage.getItem(key) ?? "null") ?? initial;
    } catch {
      return initial;
    }
  };
  const state = new State(read());
  state.watch((value) => {
    try {
      localStorage.setItem(key, JSON.stringify(value));
    } catch {
      // Storage is switched off or full.
    }
  });
  addEventListener("storage", (event) => event.key === key && state.set(read()));
  return state;
}
