// The poker table, for the sit-and-go, the cash room, a replay and the admin's observer.

import { button } from "../../shell/controls.js";
import { arrange, h, loadStyle, put, set } from "../dom.js";
import { tableCentre } from "./centre.js";
import { placeAt, shareOut } from "./layout.js";
import { pokerSeat } from "./seat.js";

await loadStyle("/web/kit/poker/poker.css");

/** @param {Stage} stage @param {[number, number]} blinds @param {number} [number] The hand's. */
export function blindsBadge(stage, [small, big], number) {
  return [h("b", {}, stage.t("ui.blinds_are", { small, big })), number !== undefined && h("span", {}, stage.t("ui.hand", { number }))];
}

/** Put its `element` in a `.poker`, above the `betControls`. @param {Stage} stage @param {PokerHooks} hooks */
export function pokerTable(stage, hooks) {
  const centre = tableCentre(stage);
  const [left, right, ring] = [h("p", { class: "poker-badge" }), h("p", { class: "poker-badge" }), h("div")];
  const seal = button(stage.t("ui.check_seal"), () => shown && hooks.onCheck?.(shown), { class: "poker-seal" });
  const badges = h("div", { class: "poker-badges" }, left, right);
  const element = h("div", { class: "poker-table" }, h("div", { class: "poker-felt" }), badges, centre.element, ring, seal);
  /** @type {Map<number, ReturnType<typeof pokerSeat>>} */
  const seats = new Map();
  /** @type {HTMLElement[]} */
  const chairs = [];
  /** @type {PokerHand | null} */
  let shown = null;

  /** @param {PokerSitter} sitter */
  function seatOf(sitter) {
    const known = seats.get(sitter.seat);
    const seat = known?.player === sitter.player ? known : pokerSeat(stage, sitter, hooks);
    seats.set(sitter.seat, seat);
    return seat;
  }

  /** @param {number} seat @param {number} share */
  function chairAt(seat, share) {
    const props = { type: "button", class: "poker-chair poker-placed", "data-chair": seat, onclick: () => hooks.onSit?.(seat) };
    chairs[seat] ??= h("button", props, stage.t("ui.sit"), h("span", { class: "unseen" }, ` ${seat + 1}`));
    return set(chairs[seat], { vars: placeAt(share).plate });
  }

  return {
    element,
    /** @param {PokerScene} scene @param {GameEvent[]} events */
    update(scene, events) {
      const { hand, sitters, snapshot, free = [] } = scene;
      const happened = new Set(events.map(({ type }) => type));
      const shares = shareOut(sitters.map(({ seat }) => seat), free, snapshot.seat);
      const drawn = new Map(sitters.map((sitter) => [sitter.seat, seatOf(sitter)]));
      if (["board_dealt", "equity_shown", "hand_ended"].some((type) => happened.has(type))) {
        for (const { bet, spot } of drawn.values()) if (bet()) centre.gather(bet(), spot);
      }
      shown = hand;
      seal.hidden = !hand || !hooks.onCheck;
      put(left, scene.badges[0]);
      put(right, scene.badges[1]);
      const clockwise = [...shares].sort(([, a], [, b]) => a - b);
      arrange(ring, clockwise.map(([seat, share]) => drawn.get(seat)?.element ?? chairAt(seat, share)));
      const dealing = centre.update(scene, events.length > 0);
      const motion = events.length ? { stock: centre.stock, pots: centre.pots, isNewHand: happened.has("hand_begun") } : null;
      return Promise.all([dealing, ...sitters.map((sitter) => seatOf(sitter).update(sitter, scene, shares.get(sitter.seat) ?? 0, motion))]);
    },
  };
}
