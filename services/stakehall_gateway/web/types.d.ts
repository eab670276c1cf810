// What the API sends, and what a screen and a game's view are handed. These names need no import.

type Json = Record<string, any>;
type Child = Node | string | number | false | null | undefined | Child[];
type GameEvent = { type: string } & Json;

interface Outcome {
  winners: number[];
  places: number[];
  reason: string;
  payouts: number[];
  fee: number;
  seed: string | null;
  seed_source: string | null;
}

interface Snapshot<V = any> {
  match: string;
  game: string;
  version: number;
  moves: number;
  state: "playing" | "ended" | "called_off";
  at: number;
  players: (string | null)[];
  bots: number[];
  stake: number;
  commitment: string | null;
  shuffle: import("./client/types.js").Shuffle | null;
  seat: number | null;
  to_act: number[];
  absent: number[];
  out: number[];
  legal: string[];
  turn: number | null;
  deadline: number | null;
  clocks: number[] | null;
  offers: { seat: number; kind: "draw" | "takeback" }[];
  may: string[];
  view: V;
  events: GameEvent[];
  result: Outcome | null;
}

interface Guide {
  play: string;
  win: string;
}

interface GameSummary {
  id: string;
  name: string;
  tagline: string;
  seats: { min: number; max: number; counts: number[] };
  guide: Guide;
  min_stake: number;
  max_stake: number | null;
  fee_percent: number;
  has_bot: boolean;
  bot_levels: string[];
  has_chance: boolean;
  is_room: boolean;
  tournament_formats: TournamentFormat[];
  tournament_seats: number;
  options: Record<string, string>;
  choices: Record<string, any[]>;
  option_details: Record<string, { key: string; kind: "time" | "clock" | "word" | "flag" | "number" | "list" | "text"; default: any; choices: any[]; least: number | null; most: number | null }>;
}

interface GameDetail extends GameSummary {
  config: Json;
  texts: Record<string, string>;
}

interface MatchTerms {
  game: string;
  rules: Json;
  stake: number;
  fee_percent: number;
  started_at: number;
  private: boolean;
  tournament?: TournamentTag | null;
  guide: Guide;
  play: { clock: TimeControl | null; turn_ms: number | null; rated: boolean };
}

interface TimeControl {
  bank_ms: number;
  increment_ms: number;
}

interface LobbyTable {
  id: string;
  state: "open" | "starting" | "playing" | "ended" | "closed";
  game: string;
  host: string | null;
  stake: number;
  seats: number;
  players: string[];
  invited: string[];
  declined: string[];
  open_seats: boolean;
  private: boolean;
  away: string[];
  revision: string;
  cause: string | null;
  options: Json;
  expires_at: number | null;
  starts_at: number | null;
  match: string | null;
  standing: string | null;
  rematch_of: string | null;
  first: "host" | "rival" | null;
}

interface LiveMatch {
  match: string;
  game: string;
  table: string;
  stake: number;
  players: string[];
  started_at: number;
  private: boolean;
  tournament?: TournamentTag | null;
  /** These two come only with the player's own. */
  your_turn?: boolean | null;
  deadline?: number | null;
}

/** A quick-match line. */
interface Queue {
  game: string;
  stake: number;
  seats: number;
  options?: Json;
  tickets: number;
}

interface Ticket {
  id: string;
  state: "waiting" | "paired" | "matched" | "cancelled" | "expired" | "unfunded";
  cause: "other_match" | "logged_out" | null;
  game: string;
  stake: number;
  seats: number;
  options: Json;
  expires_at: number;
}

/** One showing of a screen. */
interface Visit {
  params: Record<string, string>;
  query: URLSearchParams;
  /** Aborted when the screen is left. */
  signal: AbortSignal;
}

/** What a game's view is handed. */
interface Stage {
  /** The rules that this match is played under, with times in milliseconds. */
  rules: Json;
  /** From config.yml. Each key is a CSS variable too: `piece_size` is `--look-piece-size`. */
  look: Json;
  /** One of the game's texts, or else one of the page's. */
  t(key: string, values?: Json): string;
  word(word: string): string;
  name(seat: number): string;
  /** Plays a move, unless one is on its way or this is the second half of a double tap. Gives whether it was stored; a refusal is shown for you. */
  send(move: string): Promise<boolean>;
  /** Says something by the board for a few seconds. Automatic moves and absence are said for you. */
  say(words: string): void;
  /** Plays an entry of the config's `sounds`. Those named after an event play by themselves. */
  sound(name: string): void;
  /** The hall's time. */
  now(): number;
  replay: boolean;
  /** Aborted when the board is taken down. */
  signal: AbortSignal;
}

/** What a game adds to a player's plate. */
interface SeatDetail {
  colour?: string;
  note?: string;
  score?: string | number;
  out?: boolean;
}

/** What a view's `mount` gives back. */
interface Board<V = any> {
  /** `events` is empty after a jump. Return a promise to hold back the next step and the result. */
  update(snapshot: Snapshot<V>, events: GameEvent[]): void | Promise<unknown>;
  /** A move to play at once. It is asked as soon as a snapshot comes, which may be before `update` gets that. */
  premove?(snapshot: Snapshot<V>): string | undefined;
  seat?(seat: number, snapshot: Snapshot<V>): SeatDetail;
  /** Words for the line above the board, in place of whose turn it is. */
  status?(snapshot: Snapshot<V>): string | undefined;
  /** A text's key and its values, to tell an event in the log in place of `log.TYPE`. */
  logLine?(event: GameEvent): [key: string, values: Json] | undefined;
  /** Set if the view seats the players itself, with `seatRing`. */
  drawsSeats?: boolean;
  /** Set if every press counts, however soon after the last move. */
  isInstant?: boolean;
  /** Events whose sounds the view plays itself, in time with its motion. */
  ownSounds?: string[];
}

type ScreenLoader = () => Promise<{ show: (root: HTMLElement, visit: Visit) => unknown }>;

interface Window {
  /** Starts to fetch the files of a first screen, such as `#/tables`, or of a view, such as `modules/chess`. */
  preload(key: string): void;
}
