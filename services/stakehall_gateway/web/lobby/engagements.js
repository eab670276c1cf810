// All that the player has going on: seats, invitations, tickets, matches and tournaments.

import { get } from "../shell/api.js";
import { session } from "../shell/session.js";
import { socket } from "../shell/socket.js";
import { State } from "../shell/state.js";
import { placed } from "./lists.js";

const RETRY_MS = 5000;

/** @typedef {{tables: LobbyTable[], invitations: LobbyTable[], tickets: Ticket[], matches: LiveMatch[], tournaments: TournamentSummary[]}} Engagements */
/** @typedef {(mine: Engagements, frame: any) => Partial<Engagements>} Change */

/** @type {Engagements} */
const NOTHING = { tables: [], invitations: [], tickets: [], matches: [], tournaments: [] };

export const engagements = new State(NOTHING);

/** @param {string[]} players */
export const includesMe = (players) => players.includes(session.value?.username ?? "");

/** @param {{state: string, invited: string[], players: string[], declined: string[]}} invitation A table or a tournament. */
export function awaitsMe({ state, invited, players, declined }) {
  return state === "open" && includesMe(invited) && !includesMe([...players, ...declined]);
}

/** @type {Change} */
const withTable = ({ tables, invitations }, { table }) => ({
  tables: placed(tables, table, ({ id }) => id, table.state === "open" && includesMe(table.players)),
  invitations: placed(invitations, table, ({ id }) => id, awaitsMe(table)),
});

/** @type {Record<string, Change>} */
const CHANGES = {
  table: withTable,
  ticket: ({ tickets }, { ticket }) => ({ tickets: placed(tickets, ticket, ({ id }) => id, ["waiting", "paired"].includes(ticket.state)) }),
  match_started: ({ matches }, live) => ({ matches: placed(matches, live, ({ match }) => match, includesMe(live.players)) }),
  match_ended: ({ matches }, { match }) => ({ matches: matches.filter((live) => live.match !== match) }),
};

/** The frames that have come since the whole was last asked for, which its answer may lack. @type {Json[] | null} */
let meanwhile = null;

/** @param {Engagements} mine @param {Json} frame @returns {Engagements} */
const changed = (mine, frame) => ({ ...mine, ...CHANGES[frame.type](mine, frame) });

async function fetchAll() {
  const frames = (meanwhile = /** @type {Json[]} */ ([]));
  const mine = session.value ? await get("/v1/lobby/mine").catch(() => null) : NOTHING;
  if (frames !== meanwhile) return;
  meanwhile = null;
  if (mine) engagements.set(frames.reduce(changed, mine));
  else setTimeout(() => socket.online.value && fetchAll(), RETRY_MS);
}

export function startEngagements() {
  for (const type of Object.keys(CHANGES)) {
    socket.on(type, (frame) => {
      meanwhile?.push(frame);
      if (session.value) engagements.set(changed(engagements.value, frame));
    });
  }
  socket.on("welcome", fetchAll);
  socket.on("refresh", fetchAll);
  // Not for each entrant of a large field: the screen on which a player joins or leaves tells of that itself.
  socket.on("tournament_news", ({ event }) => event !== "entrants" && fetchAll());
  session.watch(() => {
    meanwhile = null;
    engagements.set(NOTHING);
  });
}
