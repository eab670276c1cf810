// A player's side of the shuffle: pledge a secret, keep what the hall shows, and only then reveal it.

/** @import {Download, Json, Kept, Step, Store} from "./types.js" */
/** @import {HallSocket} from "./socket.js" */
/** @import {Warning} from "./deal-warnings.js" */
import { DealWarnings } from "./deal-warnings.js";
import { DroppedDeals } from "./dropped-deals.js";
import { bytesToHex } from "./noble/hashes.js";
import { hashOfSecret } from "./proof/hashes.js";
import { Repledging } from "./repledging.js";
import { Shelf } from "./shelf.js";

const MOST_SECRETS = 1000;
const MOST_MATCHES = 500;
const MOST_ROUNDS = 1000;
/** At each login. The hall limits how often a history is read. */
const MOST_RECLAIMED = 5;

/**
 * @typedef {object} Spent A secret that has been revealed.
 * @property {string} against The match and the commitment that it is bound to.
 * @property {string} [reveal] The move, until the hall has taken it.
 */
/** @typedef {{version: number, seat: number, commitment: string, pledge: string, deck?: number | null, next?: string}} Round `next` is the pledge that went with its reveal. */
/** @typedef {{game: string, player: string | null, rounds: Round[], isOver?: boolean}} Revealed What was shown before each reveal in a match. */

/**
 * @typedef {object} PledgeOptions
 * @property {Store} store
 * @property {Pick<HallSocket<any>, "on" | "watch" | "move">} socket
 * @property {(game: string) => Promise<boolean>} hasChance
 * @property {(match: string, after: number) => Promise<Step[]>} history The steps that follow a version.
 * @property {(tournament: string, pledge: string) => Promise<unknown>} rejoin Gives a tournament a new pledge.
 * @property {(warning: Warning) => void} onWarning Called once for each.
 */

export class Pledges {
  #options;
  #dropped;
  #repledging;
  /** By pledge, those not yet revealed. @type {Shelf<{bytes: string}>} */
  #secrets;
  /** By pledge. @type {Shelf<Spent>} */
  #spent;
  /** @type {Shelf<Revealed>} */
  #matches;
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
    this.warnings = new DealWarnings(store, options.onWarning);
    /** Another player may have used this store. @param {string} match */
    const revealedIn = (match) => {
      const revealed = this.#matches.get(match);
      return revealed?.player === this.#player ? revealed : undefined;
    };
    this.#dropped = new DroppedDeals(this.warnings, options.history, revealedIn);
    this.#repledging = new Repledging(options, () => this.draw(), revealedIn);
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

  /** The pledge that goes beside a move, which only `sit` has. @param {string} match @param {string} move */
  beside(match, move) {
    if (move.trim().split(" ")[0].toLowerCase() !== "sit") return undefined;
    this.#repledging.satIn.add(match);
    return this.draw();
  }

  /** Watches a match for as long as there is a shuffle to take part in, or a call-off to report. @param {string} match */
  follow(match) {
    if (this.#followed.has(match)) return;
    const watch = new AbortController();
    this.#followed.set(match, watch);
    /** @param {Step} step */
    const onState = ({ result, seat, shuffle, room, view }) => {
      const awaitsSeat = room && view.seats?.some((/** @type {Json | null} */ sitter) => sitter?.claimed_by === this.#player);
      if (result || (seat === null && !awaitsSeat)) this.#finish(match);
      else if (!shuffle && !room && !this.#matches.get(match)) this.#unfollow(match);
    };
    /** @param {{code: string}} refusal */
    const onRefused = ({ code }) => {
      const revealed = code === "not_found" && this.#matches.get(match);
      if (!revealed) return this.#unfollow(match);
      this.warnings.add("lost_after_reveal", { match, game: revealed.game });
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
    this.#dropped.take(step, before?.version);
    if (seat === null) return;
    this.#repledging.forNextDeck(step, seat);
    if (seen.shuffle === before?.shuffle) return;
    this.#repledging.forNextMatch(step, seat);
    const pledge = shuffle?.pledges[seat];
    if (this.#awaitedMatches.delete(match) && !this.isOwn(step)) this.#warnOfUnusedPledge(step);
    if (pledge) this.#use(pledge, step, seat);
    if (shuffle?.left_out.length) this.warnings.add("left_out", step, shuffle.seal, { players: shuffle.left_out.map((one) => step.players[one]) });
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

  /** A secret is revealed against one commitment only: a hall that knew it could choose the next deal.
   * @param {string} pledge @param {Step} step @param {number} seat */
  #use(pledge, step, seat) {
    const commitment = step.shuffle?.seal ?? step.commitment ?? "";
    const against = `${step.match} ${commitment}`;
    const spent = this.#spent.get(pledge);
    if (spent && spent.against !== against) return this.warnings.add("recommitted", step, pledge);
    if (!step.shuffle?.awaiting.includes(seat)) {
      if (spent?.reveal) this.#spent.set(pledge, { against });
      return;
    }
    const reveal = spent ? spent.reveal : this.#bind(step, { version: step.version, seat, commitment, pledge, deck: step.shuffle.deck }, against);
    if (!reveal || this.#underWay.has(pledge)) return;
    this.#underWay.add(pledge);
    // A refusal means that another tab was first, or that it is too late, which the next snapshot shows.
    const done = () => this.#underWay.delete(pledge);
    this.#options.socket.move(step.match, reveal).then(done, done);
    this.follow(step.match);
  }

  /** Keeps what was shown, and returns the move that reveals. Returns nothing if the secret is on another device.
   * @param {Step} step @param {Round} round @param {string} against */
  #bind(step, round, against) {
    const { match, game, players } = step;
    const secret = this.#secrets.get(round.pledge);
    if (!secret) return undefined;
    const next = step.shuffle?.seal || step.tournament ? this.draw() : undefined;
    const reveal = next ? `reveal ${secret.bytes} ${next}` : `reveal ${secret.bytes}`;
    const others = (this.#matches.get(match)?.rounds ?? []).filter(({ pledge }) => pledge !== round.pledge);
    this.#dropped.warnIfPassedOver(step, round, others.at(-1));
    this.#matches.set(match, { game, player: players[round.seat], rounds: [...others, { ...round, next }].slice(-MOST_ROUNDS) });
    this.#spent.set(round.pledge, { against, reveal });
    this.#secrets.delete(round.pledge);
    return reveal;
  }

  /** The hall has dropped the pledge, or another device has replaced it. @param {Step} step */
  async #warnOfUnusedPledge(step) {
    if (step.shuffle || (await this.#options.hasChance(step.game).catch(() => false))) this.warnings.add("pledge_unused", step);
  }

  /** A match may have been called off while nothing here was running. @param {string | null} player */
  #resume(player) {
    if (player !== this.#player) {
      for (const match of [...this.#followed.keys()]) this.#unfollow(match);
      this.#seen.clear();
      const others = this.#matches.entries().filter(([, revealed]) => !revealed.isOver && revealed.player !== player);
      if (player) for (const [match, revealed] of others.slice(-MOST_RECLAIMED)) this.#reclaim(match, revealed, player);
    }
    this.#player = player;
    for (const [match, revealed] of this.#matches.entries()) if (!revealed.isOver && revealed.player === player) this.follow(match);
  }

  /** Takes up a match that is kept under another name, if its seat is this player's. No `renamed` comes for a guest's
   * sign-up, or while nothing here is running. @param {string} match @param {Revealed} revealed @param {string} player */
  async #reclaim(match, { rounds }, player) {
    const { version, seat } = rounds[rounds.length - 1];
    const [step] = await this.#options.history(match, version - 1).catch(() => []);
    const revealed = this.#matches.get(match);
    if (step?.seat !== seat || !revealed || player !== this.#player) return;
    this.#matches.set(match, { ...revealed, player });
    // A snapshot that came meanwhile was taken as somebody else's.
    this.#seen.delete(match);
    this.#unfollow(match);
    this.follow(match);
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
