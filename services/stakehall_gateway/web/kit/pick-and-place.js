// Moving pieces on a grid: pick one up, by click, key or drag, and put it on a lit square.

import { t } from "../shell/texts.js";
import { set } from "./dom.js";

const DRAG_FROM_PX = 6;

/** @typedef {import("./grid.js").GridBoard} GridBoard */
/** @typedef {{move: string, path: string[]}} Route The piece's square, and then each that it lands on. */

/**
 * A chain of jumps is picked square by square, or by its end, and sent as soon as only one way on is left.
 * @param {GridBoard} board
 * @param {(moves: string[]) => unknown} onPlace Gets several moves if they share a path, as promotions do.
 *   If it gives `false`, now or later, the piece goes back.
 */
export function pickAndPlace(board, onPlace) {
  /** @type {Route[]} */
  let routes = [];
  /** @type {string[]} */
  let picked = [];
  /** @type {number | null | undefined} */
  let offeredIn;
  /** The piece that is shown ahead of the match, and the way that it has come. */
  let ahead = { piece: /** @type {HTMLElement | null} */ (null), path: /** @type {string[]} */ ([]) };

  /** @param {string[]} path */
  const through = (path) => routes.filter((route) => path.every((square, step) => route.path[step] === square));
  /** @param {Route[]} some */
  const ways = (some) => new Set(some.map((route) => route.path.join())).size;

  /** The routes that are left if the piece in hand goes to this square. @param {string} square */
  function reaching(square) {
    if (!picked.length) return [];
    const next = through([...picked, square]);
    const ending = through(picked).filter(({ path }) => path.at(-1) === square && square !== picked[0]);
    return next.length || ways(ending) > 1 ? next : ending;
  }

  /** @param {string[]} path */
  function showAhead(path) {
    ahead.piece?.style.removeProperty("translate");
    ahead.piece?.classList.remove("ahead");
    ahead = { piece: path.length > 1 ? board.piece(path[0]) : null, path };
    if (!ahead.piece) return;
    const [from, to] = [path[0], path[path.length - 1]].map((square) => board.cell(square).getBoundingClientRect());
    const width = ahead.piece.offsetWidth / 100;
    ahead.piece.style.translate = `${(to.x - from.x) / width}% ${(to.y - from.y) / width}%`;
    ahead.piece.classList.add("ahead");
  }

  /** @param {string[]} path */
  function hold(path) {
    picked = path;
    showAhead(path);
    const open = board.squares.filter((square) => reaching(square).length);
    const next = open.filter((square) => through([...path, square]).length);
    board.mark("picked", path);
    board.mark("lit", next);
    board.mark("goal", open.filter((square) => !next.includes(square)));
    board.allow([...routes.map((route) => route.path[0]), ...open]);
    for (const square of board.squares) {
      const state = open.includes(square) ? t("kit.can_land") : square === path[0] ? t("kit.picked_up") : null;
      set(board.cell(square), { "aria-description": state });
    }
  }

  /** @param {string} square @param {boolean} [isDropped] */
  async function pick(square, isDropped = false) {
    const left = reaching(square);
    if (!left.length) return hold(square !== picked[0] && through([square]).length ? [square] : []);
    if (ways(left) > 1) return hold([...picked, square]);
    const { path } = left[0];
    // A piece that was clicked slides once its move is stored. One that was dropped, or waits on a choice, is there.
    const come = isDropped || left.length > 1 ? path.slice(0, path.indexOf(square, picked.length) + 1) : picked;
    hold([]);
    showAhead(come);
    if ((await onPlace(left.map((route) => route.move))) === false && ahead.path === come) showAhead([]);
  }

  board.onPick = pick;
  draggable(board, {
    canLift: (square) => picked.length < 2 && through([square]).length > 0,
    onLift: (square) => hold([square]),
    onDrop: (square) => reaching(square).length && pick(square, true),
  });
  board.element.addEventListener("keydown", (event) => event.key === "Escape" && hold([]));
  board.element.addEventListener("click", ({ target }) => {
    if (picked.length && /** @type {Element} */ (target).ariaDisabled === "true") hold([]);
  }, { capture: true });
  return {
    /** The moves that may be made now. A piece stays in hand only within one turn.
     * @param {Route[]} offered @param {number | null} [turn] */
    offer(offered, turn) {
      routes = offered;
      hold(turn === offeredIn && through(picked).length ? picked : []);
      offeredIn = turn;
    },

    /** Before `offer`: the part of a move's path that its piece has yet to be seen on. @param {string[]} path */
    unseen(path) {
      const isOwn = ahead.path.length > 1 && ahead.path.every((square, step) => path[step] === square);
      return isOwn ? path.slice(ahead.path.length - 1) : path;
    },
  };
}

/**
 * @param {GridBoard} board
 * @param {Record<"canLift" | "onLift" | "onDrop", (square: string) => unknown>} hand
 */
function draggable(board, { canLift, onLift, onDrop }) {
  let isLifted = false;
  board.element.classList.add("draggable");
  // A drag can end in a click, which would put the piece down again.
  board.element.addEventListener("click", (event) => isLifted && event.detail && event.stopImmediatePropagation(), { capture: true });
  board.element.addEventListener("pointerdown", (down) => {
    isLifted = false;
    const from = squareOf(/** @type {Element} */ (down.target));
    const piece = from && down.isPrimary && !down.button && canLift(from) ? board.piece(from) : null;
    if (!from || !piece) return;
    const dragging = new AbortController();
    const { signal } = dragging;
    /** @param {PointerEvent} event */
    const follow = (event) => {
      const [x, y] = [event.clientX - down.clientX, event.clientY - down.clientY];
      if (!event.isPrimary || (!isLifted && Math.hypot(x, y) < DRAG_FROM_PX)) return;
      if (!isLifted) onLift(from);
      isLifted = true;
      piece.classList.add("lifted");
      piece.style.translate = `${x}px ${y}px`;
    };
    /** @param {PointerEvent} event */
    const release = (event) => {
      if (!event.isPrimary) return;
      dragging.abort();
      if (!isLifted) return;
      piece.classList.remove("lifted");
      piece.style.translate = "";
      const to = squareOf(document.elementFromPoint(event.clientX, event.clientY));
      if (event.type === "pointerup" && to && to !== from && board.element.contains(piece)) onDrop(to);
    };
    addEventListener("pointermove", follow, { signal });
    addEventListener("pointerup", release, { signal });
    addEventListener("pointercancel", release, { signal });
  });
}

/** @param {Element | null} element */
function squareOf(element) {
  return element?.closest("[data-square]")?.getAttribute("data-square");
}
