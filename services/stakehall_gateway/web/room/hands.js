// The viewer's latest hands in a room, each a link to its replay.

import { card } from "../kit/cards.js";
import { arrange, h, put } from "../kit/dom.js";
import { DECK } from "../kit/poker/deck.js";
import { get, path } from "../shell/api.js";
import { session } from "../shell/session.js";
import { formatNumber } from "../shell/texts.js";
import { showRefusal } from "../shell/toasts.js";

/** @typedef {{hand: number, recap: {cards: string[], board: string[], net: number, folded: boolean}}} Played */

/** @param {Stage["t"]} say @param {string} room @param {AbortSignal} signal */
export function handList(say, room, signal) {
  const [list, note] = [h("ol", { class: "cash-hands" }), h("p", { class: "quiet" }, !session.value && say("ui.hands.log_in"))];
  /** @type {Map<number, HTMLElement>} */
  let rows = new Map();

  /** @param {string[]} codes */
  const cards = (codes) => h("span", { class: "cash-cards" }, codes.map((code) => card(DECK, code)));

  /** @param {Played} played */
  function row({ hand, recap: { cards: hole, board, net, folded } }) {
    const title = h("span", {}, say("ui.hand", { number: hand }), folded && h("small", {}, ` · ${say("ui.hands.folded")}`));
    const gain = h("b", { "data-sign": Math.sign(net) }, ["−", "", "+"][Math.sign(net) + 1], formatNumber(Math.abs(net)));
    return h("li", {}, h("a", { href: path`#/rooms/${room}/hands/${hand}` }, title, gain, h("span", { class: "row" }, cards(hole), cards(board))));
  }

  async function load() {
    /** @type {{hands: Played[]}} */
    const { hands } = await get(path`/v1/rooms/${room}/hands`, undefined, signal);
    rows = new Map(hands.map((played) => [played.hand, rows.get(played.hand) ?? row(played)]));
    arrange(list, [...rows.values()]);
    put(note, !hands.length && say("ui.hands.none"));
  }

  return { elements: [note, list], refresh: () => session.value && load().catch(showRefusal) };
}
