// Ludo: the cross, turned so that the viewer's yard is at the bottom left, with a die in each yard.

import { die, roll, showFace } from "/web/kit/dice.js";
import { h, set } from "/web/kit/dom.js";
import { shake } from "/web/kit/motion.js";
import { ARM, boardPicture, HOME, MARKS, SIDES, yardCentre } from "./layout.js";
import { tokenLayer } from "./tokens.js";

/**
 * @typedef {{tokens: number[], progress: number, captures: number[][]}} Option
 * @typedef {{starts: number[], safe: number[], tokens: number[][], roll: {seat: number, die: number} | null,
 *   options: Option[], last: number[] | null}} View
 */

/** @param {HTMLElement} root @param {Stage} stage @returns {Board<View>} */
export function mount(root, stage) {
  /** @type {ReturnType<typeof layOut> | undefined} */
  let laid;

  /** @param {Snapshot<View>} snapshot */
  function layOut({ view, seat: mine }) {
    const nearSide = view.starts[mine ?? 0] / ARM;
    const arms = view.starts.map((start) => ({ side: start / ARM, corner: (start / ARM - nearSide + 4) % 4 }));
    const tokens = tokenLayer(stage, arms);
    const dice = arms.map(() => die(null));
    const button = h("button", { type: "button", "data-action": "roll" }, h("b", {}, stage.t("ui.roll")));
    button.onclick = () => button.ariaDisabled === "false" && stage.send("roll");
    const cups = arms.map(({ corner }, seat) => {
      const [x, y] = yardCentre(corner);
      const cup = seat === mine && !stage.replay ? button : h("div");
      cup.prepend(dice[seat]);
      return set(cup, { class: "cup", vars: { x, y } });
    });
    const cross = h("div", { class: "cross" }, boardPicture(stage.look, nearSide, view.safe), tokens.element, cups);
    root.append(h("div", { class: "framed" }, cross));
    return { tokens, dice, cups, button };
  }

  return {
    ownSounds: ["entered", "moved", "captured", "arrived"],
    seat(seat, { view }) {
      const [side, own] = [view.starts[seat] / ARM, view.tokens[seat]];
      const home = own.filter((progress) => progress === HOME).length;
      return { colour: stage.look[SIDES[side]], note: MARKS[side], score: own.length ? `${home}/${own.length}` : "", out: !own.length };
    },
    status: ({ legal }) => (legal.length ? stage.t(legal.includes("roll") ? "ui.to_roll" : "ui.to_move") : undefined),
    async update(snapshot, events) {
      const { view, legal, seat: mine } = snapshot;
      const { tokens, dice, cups, button } = (laid ??= layOut(snapshot));
      const hadFocus = root.contains(document.activeElement);
      tokens.light(0, []);
      set(button, { "aria-disabled": true });
      dice.forEach((one, seat) => showFace(one, view.roll?.seat === seat ? view.roll.die : null));
      for (const { type, seat } of events) {
        if (type === "rolled") await roll(dice[seat]);
        if (type === "stuck") shake(dice[seat]);
      }
      tokens.draw(view);
      await tokens.walk(events);
      cups.forEach((cup, seat) => set(cup, { "data-acting": snapshot.to_act.includes(seat) }));
      set(button, { "aria-disabled": !legal.includes("roll") });
      const isChoosing = legal.length > 0 && view.options.length > 0;
      if (isChoosing) tokens.light(mine ?? 0, view.options);
      // The focus follows the turn from the die to the tokens and back.
      if (hadFocus && isChoosing) tokens.focus();
      else if (hadFocus) button.focus({ preventScroll: true });
    },
  };
}
