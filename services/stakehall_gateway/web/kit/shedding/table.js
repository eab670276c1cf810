// The table of Uno and Pick a Card: two piles in the middle, the viewer's cards, and how many each rival holds.

import { t } from "../../shell/texts.js";
import { cardTable, eventOf, faceDown } from "../card-table.js";
import { COLOURS } from "../cards/colours.js";
import { loadStyle, put, set } from "../dom.js";
import { choiceOfPlay } from "./choice.js";
import { piles } from "./piles.js";

await loadStyle("/web/kit/shedding/shedding.css");

/**
 * @typedef {object} View
 * @property {string[]} hand @property {number[]} counts @property {string[][] | null} hands
 * @property {string} top @property {string | null} colour @property {{seat: number, cards: string[]} | null} last
 * @property {number[]} order @property {number[]} ring @property {number} direction
 * @property {number | null} pile @property {boolean} has_drawn @property {string | null} drawn
 * @property {number} [penalty]
 */
/**
 * What a game with more rules adds. Each may give nothing, to leave things as they are.
 * @template V
 * @typedef {object} Extras
 * @property {(snapshot: Snapshot<V>) => import("../actions.js").Action[] | undefined} [actions]
 * @property {(snapshot: Snapshot<V>, canPlay: boolean) => string | undefined} [advice]
 * @property {(event: GameEvent, seat: number) => string | undefined} [speech]
 */

const MOST_FANNED_CARDS = 15;
const MOST_FULL_SIZE_CARDS = 14;
/** At a larger table, the number on a rival's plate stands for their hand. */
const MOST_SEATS_WITH_FANS = 4;

/** @template {View} V @param {Stage} stage @param {Extras<V>} [extras] */
export function sheddingTable(stage, extras = {}) {
  const choice = choiceOfPlay(stage, () => offer());
  const table = cardTable(stage, COLOURS, { wraps: true, onPick: (card) => pick(card) });
  const middle = piles(() => stage.send(shown.view.penalty ? "pa" : "pe"));
  /** @type {Snapshot<V>} */
  let shown;
  table.centre.append(middle.element, table.caption);
  table.element.classList.add("shedding");
  table.element.addEventListener("keydown", (event) => event.key === "Escape" && choice.cancel());

  /** @param {string} card */
  function pick(card) {
    choice.pick(card);
    if (choice.picked().length) table.actions.element.querySelector("button")?.focus();
  }

  /** Draws what the viewer may do. @param {Element | false} [from] */
  function offer(from) {
    const { view, legal, seat, result } = shown;
    const [playable, question] = [choice.playable(), choice.question()];
    const isPlaying = seat !== null && view.order.includes(seat) && !stage.replay && !result;
    const move = legal.includes("pa") ? "pa" : "pe";
    /** @type {import("../actions.js").Action} */
    const usual = { id: "draw", move, label: t(move === "pa" ? "cards.pass" : "cards.draw"), tone: playable.length ? undefined : "primary" };
    const buttons = question?.answers ?? extras.actions?.(shown) ?? (isPlaying ? [usual] : []);
    const hadFocus = table.actions.element.contains(document.activeElement);
    table.actions.show(buttons, legal);
    if (hadFocus && document.activeElement === document.body) {
      (question ? table.actions.element : table.hand(seat ?? 0).element).querySelector("button")?.focus({ preventScroll: true });
    }
    put(table.caption, question?.words ?? extras.advice?.(shown, playable.length > 0) ?? advice(shown, playable.length > 0));
    if (seat === null) return null;
    return table.hand(seat).show(view.hand, { playable, picked: choice.picked(), lit: view.drawn ? [view.drawn] : [], from });
  }

  /** @param {GameEvent} event @param {number} seat */
  function speech(event, seat) {
    const words = { skipped: t("cards.skipped"), passed: t("cards.passed"), penalised: `+${event.count}`, drew: `+${event.count}` };
    return extras.speech?.(event, seat) ?? (event.seat === seat ? /** @type {Json} */ (words)[event.type] : undefined);
  }

  return {
    element: table.element,
    centre: table.centre,
    redraw: () => offer(),
    /** @param {Snapshot<V>} snapshot @param {GameEvent[]} events */
    update(snapshot, events) {
      const { view, legal, result } = (shown = snapshot);
      const played = eventOf(events, "played");
      const origin = played && table.origin(played.seat, played.cards[0]);
      const from = events.length > 0 && middle.stock;
      const isCountsOnly = view.counts.length > MOST_SEATS_WITH_FANS && !view.hands;
      set(table.element, { "data-counts-only": isCountsOnly, "data-large-hand": view.hand.length > MOST_FULL_SIZE_CARDS });
      table.seat(snapshot, (seat) => detail(snapshot, seat), fromMine(snapshot));
      table.say((seat) => events.map((event) => speech(event, seat)).find(Boolean) ?? (view.counts[seat] === 1 && !result && stage.t("ui.one_left")));
      choice.allow(legal, view.hand.length, snapshot.turn);
      const landing = middle.show(view, legal.includes(view.penalty ? "pa" : "pe"), events, origin);
      const rivals = view.counts.map((count, seat) => {
        return seat !== snapshot.seat && table.hand(seat).show(view.hands?.[seat] ?? faceDown(Math.min(count, MOST_FANNED_CARDS)), { from });
      });
      return Promise.all([landing, offer(from), ...rivals]);
    },
  };
}

/** The seats as they sit, which is not by number once somebody has joined late. @param {Snapshot<View>} snapshot */
function fromMine({ view: { ring }, seat }) {
  const mine = ring.indexOf(seat ?? 0);
  return [...ring.slice(mine), ...ring.slice(0, mine)];
}

/** @param {Snapshot<View>} snapshot @param {number} seat @returns {SeatDetail} */
function detail({ view: { order, counts }, result }, seat) {
  const isNext = order.length > 2 && order[1] === seat && !result;
  return { score: counts[seat], out: !order.includes(seat), note: isNext ? t("cards.next") : undefined };
}

/** @param {Snapshot<View>} snapshot @param {boolean} canPlay */
function advice({ view, legal }, canPlay) {
  if (!legal.length) return null;
  if (view.has_drawn) return t(canPlay ? "cards.play_or_pass" : "cards.must_pass");
  return t(canPlay ? "cards.play_or_draw" : "cards.must_draw");
}
