// A reveal carries the player's next pledge. One who has not revealed gives the hall a new pledge in another way.

/** @import {PledgeOptions, Revealed} from "./pledges.js" */
/** @import {Step} from "./types.js" */

export class Repledging {
  #options;
  #draw;
  #revealedIn;
  /** The rooms where `sit` has been sent from here. @type {Set<string>} */
  satIn = new Set();
  /** By match, the deck during which `pledge` was last sent. @type {Map<string, number>} */
  #pledgedAt = new Map();
  /** The matches during which their tournament was given a new pledge. @type {Set<string>} */
  #rejoinedAt = new Set();

  /** @param {PledgeOptions} options @param {() => string} draw @param {(match: string) => Revealed | undefined} revealedIn */
  constructor(options, draw, revealedIn) {
    this.#options = options;
    this.#draw = draw;
    this.#revealedIn = revealedIn;
  }

  /** Only for a seat that has had a pledge, or that was taken here: a program that plays it may want none.
   * @param {Step} step @param {number} seat */
  forNextDeck(step, seat) {
    const { match, room, shuffle, view } = step;
    const wasLeftOut = Boolean(shuffle?.left_out.includes(seat));
    const isLacking = room ? view.own?.pledge === null : shuffle?.seal && (wasLeftOut || !shuffle.pledges[seat]) && !step.out?.includes(seat);
    if (!isLacking || step.result) return void this.#pledgedAt.delete(match);
    const deck = (room ? view.hand?.number : shuffle?.deck) ?? 0;
    if (this.#pledgedAt.get(match) === deck) return;
    if (!wasLeftOut && !this.satIn.has(match) && !this.#revealedIn(match)) return;
    this.#pledgedAt.set(match, deck);
    this.#options.socket.move(match, `pledge ${this.#draw()}`).catch(() => {}); // another tab was first
  }

  /** In a tournament. @param {Step} step @param {number} seat */
  async forNextMatch({ match, game, tournament, shuffle, result }, seat) {
    if (!tournament || result || this.#rejoinedAt.has(match) || (shuffle?.pledges[seat] && !shuffle.left_out.includes(seat))) return;
    this.#rejoinedAt.add(match);
    try {
      if (await this.#options.hasChance(game)) await this.#options.rejoin(tournament.id, this.#draw());
    } catch {
      // The next match shows that it has no pledge, and this is tried again.
    }
  }
}
