// The middle of the poker table: the deck, the pots or who won them, the board, and under it the name of a hand.

import { formatNumber, shownName } from "../../shell/texts.js";
import { card, flip, stock } from "../cards.js";
import { chipPile } from "../chips.js";
import { arrange, h, put, set } from "../dom.js";
import { beat, flyFrom } from "../motion.js";
import { DECK } from "./deck.js";
import { strengthMeter } from "./meter.js";

const FLIGHT_MS = 260;
const DEAL_EVERY_MS = 130;
const RABBIT_EVERY_MS = 260;

/** @param {Stage} stage */
export function tableCentre(stage) {
  const [deck, meter] = [stock(DECK), strengthMeter(stage)];
  const [pots, board, rabbit, words] = ["pots", "board", "rabbit", "verdict"].map((part) => h("div", { class: `poker-${part}` }));
  const line = h("div", { class: "poker-line" }, board, rabbit);
  const element = h("div", { class: "poker-centre" }, pots, line, h("div", { class: "poker-under" }, words, meter.element));
  let fading = 0;
  set(deck, { "aria-hidden": true });
  set(board, { role: "group", "aria-label": stage.t("ui.board") });
  set(rabbit, { role: "group", "aria-label": stage.t("ui.rabbit") });

  /** @param {number[]} amounts */
  function drawPots(amounts) {
    const labelOf = (/** @type {number} */ place) =>
      amounts.length === 1 ? stage.t("ui.pot") : !place ? stage.t("ui.main") : `${stage.t("ui.side")} ${amounts.length > 2 ? place : ""}`;
    const piles = amounts.map((amount, place) => h("span", { class: "poker-pot" }, h("small", {}, labelOf(place).trim()), chipPile(amount)));
    put(set(pots, { "data-many": amounts.length > 2 }), deck, piles);
  }

  /** New cards fly from the deck face down, and turn over one by one.
   * @param {HTMLElement} row @param {string[]} codes @param {number | null} everyMs Null for no motion. */
  function lay(row, codes, everyMs) {
    const old = [...row.children];
    const cards = codes.map((code) => old.find((one) => one.getAttribute("data-card") === code) ?? card(DECK, code));
    arrange(row, cards);
    if (everyMs === null) return [];
    return cards
      .filter((one) => !old.includes(one))
      .map((one, place) => {
        flyFrom(one, deck, { duration: FLIGHT_MS, delay: place * everyMs });
        return flip(one, place * everyMs + FLIGHT_MS / 2);
      });
  }

  /** @param {PokerScene} scene @param {boolean} isMoving */
  function drawRabbit({ hand, rabbitUntil, isRabbitSilent }, isMoving) {
    const leftMs = rabbitUntil && !stage.replay ? rabbitUntil - stage.now() : Infinity;
    clearTimeout(fading);
    set(rabbit, { hidden: !hand?.rabbit.length, "data-gone": leftMs <= 0 });
    if (Number.isFinite(leftMs)) fading = setTimeout(() => set(rabbit, { "data-gone": true }), leftMs);
    lay(rabbit, hand?.rabbit ?? [], isMoving ? RABBIT_EVERY_MS : null).forEach((_, place) => {
      if (!isRabbitSilent) beat((place + 1) * RABBIT_EVERY_MS).then(() => stage.sound("rabbit_shown"));
    });
  }

  /** It takes the place of the pots, which have gone to the winners. @param {PokerHand["winners"]} winners @param {PokerScene["names"]} names */
  function drawResult(winners, names) {
    const wins = winners.map(({ seat, amount }) => stage.t("ui.wins", { name: shownName(names[seat] ?? ""), amount: formatNumber(amount) }));
    const parts = wins.map((win, place) => [place > 0 && " · ", h("span", {}, place ? win : `🏆 ${win}`)]);
    put(set(pots, { "data-many": false }), deck, h("p", { class: "poker-result", "data-many": wins.length > 1 }, parts));
  }

  /** @param {{phrases: Json[]}[]} holders */
  function drawHandNames(holders) {
    const names = new Set(holders.filter(({ phrases }) => phrases.length).map(({ phrases }) => stage.t("ui.hand_name", { name: phrases })));
    put(words, names.size > 0 && h("p", { class: "poker-hand-name", "data-many": names.size > 1 }, [...names].map((name) => h("span", {}, name))));
  }

  return {
    element,
    stock: deck,
    pots,
    /** Chips that slide into the pot. @param {number} amount @param {Element} from */
    async gather(amount, from) {
      const pile = element.appendChild(h("span", { class: "poker-gathered", "aria-hidden": true }, chipPile(amount)));
      await flyFrom(pile, from, { duration: 380 });
      pile.remove();
    },
    /** @param {PokerScene} scene @param {boolean} isMoving */
    update(scene, isMoving) {
      const { hand, sitters, snapshot } = scene;
      const mine = sitters.find(({ seat }) => seat === snapshot.seat)?.dealt;
      const best = hand?.winners.flatMap((winner) => winner.best_five) ?? [];
      if (hand?.winners.length) drawResult(hand.winners, scene.names);
      else drawPots(hand?.pots ?? []);
      drawHandNames(hand?.winners.length ? hand.winners : mine ? [mine] : []);
      meter.show(scene.meter && mine?.cards && hand ? { hole: mine.cards, board: hand.board, ...scene.meter } : null);
      const dealing = lay(board, hand?.board ?? [], isMoving ? DEAL_EVERY_MS : null);
      for (const one of /** @type {HTMLElement[]} */ ([...board.children])) {
        const isBest = best.includes(one.dataset.card ?? "");
        set(one, { "data-lit": isBest, "data-dim": !isBest && best.length > 0 });
      }
      drawRabbit(scene, isMoving);
      return Promise.all(dealing);
    },
  };
}
