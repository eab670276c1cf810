// The players: each one's plate, and their places round a table.

import { shownName, t } from "../shell/texts.js";
import { avatar } from "./avatar.js";
import { clock } from "./clock.js";
import { arrange, h, put, range, set } from "./dom.js";

/** Name, note, score and clock. @param {Stage} stage @param {number} seat */
export function seatPlate(stage, seat) {
  const timer = clock(stage);
  const [face, words, score] = [h("span", { class: "seat-face" }), h("span", { class: "seat-words" }), h("b", { class: "seat-score" })];
  const element = h("div", { class: "seat", "data-seat": seat }, face, words, score);
  return {
    element,
    /** @param {Snapshot} snapshot @param {SeatDetail} [detail] */
    update(snapshot, detail = {}) {
      const player = snapshot.players[seat];
      const acting = snapshot.to_act.includes(seat);
      const won = snapshot.result?.winners.includes(seat) ?? false;
      const isOut = snapshot.out.includes(seat);
      const isAbsent = snapshot.absent.includes(seat) && !isOut && !snapshot.result;
      const note = [won ? t("kit.winner") : seat === snapshot.seat && t("kit.you"), isAbsent && t("kit.absent"), detail.note].filter(Boolean).join(" · ");
      const token = detail.colour && h("i", { class: "seat-colour", vars: { colour: detail.colour } });
      set(element, { "data-acting": acting, "data-won": won, "data-out": detail.out ?? isOut });
      put(face, player && avatar(player), timer.element);
      put(words, h("b", {}, player ? shownName(player) : t("kit.empty_seat")), h("small", {}, token, h("span", {}, note)));
      put(score, detail.score);
      timer.follow(snapshot, seat);
    },
  };
}

/** Every seat in the order of play, from the viewer's own. @param {Snapshot} snapshot */
export function seatsFromMine({ players, seat }) {
  return range(players.length).map((step) => (step + (seat ?? 0)) % players.length);
}

/**
 * A felt with the viewer at the bottom, and the rivals clockwise along the top: in rows, so that any number fit
 * on any screen. Draw in `centre`, and in each seat's `spot(seat)`. The view sets `drawsSeats`.
 * @param {Stage} stage
 */
export function seatRing(stage) {
  const [rivals, centre, near] = ["ring-rivals", "ring-centre", "ring-near"].map((name) => h("div", { class: name }));
  const element = h("div", { class: "felt ring" }, rivals, centre, near);
  /** @type {{plate: ReturnType<typeof seatPlate>, spot: HTMLElement, whole: HTMLElement}[]} */
  const places = [];

  /** @param {number} seat */
  function place(seat) {
    if (!places[seat]) {
      const [plate, spot] = [seatPlate(stage, seat), h("div", { class: "ring-spot" })];
      places[seat] = { plate, spot, whole: h("div", { class: "ring-place" }, plate.element, spot) };
    }
    return places[seat];
  }

  return {
    element,
    centre,
    spot: (/** @type {number} */ seat) => place(seat).spot,
    plate: (/** @type {number} */ seat) => place(seat).plate.element,
    /** @param {Snapshot} snapshot @param {(seat: number) => SeatDetail} [detailOf]
     * @param {number[]} [order] The seats as they sit, from the one at the bottom. */
    update(snapshot, detailOf, order = seatsFromMine(snapshot)) {
      for (const seat of order) place(seat).plate.update(snapshot, detailOf?.(seat));
      const [mine, ...others] = order.map((seat) => place(seat).whole);
      set(element, { "data-crowded": others.length > 2 });
      arrange(near, [mine]);
      arrange(rivals, others);
    },
  };
}
