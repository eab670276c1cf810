// From a picked card to a move: how many copies of it, and for a wild, which colour.

import { t } from "../../shell/texts.js";
import { colourName } from "./piles.js";

/** @typedef {import("../actions.js").Action} Action */

const PLAY = /^pl (?<cards>(?<card>[rgby](?:[\drs]|\+2)|w(?:\+4)?)\k<card>*)(?<colour>[rgby]?)$/;

/** @param {string} move */
function playsIn(move) {
  const found = PLAY.exec(move)?.groups;
  return found ? [{ move, card: found.card, copies: found.cards.length / found.card.length, colour: found.colour }] : [];
}

/** @param {string} colour @param {string} move @returns {Action} */
function colourButton(colour, move) {
  return { id: `colour-${colour}`, move, label: colourName(colour) };
}

/** @param {Stage} stage @param {() => unknown} onChange */
export function choiceOfPlay(stage, onChange) {
  /** @type {string[]} */
  let legal = [];
  let held = 0;
  /** @type {number | null} */
  let askedIn = null;
  /** The plays that the viewer is still choosing between. @type {ReturnType<typeof playsIn>} */
  let open = [];

  /** @param {typeof open} plays */
  function narrow(plays) {
    // The colour of a wild that empties the hand is of no account.
    const isSettled = plays.length === 1 || (plays.length > 0 && plays.every((play) => play.copies === held));
    open = isSettled ? [] : plays;
    if (isSettled) stage.send(plays[0].move);
    onChange();
  }

  return {
    playable: () => legal.flatMap(playsIn).map((play) => play.card),
    picked: () => open.map((play) => play.card),
    cancel: () => narrow([]),
    /** @param {string} card */
    pick: (card) => narrow(open[0]?.card === card ? [] : legal.flatMap(playsIn).filter((play) => play.card === card)),
    /** A question stays open until its turn ends, also through a step such as somebody joining.
     * @param {string[]} moves @param {number} cardsHeld @param {number | null} turn */
    allow(moves, cardsHeld, turn) {
      open = turn === askedIn ? open.filter((play) => moves.includes(play.move)) : [];
      [legal, held, askedIn] = [moves, cardsHeld, turn];
    },
    /** @returns {{words: string, answers: Action[]} | null} */
    question() {
      if (legal[0]?.startsWith("co ")) return { words: t("cards.choose_colour"), answers: legal.map((move) => colourButton(move.slice(-1), move)) };
      if (!open.length) return null;
      const cancel = { id: "cancel", label: t("shell.cancel"), run: () => narrow([]) };
      const counts = [...new Set(open.map((play) => play.copies))];
      if (counts.length === 1) return { words: t("cards.choose_colour"), answers: [...open.map((play) => colourButton(play.colour, play.move)), cancel] };
      const answers = counts.map((copies) => ({
        id: `copies-${copies}`,
        label: t("cards.copies", { copies }),
        run: () => narrow(open.filter((play) => play.copies === copies)),
      }));
      return { words: t("cards.how_many"), answers: [...answers, cancel] };
    },
  };
}
