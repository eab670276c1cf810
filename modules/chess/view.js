// Chess: pick a piece up and put it on a lit square. Black's player sees the board from Black's side.

import { h, put, set } from "/web/kit/dom.js";
import { gridBoard } from "/web/kit/grid.js";
import { animate } from "/web/kit/motion.js";
import { pickAndPlace } from "/web/kit/pick-and-place.js";
import { drawWarning, playsSecond, sideOf } from "/web/kit/sides.js";
import { chessman, colourOf, MEN } from "./pieces.js";
import { premoveSlot, premovesOn } from "./premove.js";
import { promotionChoice } from "./promotion.js";

/**
 * @typedef {{board: string, first: number, last: string[], check: string | null, taken: string[],
 *   quiet_turns: number, repeats: number}} View
 */

/** The quiet turns and the repetitions at which the game is drawn unasked, by the rule `draws`. @type {Record<string, [number, number]>} */
const FORCED_DRAW = { automatic: [100, 3], claimed: [150, 5] };
const TAKEN_AFTER_MS = 90;

/** @param {string} letter */
const worth = (letter) => MEN[letter.toLowerCase()]?.worth ?? 0;

/** @param {HTMLElement} root @param {Stage} stage @returns {Board<View>} */
export function mount(root, stage) {
  /** @type {Snapshot<View>} */
  let now;
  let promoting = "";
  /** @param {string} letter */
  const nameOf = (letter) => stage.t(`ui.${colourOf(letter)}_${MEN[letter.toLowerCase()].name}`);
  const board = gridBoard({ columns: 8, rows: 8, label: stage.t("name"), chequered: true, coordinates: true });
  const hand = pickAndPlace(board, (moves) => (moves.length > 1 ? promote(moves[0].slice(0, 4)) : place(moves[0])));
  const premove = premoveSlot(board, stage);
  const promotion = promotionChoice(stage.t("ui.promote"), nameOf);
  const warning = drawWarning(stage, ...FORCED_DRAW[stage.rules.draws]);
  const [far, near] = ["far", "near"].map((end) => h("div", { class: `taken ${end}`, role: "img" }));
  const beside = h("div", { class: "beside" }, near, promotion.element, far);
  root.append(h("div", { class: "chess" }, h("div", { class: "framed" }, board.element), beside), warning.element);
  board.element.addEventListener("pointerdown", promotion.cancel);
  board.element.addEventListener("click", (event) => event.detail || promotion.cancel(), { capture: true });

  /** A premoved piece stays on its square until its move is played. @param {string} move */
  function place(move) {
    if (now.legal.length) return stage.send(move);
    premove.set(move, now);
    return false;
  }

  /** @param {string} move */
  async function promote(move) {
    promoting = move;
    const chosen = promotion.ask(!playsSecond(now));
    board.mark("covered", [move.slice(2)]);
    const letter = await chosen;
    board.mark("covered", []);
    if (!board.element.contains(document.activeElement)) board.cell(letter ? move.slice(2) : move.slice(0, 2)).focus({ preventScroll: true });
    return letter !== null && place(move + letter);
  }

  /** @param {HTMLElement} tray @param {number} seat */
  function showTaken(tray, seat) {
    const letters = [...now.view.taken[seat]].sort((one, other) => worth(other) - worth(one) || one.localeCompare(other));
    set(tray, { hidden: !letters.length, "aria-label": stage.t("ui.taken", { seat, pieces: letters.map(nameOf) }) });
    put(tray, letters.map(chessman));
  }

  /** @param {GameEvent} event @param {string[]} path */
  function move({ type, origin, square }, path) {
    if (type === "moved") return board.slide(...path);
    if (type === "castled") return board.slide(origin, square);
    if (type === "promoted") return animate(board.piece(square)?.firstElementChild, { scale: [0.5, 1.25, 1] }, { duration: 420 });
  }

  return {
    seat(seat, { view }) {
      const lead = whiteLead(view.board) * (seat === view.first ? 1 : -1);
      return { ...sideOf(stage, view, seat), score: lead > 0 ? `+${lead}` : "" };
    },
    logLine: (event) => (event.type === "moved" ? ["ui.moved", { ...event, piece: pieceIn(event.san) }] : undefined),
    status: ({ view, legal }) => (view.check && legal.length ? stage.t("ui.in_check") : undefined),
    premove: premove.take,
    update(snapshot, events) {
      const { view, legal, clocks, turn } = snapshot;
      // Only on a clock does the time that a premove saves count for anything.
      const isPremoving = Boolean(clocks) && turn !== null && !legal.length && !stage.replay;
      const moves = isPremoving ? premovesOn(view.board, !playsSecond(snapshot)) : legal;
      if (turn !== now?.turn || !moves.includes(`${promoting}q`)) promotion.cancel();
      now = snapshot;
      board.element.classList.toggle("premoving", isPremoving);
      const path = hand.unseen(view.last);
      const fades = events.filter(({ type }) => type === "captured").map(({ square }) => board.take(square));
      board.flip(playsSecond(snapshot));
      board.draw((_, index) => {
        const letter = view.board[index];
        return letter !== "." && { label: nameOf(letter), draw: () => chessman(letter) };
      });
      hand.offer(moves.map((uci) => ({ move: uci, path: [uci.slice(0, 2), uci.slice(2, 4)] })), turn);
      board.mark("last", view.last);
      board.mark("danger", [view.check]);
      const nearSeat = snapshot.seat ?? view.first;
      showTaken(near, nearSeat);
      showTaken(far, 1 - nearSeat);
      warning.show(snapshot);
      return Promise.all([...events.map((event) => move(event, path)), ...fades.map((fade) => fade(path.length > 1 ? TAKEN_AFTER_MS : 0))]);
    },
  };
}

/** The piece that a move in algebraic notation moves. Castling is the king's move. @param {string} san */
function pieceIn(san) {
  return san.startsWith("O") ? "king" : MEN[/^[A-Z]/.test(san) ? san[0].toLowerCase() : "p"].name;
}

/** In pawns. Counted on the board, so that promotions count. @param {string} board */
function whiteLead(board) {
  return [...board].reduce((lead, letter) => lead + worth(letter) * (colourOf(letter) === "white" ? 1 : -1), 0);
}
