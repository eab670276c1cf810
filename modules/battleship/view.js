// Battleship: both seas. A player's own is the large one while the fleet is laid, and the rival's after that.

import { actionBar } from "/web/kit/actions.js";
import { arrange, h, put, set } from "/web/kit/dom.js";
import { sea } from "./sea.js";

/**
 * @typedef {{phase: "placement" | "battle", waters: import("./sea.js").Waters[], fleets: (string[][] | null)[],
 *   shuffles_left: number | null, last: {seat: number, square: string} | null}} View
 */

const SHOTS = ["missed", "hit", "sunk"];

/** @param {HTMLElement} root @param {Stage} stage @returns {Board<View>} */
export function mount(root, stage) {
  const seas = [sea(stage), sea(stage)];
  const actions = actionBar(stage);
  const shuffles = h("p", { class: "board-note", role: "status" });
  const orders = h("div", { class: "orders" }, actions.element, shuffles);
  const element = h("div", { class: "seas" });
  root.append(element);

  /** @param {Snapshot<View>} snapshot */
  function layOut({ view, legal, seat }) {
    const isPlacing = view.phase === "placement";
    const main = seat === null ? 0 : isPlacing ? seat : 1 - seat;
    const hasOrders = isPlacing && seat !== null && !stage.replay;
    actions.show([
      stage.rules.max_shuffles > 0 && { label: stage.t("ui.shuffle"), move: "shuffle" },
      { label: stage.t("ui.ready"), move: "ready", tone: "primary" },
    ], legal);
    put(shuffles, legal.includes("shuffle") && stage.t("ui.shuffles_left", { shuffles: view.shuffles_left }));
    const hadFocus = orders.contains(document.activeElement);
    set(element, { "data-even": seat === null });
    arrange(element, [seas[main].element, ...(hasOrders ? [orders] : []), seas[1 - main].element]);
    if (hadFocus && !hasOrders) /** @type {HTMLElement} */ (element.querySelector('[tabindex="0"]')).focus({ preventScroll: true });
  }

  return {
    seat(seat, { view }) {
      const { ready, afloat } = view.waters[seat];
      return { note: stage.t(view.phase === "battle" ? "ui.afloat" : ready ? "ui.is_ready" : "ui.placing", { ships: afloat.length }) };
    },
    status({ view, legal }) {
      if (view.phase === "battle" && legal.length) return stage.t("ui.fire");
      return legal.includes("shuffle") ? stage.t("ui.place") : undefined;
    },
    update(snapshot, events) {
      const { view, legal, seat } = snapshot;
      layOut(snapshot);
      seas.forEach(({ show }, owner) =>
        show(view.waters[owner], {
          name: owner === seat ? stage.t("ui.own_sea") : stage.t("ui.sea_of", { seat: owner }),
          fleet: view.fleets[owner],
          targets: view.phase === "battle" && owner !== seat ? legal : [],
          last: view.last && view.last.seat !== owner ? view.last.square : null,
        }),
      );
      const laid = events.filter(({ type }) => type === "laid").map((event) => seas[event.seat].sailIn());
      const shots = events.filter(({ type }) => SHOTS.includes(type)).map((event) => seas[1 - event.seat].strike(event));
      return Promise.all([...laid, ...shots]);
    },
  };
}
