// The page's one WebSocket, which follows the login.

import { HallSocket } from "../client/socket.js";
import { adminToken } from "./admin-token.js";
import { Refusal } from "./api.js";
import { notingBotAccounts } from "./bot-accounts.js";
import { keyFor } from "./link-key.js";
import { isSessionChanging, session } from "./session.js";
import { State } from "./state.js";
import { isKeptOut, membersOnly, readersToken } from "./visibility.js";

/** @extends {HallSocket<Snapshot>} */
class PageSocket extends HallSocket {
  /** False from a drop until the next welcome. */
  online = new State(true);

  /** @param {(refusal: Refusal) => void} onLoginEnded */
  start(onLoginEnded) {
    this.on("online", (isOnline) => this.online.set(isOnline));
    this.on("turned_away", (refusal) => {
      if (refusal.facts.cause === "members_only" && !readersToken()) return membersOnly.set(true);
      if (refusal.code !== "unauthorized" || isSessionChanging()) return;
      onLoginEnded(refusal);
      if (session.value) session.set(null);
      else adminToken.set("");
    });
    this.on("welcome", () => this.#sayIfHidden()); // it may have changed since the hello
    this.connect();
    session.watch(() => {
      // A move belongs to whoever made it.
      this.abandonMoves(new Refusal({ code: "unauthorized" }));
      this.connect();
    });
    membersOnly.watch(() => session.value || this.connect());
    adminToken.watch(() => session.value || !membersOnly.value || this.connect());
    document.addEventListener("visibilitychange", () => this.#sayIfHidden());
    addEventListener("online", () => this.connect());
  }

  /** The hall sends no notice to a player who is looking. */
  #sayIfHidden() {
    this.send({ type: "visibility", hidden: document.hidden });
  }
}

export const socket = new PageSocket({
  open: () => notingBotAccounts(new WebSocket(new URL("v1/ws", location.href).href.replace("http", "ws"))),
  hello: () => (isKeptOut() ? null : { token: readersToken(), hidden: document.hidden }),
  keyFor,
});
