// Every device of the player's takes up their new name.

import { session } from "../shell/session.js";
import { socket } from "../shell/socket.js";

export function startFollowingName() {
  socket.on("welcome", takeName);
  socket.on("renamed", takeName);
}

/** @param {{username: string | null}} news */
export function takeName({ username }) {
  if (username && session.value && username !== session.value.username) session.set({ ...session.value, username });
}
