// The scorecard: a column for each player, in which the free rows show what they would pay.

import { avatar } from "/web/kit/avatar.js";
import { clock } from "/web/kit/clock.js";
import { die } from "/web/kit/dice.js";
import { h, put, set } from "/web/kit/dom.js";
import { seatsFromMine } from "/web/kit/seats.js";

/** @typedef {import("./view.js").View} View */

/** @param {Stage} stage */
export function scorecard(stage) {
  const element = h("table", { class: "scorecard", "aria-label": stage.t("ui.card") });
  /** @type {ReturnType<typeof clock>[]} */
  const clocks = [];

  /** Only the thrower has a plate, so every seat's bank is shown here. @param {Snapshot<View>} snapshot @param {number} seat */
  function nameAndBank(snapshot, seat) {
    if (snapshot.clocks) (clocks[seat] ??= clock(stage)).follow(snapshot, seat);
    return h("div", { class: "head" }, h("small", {}, stage.name(seat)), clocks[seat]?.element);
  }

  /** @param {Snapshot<View>} snapshot @param {string} row @param {number} seat @param {boolean} isOffering */
  function entry({ view, legal }, row, seat, isOffering) {
    if (row in view.cards[seat]) return h("b", { "data-last": view.last?.seat === seat && view.last.row === row }, view.cards[seat][row]);
    if (!isOffering || seat !== view.seat || !(row in view.offers)) return null;
    const [points, move] = [view.offers[row], `score ${row}`];
    if (!legal.includes(move)) return points > 0 && h("i", {}, `+${points}`);
    const label = stage.t("ui.score", { points, row });
    return h("button", { type: "button", "data-action": move, "data-pays": points > 0, "aria-label": label }, points);
  }

  /** The whole row takes the press, since a cell is small for a thumb. @param {MouseEvent} event */
  function onclick({ currentTarget }) {
    const move = /** @type {Element} */ (currentTarget).querySelector("button")?.dataset.action;
    if (move) stage.send(move);
  }

  return {
    element,
    /** @param {Snapshot<View>} snapshot @param {boolean} isOffering False while the dice are rolling. */
    show(snapshot, isOffering) {
      const { view, players, result } = snapshot;
      const seats = seatsFromMine(snapshot);
      /** @param {number} seat */
      const marks = (seat) => ({
        "data-turn": result ? result.winners.includes(seat) : seat === view.seat,
        "data-out": view.out.includes(seat),
      });
      /** @param {Child} title @param {(seat: number) => Child} cell */
      const line = (title, cell) => h("tr", { onclick }, h("th", { scope: "row" }, title), seats.map((seat) => h("td", marks(seat), cell(seat))));
      const heads = seats.map((seat) =>
        h("th", { scope: "col", title: stage.name(seat), ...marks(seat) }, avatar(players[seat] ?? ""), nameAndBank(snapshot, seat)),
      );
      /** @param {string} row */
      const title = (row) => [Number(row) > 0 && set(die(Number(row)), { "aria-hidden": true }), h("span", {}, row === "double" ? stage.t("ui.double") : stage.word(row))];
      put(
        set(element, { vars: { seats: seats.length } }),
        h("thead", {}, h("tr", {}, h("td", {}, stage.t("ui.round", { round: view.round, rounds: view.rows.length })), heads)),
        h("tbody", {}, view.rows.map((row) => line(title(row), (seat) => entry(snapshot, row, seat, isOffering)))),
        h("tfoot", {}, line(stage.t("ui.total"), (seat) => view.totals[seat])),
      );
    },
  };
}
