// One hand of a room, played back as the viewer saw it. `?step=N` opens it at a step.

import { h, put } from "../kit/dom.js";
import { icon } from "../kit/icons.js";
import { transport } from "../match/transport.js";
import { get, path } from "../shell/api.js";
import { panel } from "../shell/controls.js";
import { t } from "../shell/texts.js";
import { screenTitle } from "../shell/title.js";
import { announce } from "../shell/toasts.js";
import { checkHand, named, openBoard } from "./board.js";

/** @param {HTMLElement} root @param {Visit} visit */
export async function show(root, { params, query, signal }) {
  /** @type {{steps: RoomSnapshot[]}} */
  const { steps } = await get(path`/v1/rooms/${params.room}/hands/${params.hand}`, undefined, signal);
  const { match, room, game } = steps[0];
  const board = await openBoard(game, { onCheck: (hand) => checkHand(match, hand) }, { signal, replay: true, onSettled });
  const player = transport(steps, board.show, (step) => path`#/rooms/${room}/hands/${params.hand}?step=${step}`, signal);
  const title = `${room} · ${board.stage.t("ui.hand", { number: params.hand })}`;

  /** @param {Snapshot} snapshot @param {GameEvent[]} events */
  function onSettled(snapshot, events) {
    board.log.showUpTo(snapshot.version);
    if (events.length) announce(board.log.wordsOf(named(snapshot)).join(" "));
    player.onSettled();
  }

  const back = h("a", { class: "button", href: `#${room}` }, icon("back"), board.stage.t("ui.to_the_table"));
  const side = h("div", { class: "cash-side" }, player.element, panel(t("match.log"), board.log.element));
  screenTitle.set(title);
  board.log.learn(steps.map(named));
  put(root, h("div", { class: "cash", "data-replay": true }, h("header", { class: "cash-head" }, h("h1", {}, title), back), board.element, side));
  player.start(query);
}
