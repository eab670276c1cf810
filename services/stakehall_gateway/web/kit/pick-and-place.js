// Moving pieces on a grid: pick one up, by click, key or drag, and put it on a lit square.

const DRAG_FROM_PX = 6;

/** @typedef {{move: string, path: string[]}} Route The piece's square, and then each that it lands on. */

/**
 * A chain of jumps is picked square by square, and sent as soon as only one way on is left.
 * @param {import("./grid.js").GridBoard} board
 * @param {(moves: string[]) => unknown} onPlace Gets several moves if they share a path, as promotions do.
 */
export function pickAndPlace(board, onPlace) {
  /** @type {Route[]} */
  let routes = [];
  /** @type {string[]} */
  let picked = [];

  /** @param {string[]} path */
  const through = (path) => routes.filter((route) => path.every((square, step) => route.path[step] === square));

  /** @param {string[]} path */
  function hold(path) {
    picked = path;
    const next = path.length ? through(path).map((route) => route.path[path.length]) : [];
    board.mark("picked", path);
    board.mark("lit", next);
    board.allow([...routes.map((route) => route.path[0]), ...next]);
  }

  /** @param {string} square */
  function pick(square) {
    const path = [...picked, square];
    const left = picked.length ? through(path) : [];
    if (!left.length) return hold(square !== picked[0] && through([square]).length ? [square] : []);
    if (new Set(left.map((route) => route.path.join())).size > 1) return hold(path);
    hold([]);
    onPlace(left.map((route) => route.move));
  }

  /** @param {PointerEvent} down */
  function drag(down) {
    const from = squareOf(/** @type {Element} */ (down.target));
    const piece = from && !down.button && through([from]).length ? board.piece(from) : null;
    if (!from || !piece) return;
    const dragging = new AbortController();
    const { signal } = dragging;
    addEventListener("pointermove", (event) => {
      const [x, y] = [event.clientX - down.clientX, event.clientY - down.clientY];
      if (!piece.classList.contains("lifted") && Math.hypot(x, y) < DRAG_FROM_PX) return;
      if (!piece.classList.contains("lifted")) hold([from]);
      piece.classList.add("lifted");
      piece.style.translate = `${x}px ${y}px`;
    }, { signal });
    /** @param {PointerEvent} event */
    const release = (event) => {
      dragging.abort();
      if (!piece.classList.contains("lifted")) return;
      piece.classList.remove("lifted");
      piece.style.translate = "";
      const to = squareOf(document.elementFromPoint(event.clientX, event.clientY));
      if (event.type !== "pointerup" || !to) return;
      // Let go where it began, it is clicked next, and that picks it up.
      if (to === from && event.pointerType === "mouse") hold([]);
      else if (through([from, to]).length) pick(to);
    };
    addEventListener("pointerup", release, { signal });
    addEventListener("pointercancel", release, { signal });
  }

  board.onPick = pick;
  board.element.classList.add("draggable");
  board.element.addEventListener("pointerdown", drag);
  board.element.addEventListener("keydown", (event) => event.key === "Escape" && hold([]));
  return {
    /** The moves that may be made now. @param {Route[]} offered */
    offer(offered) {
      routes = offered;
      hold(through(picked).length ? picked : []);
    },
  };
}

/** @param {Element | null} element */
function squareOf(element) {
  return element?.closest("[data-square]")?.getAttribute("data-square");
}
