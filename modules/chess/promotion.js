// The buttons beside the board that ask what a pawn becomes.

import { h, put } from "/web/kit/dom.js";
import { chessman } from "./pieces.js";

/** @param {string} question @param {(letter: string) => string} nameOf */
export function promotionChoice(question, nameOf) {
  const element = h("div", { class: "promotion", role: "group", "aria-label": question, hidden: true });
  /** @type {((letter: string | null) => void) | undefined} */
  let answer;

  /** @param {string | null} letter */
  function close(letter = null) {
    answer?.(letter);
    answer = undefined;
    element.hidden = true;
  }

  /** @param {string} letter */
  function choice(letter) {
    const [name, id] = [nameOf(letter), letter.toLowerCase()];
    const props = { type: "button", class: "button", "data-action": id, "aria-label": name, title: name, onclick: () => close(id) };
    return h("button", props, chessman(letter));
  }

  element.addEventListener("keydown", (event) => event.key === "Escape" && close());
  return {
    element,
    cancel: () => close(),
    /** Gives the letter that ends the move, or null. @param {boolean} isWhite @returns {Promise<string | null>} */
    ask(isWhite) {
      close();
      const buttons = [...(isWhite ? "QRBN" : "qrbn")].map(choice);
      put(element, buttons).hidden = false;
      buttons[0].focus();
      return new Promise((done) => (answer = done));
    },
  };
}
