// The bar under the poker table: sizing a bet, the moves, and what to say when there are none.

import { formatNumber } from "../../shell/texts.js";
import { actionBar } from "../actions.js";
import { arrange, h, put, set } from "../dom.js";

/** @typedef {import("../actions.js").Action} Action */

const PRESETS = /** @type {const} */ (["least", "half_pot", "two_thirds_pot", "pot", "all_in"]);

/** Presets, a slider and a field, which agree on one legal amount.
 * @param {Stage} stage @param {readonly (keyof PokerPresets)[]} names @param {() => void} onChange @param {() => void} onEnter */
function betSizer(stage, names, onChange, onEnter) {
  const slider = h("input", { type: "range", "aria-label": stage.t("ui.bet_size"), oninput: () => choose(slider.valueAsNumber) });
  const field = h("input", { type: "number", inputmode: "numeric", "aria-label": stage.t("ui.amount") });
  const presets = names.map((name) =>
    h("button", { type: "button", class: "button", "data-preset": name, onclick: () => choose(range[name]) }, stage.t(`ui.presets.${name}`)),
  );
  /** @type {PokerPresets} */
  let range;
  let amount = 0;

  /** @param {number} wanted @param {boolean} [isTyped] A figure that is half typed must not be corrected. */
  function choose(wanted, isTyped = false) {
    amount = Math.max(range.least, Math.min(range.all_in, Math.trunc(wanted) || 0));
    slider.value = String(amount);
    if (!isTyped) field.value = String(amount);
    names.forEach((name, place) => set(presets[place], { "aria-pressed": range[name] === amount }));
    onChange();
  }

  field.oninput = () => choose(field.valueAsNumber, true);
  field.onchange = () => choose(field.valueAsNumber);
  field.onkeydown = ({ key }) => void (key === "Enter" && field.valueAsNumber === amount && onEnter());
  return {
    element: h("div", { class: "poker-sizer" }, h("div", { class: "poker-presets" }, presets), slider, field),
    amount: () => amount,
    /** @param {PokerPresets} raises */
    reset(raises) {
      range = raises;
      for (const input of [slider, field]) set(input, { min: raises.least, max: raises.all_in });
      choose(raises.least);
    },
  };
}

/** @param {Stage} stage @param {{isSitAndGo?: boolean}} [options] A sit-and-go says WAGER, and has an ALL-IN button. */
export function betControls(stage, { isSitAndGo = false } = {}) {
  const bar = actionBar(stage);
  const raise = () => stage.send(`raise ${sizer.amount()}`);
  const sizer = betSizer(stage, isSitAndGo ? PRESETS.slice(0, -1) : PRESETS, drawMoves, raise);
  const [upper, note] = [h("div", { class: "poker-upper" }), h("p", { class: "poker-note" })];
  const element = h("div", { class: "poker-controls", role: "group", tabindex: -1, "aria-label": stage.t("ui.moves") }, upper, bar.element);
  /** @type {{hand: PokerHand, mine: PokerPlayer, legal: string[]}} */
  let turn;
  let sizedFor = "";

  /** @param {string} key @param {number | false} amount */
  const labelled = (key, amount) => [stage.t(`ui.${key}`), amount ? h("b", {}, ` ${formatNumber(amount)}`) : null];

  function drawMoves() {
    const { hand, mine, legal } = turn;
    const owed = Math.min(hand.price - mine.bet, mine.stack);
    const raises = legal.length ? hand.offer?.raises : null;
    const opening = isSitAndGo ? "wager" : "bet";
    const verb = sizer.amount() === raises?.all_in && !isSitAndGo ? "all_in" : hand.price ? "raise" : opening;
    const shove = raises ? `raise ${raises.all_in}` : owed === mine.stack ? "call" : "";
    bar.show(
      [
        { label: stage.t("ui.fold"), move: "fold", tone: "danger" },
        { id: "call", label: labelled(owed > 0 ? "call" : "check", owed > 0 && owed), move: owed > 0 ? "call" : "check" },
        { id: "raise", label: labelled(verb, Boolean(raises) && sizer.amount()), run: raise, enabled: Boolean(raises), tone: "primary" },
        isSitAndGo && { id: "all_in", label: stage.t("ui.all_in"), move: shove },
      ],
      legal,
    );
  }

  /** @param {PokerHand | null} hand @param {PokerPlayer | undefined} mine */
  function whyNoMoves(hand, mine) {
    if (mine?.status === "all_in" && hand?.phase !== "over") return stage.t("ui.all_in_waiting");
    if (hand?.phase === "run_out") return stage.t("ui.running_out");
    return mine?.status === "folded" && hand?.phase === "betting" ? stage.t("ui.folded") : "";
  }

  return {
    element,
    /**
     * @param {PokerScene} scene
     * @param {object} [extras]
     * @param {Element | false} [extras.waiting] Shown above the moves until the turn comes.
     * @param {string} [extras.words] For a viewer with no part in the betting.
     * @param {(Action | false)[]} [extras.actions] For that viewer too.
     */
    show({ snapshot, hand, sitters }, { waiting, words, actions = [] } = {}) {
      const mine = sitters.find(({ seat }) => seat === snapshot.seat)?.dealt;
      const hadFocus = element.contains(document.activeElement);
      element.hidden = stage.replay || snapshot.result !== null;
      if (hand?.phase === "betting" && mine?.status === "live") {
        turn = { hand, mine, legal: snapshot.legal };
        const raises = snapshot.legal.length ? hand.offer?.raises : null;
        const key = JSON.stringify([snapshot.turn, raises]);
        if (raises && key !== sizedFor) sizer.reset(raises);
        sizedFor = key;
        arrange(upper, raises ? [sizer.element] : waiting ? [waiting] : []);
        drawMoves();
      } else {
        arrange(upper, [put(note, (actions.length ? "" : whyNoMoves(hand, mine)) || words)]);
        bar.show(actions, actions.flatMap((action) => (action && action.move ? [action.move] : [])));
      }
      // A keyboard keeps its place when the button that it was on goes.
      if (hadFocus && !element.contains(document.activeElement)) element.focus({ preventScroll: true });
    },
  };
}
