// What the hall sends, as far as the shared code reads it.

export type Json = Record<string, any>;
export type GameEvent = { type: string } & Json;

export interface Step {
  match: string;
  game: string;
  version: number;
  moves: number;
  at: number;
  state: "playing" | "ended" | "called_off";
  players: (string | null)[];
  seat: number | null;
  commitment: string | null;
  out?: number[];
  shuffle?: { pledges: (string | null)[]; awaiting: number[]; left_out: number[]; seal?: string; deck?: number } | null;
  view: any;
  events: GameEvent[];
  result: { reason: string; seed: string | null } | null;
}
