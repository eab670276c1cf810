// A match's random stream: the twin of stakehall/engine/random.py.

import { concatBytes, hmacSha256, utf8ToBytes } from "../noble/hashes.js";

const WORDS = 2 ** 32;

/** HMAC-SHA-256 in counter mode. Streams with different labels are independent. */
export class RandomStream {
  #seed;
  #label;
  #counter = 0n;
  /** @type {number[]} */
  #words = [];

  /** @param {Uint8Array} seed @param {string} label */
  constructor(seed, label) {
    this.#seed = seed;
    this.#label = utf8ToBytes(`${label}\0`);
  }

  /** A uniform whole number from 0 to `limit` - 1. @param {number} limit */
  below(limit) {
    if (!Number.isInteger(limit) || limit < 1 || limit > WORDS) throw new RangeError(`a draw needs 1 to 2**32 outcomes, not ${limit}`);
    // Words past the last whole multiple of the limit would favour small results.
    const fair = WORDS - (WORDS % limit);
    for (;;) {
      const word = this.#words.shift();
      if (word === undefined) this.#refill();
      else if (word < fair) return word % limit;
    }
  }

  /** Both ends included. @param {number} least @param {number} most */
  between(least, most) {
    return least + this.below(most - least + 1);
  }

  /** @template T @param {readonly T[]} items */
  choice(items) {
    return items[this.below(items.length)];
  }

  /** @param {number} count */
  dice(count) {
    return Array.from({ length: count }, () => this.between(1, 6));
  }

  /** Fisher-Yates, from the last place down. @template T @param {Iterable<T>} items */
  shuffled(items) {
    const deck = [...items];
    for (let place = deck.length - 1; place > 0; place--) {
      const other = this.below(place + 1);
      [deck[place], deck[other]] = [deck[other], deck[place]];
    }
    return deck;
  }

  #refill() {
    const counter = new Uint8Array(8);
    new DataView(counter.buffer).setBigUint64(0, this.#counter++);
    const block = new DataView(hmacSha256(this.#seed, concatBytes(this.#label, counter)).slice().buffer);
    this.#words = Array.from({ length: 8 }, (_, n) => block.getUint32(4 * n));
  }
}
