import { FRENCH } from "../cards/french.js";

/** French cards as hold'em spells them, such as `Td`. @type {import("../cards.js").Deck} */
export const DECK = {
  name: (code) => FRENCH.name(code.toLowerCase()),
  draw: (code) => FRENCH.draw(code.toLowerCase()),
};
