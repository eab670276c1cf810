// A felt for a card game: a hand before every player, what each has just said, a caption and the viewer's buttons.

import { t } from "../shell/texts.js";
import { actionBar } from "./actions.js";
import { cardRow } from "./cards.js";
import { arrange, h, loadStyle, put, range, set } from "./dom.js";
import { pop } from "./motion.js";
import { seatRing } from "./seats.js";

await loadStyle("/web/kit/card-table.css");

/** @param {number} count @returns {(string | null)[]} */
export function faceDown(count) {
  return range(count).map(() => null);
}

/** @param {GameEvent[]} events @param {string} type */
export function eventOf(events, type) {
  return events.find((event) => event.type === type);
}

/**
 * The view puts `caption` where it wants it in `centre`, and calls `seat` before it draws any hand.
 * @param {Stage} stage @param {import("./cards.js").Deck} deck
 * @param {{wraps?: boolean, onPick?: (code: string) => unknown}} [own] For the viewer's own hand.
 */
export function cardTable(stage, deck, own = {}) {
  const ring = seatRing(stage);
  const actions = actionBar(stage);
  const mine = cardRow(deck, { label: t("cards.your_hand"), ...own });
  const tray = h("div", { class: "card-tray" }, actions.element);
  /** @type {{row: typeof mine, holder: HTMLElement, speech: HTMLElement}[]} */
  const places = [];
  /** @type {number | null} */
  let viewer = null;
  ring.element.classList.add("card-table");
  ring.element.append(tray);

  /** @param {number} seat */
  function place(seat) {
    if (!places[seat]) {
      const row = cardRow(deck, { label: t("cards.hand_of", { name: stage.name(seat) }) });
      places[seat] = { row, holder: h("div", { class: "card-holder" }), speech: h("b", { class: "speech" }) };
      ring.spot(seat).append(places[seat].holder);
      ring.plate(seat).after(places[seat].speech);
    }
    return places[seat];
  }

  /** @param {number} seat */
  const hand = (seat) => (seat === viewer ? mine : place(seat).row);

  return {
    ...ring,
    actions,
    hand,
    caption: h("p", { class: "caption" }),
    /** @param {Snapshot} snapshot @param {(seat: number) => SeatDetail} [detailOf] @param {number[]} [order] */
    seat(snapshot, detailOf, order) {
      viewer = snapshot.seat;
      ring.update(snapshot, detailOf, order);
      for (const seat of snapshot.players.keys()) arrange(place(seat).holder, [hand(seat).element]);
      set(tray, { "data-playing": viewer !== null && !stage.replay && !snapshot.result });
    },
    /** Puts words beside each player, and takes away the last ones. @param {(seat: number) => string | false | undefined} wordsOf */
    say(wordsOf) {
      places.forEach(({ speech }, seat) => {
        const words = wordsOf(seat) || "";
        if (words !== speech.textContent) pop(put(speech, words || null));
      });
    },
    /** Where a card is about to be played from: call it before the hand is drawn again. @param {number} seat @param {string} code */
    origin(seat, code) {
      const held = hand(seat).find(code) ?? hand(seat).element.lastElementChild;
      return (held?.checkVisibility() ? held : ring.plate(seat)).getBoundingClientRect();
    },
  };
}
