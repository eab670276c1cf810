// What the hall sends, as far as the shared code reads it.

export type Json = Record<string, any>;
export type GameEvent = { type: string } & Json;

export interface Shuffle {
  pledges: (string | null)[];
  awaiting: number[];
  left_out: number[];
  /** In a game with sealed decks, the commitment to this deck. */
  seal?: string | null;
  /** With it, the number of the hand. */
  deck?: number | null;
}

export interface Step {
  match: string;
  game: string;
  room?: string | null;
  version: number;
  moves: number;
  at: number;
  state: "playing" | "ended" | "called_off";
  players: (string | null)[];
  seat: number | null;
  commitment: string | null;
  out?: number[];
  tournament?: { id: string } | null;
  shuffle?: Shuffle | null;
  view: any;
  events: GameEvent[];
  result: { reason: string; seed: string | null; seed_source?: string | null } | null;
}

/** A player's copy of a match, or of one hand in a room. */
export interface Download {
  terms: Json;
  steps: Step[];
}

/** What a player kept of the shuffles that they took part in: one of each for every shuffle, in order. */
export interface Kept {
  commitments: string[];
  pledges: string[];
}

/** Where secrets outlive the program. A `Map` will do. Its values are JSON. */
export interface Store {
  get(key: string): any;
  set(key: string, value: any): unknown;
  delete(key: string): unknown;
  keys(): Iterable<string>;
}
