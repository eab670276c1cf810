// Notices when a hall drops a deal that the player has revealed for.

/** @import {DealWarnings} from "./deal-warnings.js" */
/** @import {PledgeOptions, Revealed, Round} from "./pledges.js" */
/** @import {Step} from "./types.js" */

export class DroppedDeals {
  #warnings;
  #history;
  #revealedIn;
  /** By room, the seal of the last hand that the player was seen to be dealt, once the skipped steps are read.
   * @type {Map<string, Promise<string | undefined>>} */
  #lastDealt = new Map();

  /** @param {DealWarnings} warnings @param {PledgeOptions["history"]} history @param {(match: string) => Revealed | undefined} revealedIn */
  constructor(warnings, history, revealedIn) {
    this.#warnings = warnings;
    this.#history = history;
    this.#revealedIn = revealedIn;
  }

  /** @param {Step} step @param {number} [after] The version that was seen before it. */
  take(step, after) {
    this.#warnIfThrownAway(step);
    if (step.room) this.#review(step, after);
  }

  /** Calling off is how a hall would throw away a deal that it dislikes. @param {Step} step */
  #warnIfThrownAway(step) {
    const events = step.events.filter(({ type }) => type === "hand_voided" || type === "deck_set_aside");
    if (!events.length && step.state !== "called_off") return;
    const revealed = this.#revealedIn(step.match);
    if (!revealed) return;
    if (step.state === "called_off") this.#warnings.add("called_off_after_reveal", step);
    for (const { type, deck } of events) {
      const round = revealed.rounds.findLast((each) => each.deck === deck && each.version < step.version);
      if (type === "hand_voided") this.#warnings.add("void_after_reveal", step, step.version);
      else if (round) this.#warnings.add("set_aside_after_reveal", step, round.commitment);
    }
  }

  /** A hall may also drop a deal without a word, and ask for the next pledge's secret. @param {Step} step @param {Round} round @param {Round} [last] */
  async warnIfPassedOver(step, round, last) {
    if (!last || last.seat !== round.seat) return;
    if (last.deck === round.deck) return this.#warnings.add(step.room ? "set_aside_after_reveal" : "recommitted", step, last.commitment);
    if (!step.room || last.next !== round.pledge) return;
    if ((await this.#lastDealt.get(step.match)) !== last.commitment) this.#warnings.add("set_aside_after_reveal", step, last.commitment);
  }

  /** Follows a room's hands, with the steps that the socket skipped: a hand is most often void after an outage.
   * @param {Step} step @param {number} [after] The version that was seen before it. */
  #review(step, after) {
    const hasSkipped = after === undefined || step.version > after + 1;
    const revealed = hasSkipped && this.#revealedIn(step.match);
    const skipped = revealed && !revealed.isOver ? this.#history(step.match, after ?? revealed.rounds[revealed.rounds.length - 1].version).catch(() => []) : [];
    const dealt = Promise.all([this.#lastDealt.get(step.match), skipped]).then(([before, steps]) => {
      for (const each of steps) this.#warnIfThrownAway(each);
      return [...steps.filter(({ version }) => version < step.version), step].findLast(isDealtIn)?.view.hand.commitment ?? before;
    });
    this.#lastDealt.set(step.match, dealt);
  }
}

/** @param {Step} step Of a room. */
const isDealtIn = ({ view, seat }) => Boolean(view.hand?.players.some((/** @type {{seat: number}} */ player) => player.seat === seat));
