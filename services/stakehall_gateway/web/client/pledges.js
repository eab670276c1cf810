// A player's side of the shuffle: pledge a secret, keep what the hall shows, and only then reveal it.

/** @import {Download, Kept, Step, Store} from "./types.js" */
/** @import {HallSocket} from "./socket.js" */
import { bytesToHex } from "./noble.js";
import { hashOfSecret } from "./proof/hashes.js";
import { Shelf } from "./shelf.js";

const MOST_SECRETS = 1000;
const MOST_MATCHES = 500;
const MOST_ROUNDS = 1000;
const MOST_WARNINGS = 100;

/**
 * @typedef {object} Spent A secret that has been revealed.
 * @property {string} against The match and the commitment that it is bound to.
 * @property {string} [reveal] The move, until the hall has taken it.
 */
/** @typedef {{seat: number, commitment: string, pledge: string, deck?: number | null}} Round */
/** @typedef {{game: string, player: string | null, rounds: Round[], version: number, isOver?: boolean}} Revealed
 * What was shown before each reveal in a match. `version` is that of the last. */

/**
 * @typedef {object} Warning
 * @property {string} id
 * @property {"left_out" | "pledge_unused" | "recommitted" | "called_off_after_reveal" | "void_after_reveal" | "lost_after_reveal"} kind
 * @property {string} match
 * @property {string} game
 * @property {(string | null)[]} [players] Those who were left out.
 * @property {boolean} [isDismissed]
 */

/**
 * @typedef {object} PledgeOptions
 * @property {Store} store
 * @property {Pick<HallSocket<any>, "on" | "watch" | "move">} socket
 * @property {(game: string) => Promise<boolean>} hasChance
 * @property {(match: string, after: number) => Promise<Step[]>} history The steps that follow a version.
 * @property {(warning: Warning) => void} onWarning Called once for each.
 */

export class Pledges {
  #options;
  /** By pledge, those not yet revealed. @type {Shelf<{bytes: string}>} */
  #secrets;
  /** By pledge. @type {Shelf<Spent>} */
  #spent;
  /** @type {Shelf<Revealed>} */
  #matches;
  /** @type {Shelf<Warning>} */
  #warnings;
  /** Apart, since these are common and would push the others out. @type {Shelf<Warning>} */
  #leftOut;
  /** @type {Map<string, AbortController>} */
  #followed = new Map();
  /** By match, the last step that was taken, so that an ordinary move reads no store. @type {Map<string, {version: number, shuffle: string}>} */
  #seen = new Map();
  /** The pledges whose reveal has had no answer yet. @type {Set<string>} */
  #underWay = new Set();
  /** The games that have been pledged for here, and have not started. @type {Set<string>} */
  #awaitedGames = new Set();
  /** The matches that have started since, and so should show a pledge from here. @type {Set<string>} */
  #awaitedMatches = new Set();
  /** @type {string | null} */
  #player = null;

  /** @param {PledgeOptions} options */
  constructor(options) {
    const { store, socket } = (this.#options = options);
    this.#secrets = new Shelf(store, "secret", MOST_SECRETS);
    this.#spent = new Shelf(store, "spent", MOST_SECRETS);
    this.#matches = new Shelf(store, "match", MOST_MATCHES);
    this.#warnings = new Shelf(store, "warning", MOST_WARNINGS);
    this.#leftOut = new Shelf(store, "left_out", MOST_WARNINGS);
    socket.on("state", (step) => this.take(step));
    socket.on("welcome", ({ username }) => this.#resume(username));
    socket.on("renamed", ({ username }) => this.#rename(username));
    socket.on("match_started", ({ match, game, players }) => {
      if (players.includes(this.#player) && this.#awaitedGames.delete(game)) this.#awaitedMatches.add(match);
    });
  }

  /** Stores a new secret, and returns its pledge. @param {string} [game] The game of the table or ticket that it is for. */
  draw(game) {
    const bytes = bytesToHex(crypto.getRandomValues(new Uint8Array(32)));
    const pledge = hashOfSecret(bytes);
    this.#secrets.set(pledge, { bytes });
    if (game) this.#awaitedGames.add(game);
    return pledge;
  }

  /** Watches a match for as long as there is a shuffle to take part in, or a call-off to report. @param {string} match */
  follow(match) {
    if (this.#followed.has(match)) return;
    const watch = new AbortController();
    this.#followed.set(match, watch);
    /** @param {Step} step */
    const onState = ({ result, seat, shuffle, room }) => {
      if (result || seat === null) this.#finish(match);
      else if (!shuffle && !room && !this.#matches.get(match)) this.#unfollow(match);
    };
    /** @param {{code: string}} refusal */
    const onRefused = ({ code }) => {
      const revealed = code === "not_found" && this.#matches.get(match);
      if (!revealed) return this.#unfollow(match);
      this.#warn("lost_after_reveal", { match, game: revealed.game });
      this.#finish(match);
    };
    this.#options.socket.watch(match, { onState, onRefused }, watch.signal);
  }

  /** Acts on a match's present snapshot. Those from the socket come here by themselves. @param {Step} step */
  take(step) {
    const { match, version, seat, shuffle } = step;
    const before = this.#seen.get(match);
    const seen = { version, shuffle: JSON.stringify([seat, step.commitment, shuffle]) };
    if (step.result) this.#seen.delete(match);
    else this.#seen.set(match, seen);
    this.#warnIfThrownAway(step);
    if (step.room && !(before && version <= before.version + 1)) this.#reviewSkipped(match, before?.version);
    if (seat === null || seen.shuffle === before?.shuffle) return;
    const pledge = shuffle?.pledges[seat];
    if (this.#awaitedMatches.delete(match) && !this.isOwn(step)) this.#warnOfUnusedPledge(step);
    if (pledge) this.#use(pledge, step, seat);
    if (shuffle?.left_out.length) this.#warn("left_out", step, shuffle.seal, { players: shuffle.left_out.map((one) => step.players[one]) });
  }

  /** What to check a download against. @param {Download} download @param {number} [hand] In a room. @returns {Kept} */
  keptFor({ steps }, hand) {
    const isOwn = (/** @type {Round} */ { seat, deck }) => steps.some((step) => step.seat === seat) && (hand === undefined || deck === hand);
    const rounds = this.#matches.get(steps[0].match)?.rounds.filter(isOwn) ?? [];
    return { commitments: rounds.map(({ commitment }) => commitment), pledges: rounds.map(({ pledge }) => pledge) };
  }

  /** Whether the secret of this seat's present pledge was drawn here. @param {Step} step */
  isOwn({ seat, shuffle }) {
    const pledge = seat !== null && shuffle?.pledges[seat];
    return Boolean(pledge && (this.#secrets.get(pledge) ?? this.#spent.get(pledge)));
  }

  /** All but `left_out`, the oldest first. @returns {Warning[]} */
  warnings() {
    return this.#warnings.entries().map(([, warning]) => warning);
  }

  /** @param {Warning} warning */
  dismiss(warning) {
    this.#warnings.set(warning.id, { ...warning, isDismissed: true });
  }

  /** A secret is revealed against one commitment only: a hall that knew it could choose the next deal.
   * @param {string} pledge @param {Step} step @param {number} seat */
  #use(pledge, step, seat) {
    const commitment = step.shuffle?.seal ?? step.commitment ?? "";
    const against = `${step.match} ${commitment}`;
    const spent = this.#spent.get(pledge);
    if (spent && spent.against !== against) return this.#warn("recommitted", step, pledge);
    if (!step.shuffle?.awaiting.includes(seat)) {
      if (spent?.reveal) this.#spent.set(pledge, { against });
      return;
    }
    const reveal = spent ? spent.reveal : this.#bind(step, { seat, commitment, pledge, deck: step.shuffle.deck }, against);
    if (!reveal || this.#underWay.has(pledge)) return;
    this.#underWay.add(pledge);
    // A refusal means that another tab was first, or that it is too late, which the next snapshot shows.
    const done = () => this.#underWay.delete(pledge);
    this.#options.socket.move(step.match, reveal).then(done, done);
    this.follow(step.match);
  }

  /** Keeps what was shown, and returns the move that reveals. Returns nothing if the secret is on another device.
   * @param {Step} step @param {Round} round @param {string} against */
  #bind({ match, game, players, version }, round, against) {
    const secret = this.#secrets.get(round.pledge);
    if (!secret) return undefined;
    const reveal = `reveal ${secret.bytes} ${this.draw()}`;
    const others = (this.#matches.get(match)?.rounds ?? []).filter(({ pledge }) => pledge !== round.pledge);
    this.#matches.set(match, { game, player: players[round.seat], rounds: [...others, round].slice(-MOST_ROUNDS), version });
    this.#spent.set(round.pledge, { against, reveal });
    this.#secrets.delete(round.pledge);
    return reveal;
  }

  /** Calling off is how a hall would throw away a deal that it dislikes. @param {Step} step */
  #warnIfThrownAway(step) {
    const isVoid = step.events.some(({ type }) => type === "hand_voided");
    if (!isVoid && step.state !== "called_off") return;
    if (this.#matches.get(step.match)?.player !== this.#player) return;
    if (isVoid) this.#warn("void_after_reveal", step, step.version);
    else this.#warn("called_off_after_reveal", step);
  }

  /** A hand is most often void after an outage, when the socket has missed steps. @param {string} match @param {number} [after] */
  async #reviewSkipped(match, after) {
    const revealed = this.#matches.get(match);
    if (!revealed || revealed.isOver) return;
    const steps = await this.#options.history(match, after ?? revealed.version).catch(() => []);
    for (const step of steps) this.#warnIfThrownAway(step);
  }

  /** The hall has dropped the pledge, or another device has replaced it. @param {Step} step */
  async #warnOfUnusedPledge(step) {
    if (step.shuffle || (await this.#options.hasChance(step.game).catch(() => false))) this.#warn("pledge_unused", step);
  }

  /** @param {Warning["kind"]} kind @param {{match: string, game: string}} about
   * @param {unknown} [detail] Tells apart the warnings of one kind in one match. @param {Partial<Warning>} [facts] */
  #warn(kind, { match, game }, detail, facts) {
    const warning = { id: [kind, match, detail].join(" "), kind, match, game, ...facts };
    const shelf = kind === "left_out" ? this.#leftOut : this.#warnings;
    if (shelf.get(warning.id)) return;
    shelf.set(warning.id, warning);
    this.#options.onWarning(warning);
  }

  /** A match may have been called off while nothing here was running. @param {string | null} player */
  #resume(player) {
    if (player !== this.#player) {
      for (const match of [...this.#followed.keys()]) this.#unfollow(match);
      this.#seen.clear();
    }
    this.#player = player;
    for (const [match, revealed] of this.#matches.entries()) if (!revealed.isOver && revealed.player === player) this.follow(match);
  }

  /** @param {string} player */
  #rename(player) {
    for (const [match, revealed] of this.#matches.entries()) if (revealed.player === this.#player) this.#matches.set(match, { ...revealed, player });
    this.#player = player;
  }

  /** @param {string} match */
  #finish(match) {
    const revealed = this.#matches.get(match);
    if (revealed && !revealed.isOver) this.#matches.set(match, { ...revealed, isOver: true });
    this.#unfollow(match);
  }

  /** @param {string} match */
  #unfollow(match) {
    this.#followed.get(match)?.abort();
    this.#followed.delete(match);
  }
}
