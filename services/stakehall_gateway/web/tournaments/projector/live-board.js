// One match of a tournament, shown move by move on the projector.

import { h, put } from "../../kit/dom.js";
import { includesMe } from "../../lobby/engagements.js";
import { openLayout } from "../../match/layout.js";
import { keepKey } from "../../shell/link-key.js";
import { socket } from "../../shell/socket.js";
import { screenTitle } from "../../shell/title.js";

/** The first match in play. Never the reader's own: the hall would send their seat's view, for the whole room to see.
 * @param {Tournament} tournament */
export function featuredMatch({ rounds }) {
  return rounds.at(-1)?.pairings.find(({ state, players }) => state === "playing" && !includesMe(players))?.match ?? null;
}

/** @param {Tournament} tournament @param {AbortSignal} signal */
export function liveBoard({ key, name }, signal) {
  const element = h("div", { class: "live-board", inert: true });
  let watching = { match: /** @type {string | null} */ (null), end: new AbortController() };

  /** @param {string} match @param {AbortSignal} until */
  async function watch(match, until) {
    keepKey(match, key);
    const layout = await openLayout(match, { signal: until });
    screenTitle.set(name);
    let version = 0;
    /** @param {Snapshot} snapshot */
    function onState(snapshot) {
      if (snapshot.version <= version) return;
      layout.show(snapshot, version && snapshot.version === version + 1 ? snapshot.events : []);
      version = snapshot.version;
    }
    put(element, layout.centre);
    socket.watch(match, { onState, onRefused: () => put(element) }, until);
  }

  return {
    element,
    /** @param {string | null} match */
    show(match) {
      if (match === watching.match) return;
      watching.end.abort();
      watching = { match, end: new AbortController() };
      put(element);
      // Without it, the standings and the list of boards still tell the round.
      if (match) watch(match, AbortSignal.any([signal, watching.end.signal])).catch(() => null);
    },
  };
}
