// A move that is chosen during the rival's turn, and played as soon as that ends.

import { LETTERS, placeOf } from "/web/kit/grid.js";
import { colourOf } from "./pieces.js";

/** Whether a piece could ever go so many files across and ranks forward, from this rank of its own side.
 * @type {Record<string, (across: number, forward: number, rank: number) => boolean>} */
const REACHES = {
  p: (across, forward, rank) => (forward === 1 && across <= 1) || (forward === 2 && !across && rank === 1),
  n: (across, forward) => across * Math.abs(forward) === 2,
  b: (across, forward) => across === Math.abs(forward),
  r: (across, forward) => !across || !forward,
  q: (across, forward) => across === Math.abs(forward) || !across || !forward,
  k: (across, forward) => across <= 1 && Math.abs(forward) <= 1,
};

/** Every move that the rival's could make legal. No piece blocks one, since any may be gone or taken by then.
 * @param {string} board @param {boolean} isWhite */
export function premovesOn(board, isWhite) {
  const squares = [...board].map((_, index) => LETTERS[index % 8] + (Math.floor(index / 8) + 1));
  const [home, own] = isWhite ? [1, (/** @type {string} */ kind) => kind.toUpperCase()] : [8, String];
  /** @param {string} square */
  const at = (square) => board[squares.indexOf(square)];
  const rankOf = (/** @type {string} */ square) => Math.abs(Number(square[1]) - home);
  const mine = squares.filter((square) => at(square) !== "." && (colourOf(at(square)) === "white") === isWhite);
  const moves = mine.flatMap((from) => {
    const kind = at(from).toLowerCase();
    const reaches = (/** @type {string} */ to) => REACHES[kind](Math.abs(placeOf(to)[0] - placeOf(from)[0]), rankOf(to) - rankOf(from), rankOf(from));
    const targets = squares.filter((to) => to !== from && at(to) !== own("k") && reaches(to));
    return targets.flatMap((to) => (kind === "p" && rankOf(to) === 7 ? [..."qrbn"] : [""]).map((letter) => from + to + letter));
  });
  const castlings = ["ac", "hg"].filter(([corner]) => at(`e${home}`) === own("k") && at(corner + home) === own("r"));
  return [...moves, ...castlings.map(([, file]) => `e${home}${file}${home}`)];
}

/** @typedef {{move: string, after: number}} Premove `after` is how many moves had been made. */

/** Holds one premove, and shows it. Any press on the board cancels it, and so does Escape.
 * @param {import("/web/kit/grid.js").GridBoard} board @param {Stage} stage */
export function premoveSlot(board, stage) {
  /** @type {Premove | null} */
  let held = null;

  /** @param {Premove | null} next @param {string} words */
  function hold(next, words) {
    held = next;
    board.mark("premove", next ? [next.move.slice(0, 2), next.move.slice(2, 4)] : []);
    stage.say(words);
  }

  const cancel = () => held && hold(null, "");
  board.element.addEventListener("pointerdown", cancel);
  board.element.addEventListener("click", (event) => event.detail || cancel(), { capture: true });
  board.element.addEventListener("keydown", (event) => event.key === "Escape" && cancel());
  board.element.addEventListener("contextmenu", (event) => board.element.matches(".premoving") && event.preventDefault());
  return {
    /** @param {string} move @param {Snapshot} snapshot The one on which it was chosen. */
    set(move, snapshot) {
      hold({ move, after: snapshot.moves }, stage.t("ui.premove", { origin: move.slice(0, 2), square: move.slice(2, 4) }));
    },
    /** Gives the premove once it is the player's turn, unless it is illegal or its position was taken back. @param {Snapshot} snapshot */
    take({ legal, moves, events, result }) {
      if (result || events.some(({ type }) => type === "taken_back")) cancel();
      if (!held || !legal.length) return undefined;
      const { move, after } = held;
      const isLegal = moves === after + 1 && legal.includes(move);
      hold(null, isLegal ? "" : stage.t("ui.premove_dropped"));
      return isLegal ? move : undefined;
    },
  };
}
