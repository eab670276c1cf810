// A watcher's way into a match in play.

import { get, path, post } from "/web/shell/api.js";
import { readyToPlay } from "/web/shell/login.js";
import { session } from "/web/shell/session.js";
import { showRefusal } from "/web/shell/toasts.js";

/** @param {Stage} stage @param {() => unknown} onFound The match's table is known, so a seat may be on offer. */
export function lateSeat(stage, onFound) {
  /** @type {LobbyTable | undefined} */
  let table;
  /** @type {Promise<unknown> | undefined} */
  let search;

  /** @param {Snapshot} snapshot */
  async function findTable({ match }) {
    /** @type {{matches: {table: string}[]}} */
    const { matches: [live] } = await get("/v1/matches", { match }, stage.signal);
    if (live) table = await get(path`/v1/tables/${live.table}`, undefined, stage.signal);
  }

  /** @param {LobbyTable} shown */
  async function join({ id, revision, stake }) {
    // The watch goes on, and its next snapshot is the new seat's.
    if (await readyToPlay(stake)) await post(path`/v1/tables/${id}/join`, { revision });
  }

  return {
    /** @param {Snapshot} snapshot @returns {import("/web/kit/actions.js").Action[]} */
    actions(snapshot) {
      const { players, stake, result } = snapshot;
      if (stage.replay || result || !stage.rules.late_join) return [];
      search ??= findTable(snapshot).then(onFound, showRefusal);
      if (!table || players.length >= table.seats) return [];
      if (table.invited.length && !table.invited.includes(session.value?.username ?? "")) return [];
      const shown = table;
      return [{ id: "join", label: stage.t(stake ? "ui.join_for" : "ui.join", { stake }), tone: "primary", run: () => join(shown).catch(showRefusal) }];
    },
  };
}
