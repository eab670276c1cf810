// A hand of hold'em as the API shows it (stakehall/holdem/view.py), and what the poker table draws.

interface PokerPlayer {
  seat: number;
  stack: number;
  bet: number;
  status: "live" | "all_in" | "folded";
  acted: boolean;
  cards: string[] | null;
  phrases: Json[];
  equity: number | null;
}

type PokerPresets = Record<"least" | "half_pot" | "two_thirds_pot" | "pot" | "all_in", number>;

interface PokerHand {
  number: number;
  phase: "betting" | "run_out" | "over";
  street: string;
  positions: { button: number; small: number | null; big: number };
  blinds: [number, number];
  players: PokerPlayer[];
  board: string[];
  pots: number[];
  price: number;
  raisers: number[];
  offer: { to_call: number; raises: PokerPresets | null } | null;
  winners: { seat: number; amount: number; phrases: Json[]; best_five: string[] }[];
  rabbit: string[];
  commitment: string;
}

/** Whoever has a seat. */
interface PokerSitter {
  seat: number;
  player: string;
  stack: number;
  /** Their part in the hand, if they were dealt in. */
  dealt?: PokerPlayer;
  /** Such as "Away". */
  note?: string;
  /** The end of a countdown, shown after the note. */
  until?: number | null;
  isRemovable?: boolean;
}

interface PokerScene {
  snapshot: Snapshot;
  hand: PokerHand | null;
  /** Lowest seat first. */
  sitters: PokerSitter[];
  /** By seat, who played the hand. */
  names: (string | null)[];
  /** For the top corners. */
  badges: [left: Child, right: Child];
  /** Seats that the viewer may take. */
  free?: number[];
  meter?: { rivals: number; samples: number } | null;
  /** When the rabbit cards go. Without it they stay. */
  rabbitUntil?: number | null;
  isRabbitSilent?: boolean;
}

interface PokerHooks {
  onSit?(seat?: number): unknown;
  onBuyIn?(): unknown;
  /** The viewer's name, if they are logged in. */
  viewer?(): string | undefined;
  /** Why the viewer lost their seat, until they sit again. */
  whyUnseated?(): string;
  onRemove?(sitter: PokerSitter): unknown;
  /** Checks the cards against their seal. */
  onCheck?(hand: PokerHand): unknown;
}

/** modules/poker_room/view.py */
interface RoomView {
  is_open: boolean;
  seats: ({ player: string; stack: number; status: string; stands_at: number | null; claimed_by: string | null } | null)[];
  blinds: [number, number];
  hand: PokerHand | null;
  dealt: (string | null)[];
  rabbit_until: number | null;
  pre: string | null;
  can_pre: boolean;
  meter: { rivals: number; samples: number } | null;
  counts: { seated: number; bots: number } | null;
  terms: Json;
  own: { rebuy: number; lent: number; most_big_blind: number; skips_next_hand: boolean } | null;
}

type RoomSnapshot = Snapshot<RoomView> & { room: string };
