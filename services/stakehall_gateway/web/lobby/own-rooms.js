// Watches the rooms where this browser's player has a seat, so that other screens can call them back for their turn.

import { session } from "../shell/session.js";
import { socket } from "../shell/socket.js";
import { playSound } from "../shell/sound.js";
import { remembered, State } from "../shell/state.js";

/** @typedef {{match: string, room: string, turn: number | null, deadline: number | null}} RoomSeat `turn` is null until it is theirs. */

export const roomSeats = new State(/** @type {RoomSeat[]} */ ([]));

const known = remembered("rooms", /** @type {string[]} */ ([]));
/** @type {Map<string, AbortController>} */
const watches = new Map();

export function startOwnRooms() {
  const followAll = () => {
    for (const match of watches.keys()) forget(match);
    if (session.value) known.value.forEach(followRoom);
  };
  session.watch(followAll);
  followAll();
}

/** Whether the player has a seat, or is waiting for a bot's. @param {Snapshot<RoomView>} snapshot */
export function hasPlace({ seat, view }) {
  return seat !== null || view.seats.some((sitter) => sitter?.claimed_by && sitter.claimed_by === session.value?.username);
}

/** Until the player is found to have no seat there. @param {string} match */
export function followRoom(match) {
  if (watches.has(match)) return;
  const watch = new AbortController();
  watches.set(match, watch);
  if (!known.value.includes(match)) known.set([...known.value, match]);
  socket.watch(match, { onState, onRefused: () => leave(match) }, watch.signal);
}

/** @param {Snapshot} snapshot */
function onState(snapshot) {
  const { match, room, legal, deadline } = /** @type {RoomSnapshot} */ (snapshot);
  if (!hasPlace(snapshot)) return leave(match);
  const [before, turn] = [roomSeats.value.find((one) => one.match === match), legal.length ? snapshot.turn : null];
  if (before?.turn === turn) return;
  if (turn !== null && location.hash !== `#${room}`) playSound("chime", 0.8);
  const seats = [...roomSeats.value.filter((one) => one !== before), { match, room, turn, deadline }];
  roomSeats.set(seats.sort((a, b) => a.room.localeCompare(b.room)));
}

/** @param {string} match */
function leave(match) {
  forget(match);
  known.set(known.value.filter((one) => one !== match));
}

/** @param {string} match */
function forget(match) {
  watches.get(match)?.abort();
  watches.delete(match);
  roomSeats.set(roomSeats.value.filter((one) => one.match !== match));
}
