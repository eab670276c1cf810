// Truco: three tricks side by side, the calls as speech, and the order of the cards beside the table.

import { cardTable, eventOf, faceDown } from "/web/kit/card-table.js";
import { SPANISH } from "/web/kit/cards/spanish.js";
import { h, put, set } from "/web/kit/dom.js";
import { beat, pop } from "/web/kit/motion.js";
import { orderPanel } from "./order.js";
import { trickMats } from "./tricks.js";

/**
 * @typedef {{seat: number, card: string}} Played
 * @typedef {{calls: string[], caller: number, accepted: number, declined: number}} Bet
 * @typedef {object} View
 * @property {number[]} scores @property {number} target @property {number} number @property {number} mano
 * @property {string[]} hand @property {number[]} held @property {number | null} envido @property {number | null} flor
 * @property {Played[][]} tricks @property {(number | null)[]} takers @property {number} worth @property {Bet[]} bets
 * @property {{seat: number, count: number}[]} counts @property {{seats: number[], points: number, cause: string}[]} scored
 * @property {number | null} winner @property {string[][]} ranking
 */

const ANSWERS = ["accept", "decline", "deck"];
/** Long enough to read what was said, before a quick rival's card takes it away. */
const SPEECH_MS = 700;

/** @param {HTMLElement} root @param {Stage} stage @returns {Board<View>} */
export function mount(root, stage) {
  const table = cardTable(stage, SPANISH, { onPick: (card) => stage.send(`play ${card}`) });
  const [standing, mats, order] = [h("p", { class: "printed" }), trickMats(stage), orderPanel(stage)];
  table.centre.append(standing, mats.element, table.caption);
  root.append(h("div", { class: "truco" }, table.element, order.element));

  /** @param {Snapshot<View>} snapshot @param {number} seat @returns {SeatDetail} */
  function detail({ view, seat: viewer, players }, seat) {
    const isPartner = viewer !== null && seat !== viewer && seat % 2 === viewer % 2;
    const count = view.flor === null ? stage.t("ui.envido", { count: view.envido }) : stage.t("ui.flor", { count: view.flor });
    const notes = [seat === view.mano && stage.t("ui.mano"), isPartner && stage.t("ui.partner"), seat === viewer && !view.takers.length && count];
    const colour = players.length > 2 ? [stage.look.first_side, stage.look.second_side][seat % 2] : undefined;
    return { score: view.scores[seat % 2], colour, note: notes.filter(Boolean).join(" · ") };
  }

  /** @param {View} view @param {GameEvent[]} events @param {number} seat */
  function speech({ bets }, events, seat) {
    const said = events.findLast((event) => event.seat === seat && ["called", "answered", "counted"].includes(event.type));
    if (said?.type === "counted") return stage.t("ui.count", said);
    if (said?.type === "answered") return stage.word(said.call);
    const call = said?.call ?? bets.findLast((bet) => bet.caller === seat)?.calls.at(-1);
    return call && stage.t("ui.call", { call });
  }

  /** @param {View} view */
  function story({ bets, scored }) {
    const bet = bets.at(-1);
    return bet ? stage.t("ui.bet", { ...bet, call: bet.calls.at(-1) }) : scored.map((points) => stage.t("ui.scored", points)).join(" · ");
  }

  /** @param {string} move @returns {import("/web/kit/actions.js").Action} */
  function button(move) {
    return { move, label: ANSWERS.includes(move) ? stage.t(`ui.${move}`) : stage.word(move), tone: move === "accept" ? "primary" : undefined };
  }

  return {
    drawsSeats: true,
    async update(snapshot, events) {
      const { view, legal, seat: viewer } = snapshot;
      const played = eventOf(events, "played");
      const origin = played && table.origin(played.seat, played.card);
      const playable = view.hand.filter((card) => legal.includes(`play ${card}`));
      set(table.element, { "data-pairs": view.held.length > 2 });
      table.seat(snapshot, (seat) => detail(snapshot, seat));
      table.say((seat) => speech(view, events, seat));
      table.actions.show(legal.filter((move) => !move.startsWith("play ")).map(button), legal);
      put(standing, stage.t("ui.standing", view));
      put(table.caption, story(view) || null);
      order.show(view.ranking, view.hand);
      const landing = mats.show(snapshot, origin);
      const hands = view.held.map((count, seat) => {
        if (eventOf(events, "dealt")) table.hand(seat).show([]);
        return table.hand(seat).show(seat === viewer ? view.hand : faceDown(count), { playable, from: events.length > 0 && mats.element });
      });
      if (eventOf(events, "scored")) pop(table.caption);
      await Promise.all([landing, ...hands, (eventOf(events, "called") ?? eventOf(events, "answered")) && !legal.length && beat(SPEECH_MS)]);
    },
  };
}
