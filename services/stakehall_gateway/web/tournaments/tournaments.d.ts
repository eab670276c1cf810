// A tournament as the API sends it. These names need no import.

type TournamentFormat = "swiss" | "round_robin" | "knockout";

interface TournamentSummary {
  id: string;
  version: number;
  name: string;
  game: string;
  format: TournamentFormat;
  state: "open" | "playing" | "ended" | "called_off";
  organiser: string;
  entry: number;
  prizes: number[];
  pool: number;
  fee_percent: number;
  seats: number;
  options: Json;
  round_pause_ms: number;
  private: boolean;
  key: string | null;
  invited: string[];
  declined: string[];
  /** From the start, by seed. */
  players: string[];
  withdrawn: string[];
  min_players: number;
  max_players: number;
  round: number;
  planned_rounds: number | null;
  created_at: number;
  starts_at: number | null;
  next_round_at: number | null;
  ended_at: number | null;
  champions: string[];
  cause: string | null;
  note: string | null;
  reversed: string | null;
}

interface Tournament extends TournamentSummary {
  rounds: { pairings: Pairing[] }[];
  standings: Standing[];
  /** For each round and table of a knockout, the seeds (from 0) that could sit there. */
  bracket: number[][][];
}

interface Pairing {
  players: string[];
  match: string | null;
  matches: string[];
  state: "playing" | "ended";
  decided_by: "play" | "bye" | "forfeit" | "lot" | "called_off" | null;
  places: number[] | null;
  points: number[] | null;
  advancing: string[];
}

interface Standing {
  player: string;
  place: number;
  score: number;
  tie_break: number | null;
  prize: number;
  out: boolean;
}

/** On a match that belongs to a tournament. */
interface TournamentTag {
  id: string;
  name: string;
  round: number;
}
