// The admin's view of a room: the real table with every hole card.

import { h, put } from "../kit/dom.js";
import { newId, path } from "../shell/api.js";
import { announce, refusalInWords, showRefusal } from "../shell/toasts.js";
import { named, openBoard } from "./board.js";
import { askBlinds, confirmRemoval } from "./dialogs.js";
import { tool } from "./tools.js";

const RETRY_MS = 2000;

/**
 * Settles once the table is drawn, and follows the room until `signal` aborts.
 * @param {HTMLElement} root
 * @param {{room: string, request: (method: string, path: string, body?: Json) => Promise<any>, signal: AbortSignal, onShown?: (snapshot: RoomSnapshot) => void}} context
 * `request` calls the API as the admin.
 */
export async function mountObserver(root, { room, request, signal, onShown }) {
  const address = path`/v1/admin/rooms/${room}`;
  /** @type {RoomSnapshot} */
  let latest = await request("GET", address);
  const board = await openBoard(latest.game, { onRemove }, { signal });
  const say = board.stage.t;
  const problem = h("p", { class: "problem", role: "status" });
  const addBot = tool("bot", say("ui.add_bot"), () => request("POST", `${address}/bots`, { id: newId() }).then(take));
  const blinds = tool("settings", say("ui.blinds.open"), () =>
    askBlinds(say, latest.view, (small, big) => request("PUT", `${address}/blinds`, { id: newId(), small, big }).then(take)),
  );

  /** @param {PokerSitter} bot */
  async function onRemove(bot) {
    const isStillThere = () => latest.players[bot.seat] === bot.player;
    if ((await confirmRemoval(say, bot, "plays_on")) && isStillThere()) request("DELETE", `${address}/bots/${bot.seat}`).then(take, showRefusal);
  }

  /** @param {RoomSnapshot} snapshot */
  function take(snapshot) {
    const step = snapshot.version - latest.version;
    if (step <= 0 || signal.aborted) return;
    latest = snapshot;
    announce(board.log.wordsOf(named(snapshot)).join(" "));
    draw(step === 1 ? snapshot.events : []);
  }

  /** @param {GameEvent[]} events */
  function draw(events) {
    addBot.hidden = !latest.view.seats.includes(null);
    board.show(latest, events);
    onShown?.(latest);
  }

  async function follow() {
    while (!signal.aborted) {
      try {
        take(await request("GET", `${address}?after=${latest.version}`));
        put(problem);
      } catch (error) {
        if (signal.aborted) return;
        put(problem, refusalInWords(error));
        // Asking again with a wrong token would count as guessing.
        if (/** @type {Json} */ (error).code === "unauthorized") return;
        await new Promise((done) => setTimeout(done, RETRY_MS));
      }
    }
  }

  put(root, h("div", { class: "cash-observer" }, h("div", { class: "cash-tools" }, problem, addBot, blinds), board.element));
  draw([]);
  follow();
}
