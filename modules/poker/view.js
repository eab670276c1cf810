import { h } from "/web/kit/dom.js";
import { betControls } from "/web/kit/poker/controls.js";
import { blindsBadge, pokerTable } from "/web/kit/poker/table.js";

/** @typedef {{hand: PokerHand, points: number[], places: (number | null)[], blinds_rise_at: number | null}} View */

/** @param {HTMLElement} root @param {Stage} stage @returns {Board<View>} */
export function mount(root, stage) {
  const table = pokerTable(stage, {});
  const controls = betControls(stage, { isSitAndGo: true });
  root.append(h("div", { class: "poker on-dark" }, table.element, controls.element));

  /** @param {number | null | undefined} place */
  const placed = (place) => (place ? stage.t("ui.place", { place }) : undefined);

  /** @param {Snapshot<View>} snapshot @returns {PokerScene} */
  function sceneOf(snapshot) {
    const { hand, points, places, blinds_rise_at: risesAt } = snapshot.view;
    const sitters = snapshot.players.map((player, seat) => ({
      seat,
      player: player ?? "",
      stack: points[seat],
      dealt: hand.players.find((one) => one.seat === seat),
      note: placed(places[seat]),
    }));
    const rise = risesAt !== null && h("span", {}, stage.t("ui.blinds_rise", { hands: risesAt - hand.number }));
    return { snapshot, hand, sitters, names: snapshot.players, badges: [rise, blindsBadge(stage, hand.blinds, hand.number)] };
  }

  return {
    drawsSeats: true,
    ownSounds: ["rabbit_shown"],
    status: ({ view, result, to_act: seats }) => (result || seats.length ? undefined : stage.t(`ui.phases.${view.hand.phase}`)),
    update(snapshot, events) {
      const scene = sceneOf(snapshot);
      controls.show(scene, { words: snapshot.seat === null ? stage.t("ui.watching") : placed(snapshot.view.places[snapshot.seat]) });
      return table.update(scene, events);
    },
  };
}
