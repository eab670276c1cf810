// The cards that the viewer has picked, what they add up to, and the move that they make.

const FIFTEEN = 15;

/** The deck has no 8 or 9, so its 10, 11 and 12 count 8, 9 and 10. @param {string} card */
function worth(card) {
  const number = parseInt(card);
  return number > 7 ? number - 2 : number;
}

/** @param {Stage} stage @param {() => unknown} onChange */
export function picking(stage, onChange) {
  /** @type {string[]} */
  let legal = [];
  /** @type {string | null} */
  let own = null;
  /** @type {Set<string>} */
  const open = new Set();

  /** @param {string[]} others */
  function advice(others) {
    if (!own) return legal.length ? stage.t("ui.pick_yours") : null;
    if (legal.includes(`play ${own}`)) return stage.t("ui.takes_nothing");
    const sum = others.reduce((total, card) => total + worth(card), worth(own));
    if (sum === FIFTEEN) return stage.t("ui.fifteen");
    return stage.t(sum > FIFTEEN ? "ui.too_much" : "ui.pick_table", { sum, missing: FIFTEEN - sum });
  }

  return {
    /** @param {string} card */
    pickOwn(card) {
      own = own === card ? null : card;
      onChange();
    },
    /** @param {string} card */
    pickOpen(card) {
      if (!open.delete(card)) open.add(card);
      onChange();
    },
    /** The picks last as long as the moves are the same. @param {string[]} moves */
    allow(moves) {
      if (moves.join() !== legal.join()) {
        own = null;
        open.clear();
      }
      legal = moves;
    },
    /** @param {string[]} table In card order, as a move spells it. */
    state(table) {
      const others = table.filter((card) => open.has(card));
      const isLaid = legal.includes(`play ${own}`);
      const move = isLaid ? `play ${own}` : ["capture", own, ...others].join(" ");
      /** @type {import("/web/kit/actions.js").Action} */
      const action = { id: "capture", move, label: isLaid ? stage.t("ui.lay") : stage.word("capture"), tone: "primary" };
      return { own: own ? [own] : [], others, action, advice: advice(others) };
    },
  };
}
