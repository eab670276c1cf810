// Playing cards of any deck: one, or a row of them that deals and sorts itself.

import { t } from "../shell/texts.js";
import { arrange, drawing, h, put, set } from "./dom.js";
import { animate, flyFrom } from "./motion.js";

/** Faces are drawn on 100 by 140. @typedef {{name: (code: string) => string, draw: (code: string) => Element}} Deck */

const DEAL_EVERY_MS = 70;
const MOST_DEALT_IN_TURN = 7;

/** @param {Deck} deck @param {string | null} code Null for face down. */
export function card(deck, code) {
  return showCard(h("span", { class: "card" }), deck, code);
}

/** @template {HTMLElement} E @param {E} element @param {Deck} deck @param {string | null} code */
function showCard(element, deck, code) {
  const name = h("span", { class: "unseen" }, code ? deck.name(code) : t("kit.face_down"));
  return put(set(element, { "data-card": code ?? "" }), code && drawing("0 0 100 140", deck.draw(code)), name);
}

/** Turns over a card that already shows its face: it is seen from the back until half way.
 * @param {Element | null | undefined} element @param {number} [delay] */
export function flip(element, delay = 0) {
  const timing = { duration: 380, delay, easing: "ease-in-out" };
  animate(element?.firstElementChild, { opacity: [0, 0, 1, 1], offset: [0, 0.5, 0.5, 1] }, timing);
  return animate(element, { scale: ["1 1", "0 1.080", "1 1"] }, timing);
}

/** A face-down pile, to deal from. @param {Deck} deck @param {number} [count] Shown on it. */
export function stock(deck, count) {
  return h("span", { class: "stock" }, card(deck, null), count !== undefined && h("b", {}, count));
}

/**
 * A hand, or the cards on the table. They overlap as far as they must to fit.
 * With `wraps` they overlap only down to `--strip`, and then take further rows.
 * With `onPick` they are buttons: Tab stops at those that may be picked, and the arrows at all. Each has `data-card`.
 * @param {Deck} deck
 * @param {{label?: string, wraps?: boolean, onPick?: (code: string, place: number) => unknown}} [options]
 */
export function cardRow(deck, { label, wraps, onPick } = {}) {
  const element = h("div", { class: "cards", role: "group", "aria-label": label, "data-wraps": wraps, onkeydown: onKey });
  /** @type {HTMLElement[]} */
  let cards = [];
  const focused = () => cards.findIndex((one) => one === document.activeElement);

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const place = { ArrowLeft: focused() - 1, ArrowRight: focused() + 1, Home: 0, End: -1 }[event.key];
    if (place === undefined || event.altKey) return;
    event.preventDefault();
    cards.at(place % cards.length)?.focus();
  }

  /** @param {string | null} code */
  function make(code) {
    if (!onPick) return card(deck, code);
    const button = h("button", { type: "button", class: "card" });
    button.onclick = () => button.ariaDisabled !== "true" && onPick(button.dataset.card ?? "", cards.indexOf(button));
    return showCard(button, deck, code);
  }

  /** Keeps the element of each card that stays. One that lay face down in its place is turned over.
   * @param {(string | null)[]} codes */
  function match(codes) {
    const spare = new Set(cards);
    /** @param {HTMLElement | undefined} found */
    const take = (found) => (found && spare.delete(found) ? found : undefined);
    const kept = codes.map((code) => (code ? take([...spare].find((old) => old.dataset.card === code)) : undefined));
    return codes.map((code, place) => {
      const wasDown = !kept[place] && cards[place]?.dataset.card === "" && take(cards[place]);
      return kept[place] ?? (wasDown ? showCard(wasDown, deck, code) : make(code));
    });
  }

  return {
    element,
    /** The element of a card, as to measure it before it is played. @param {string} code */
    find: (code) => cards.find((one) => one.dataset.card === code),
    /**
     * @param {(string | null)[]} codes
     * @param {object} [options]
     * @param {string[]} [options.playable] Those that may be picked. If there are any, the rest are dimmed.
     * @param {string[]} [options.picked] Raised.
     * @param {string[]} [options.lit] Outlined, as a winning hand is.
     * @param {Element | DOMRect | false | null} [options.from] New cards fly in from here, and the rest move and flip.
     */
    show(codes, { playable = [], picked = [], lit = [], from } = {}) {
      const before = new Map(cards.map((one) => [one, { box: one.getBoundingClientRect(), code: one.dataset.card }]));
      const hadFocus = focused();
      cards = match(codes);
      for (const one of cards) {
        const code = one.dataset.card ?? "";
        const isOff = !playable.includes(code);
        set(one, { "data-picked": picked.includes(code), "data-lit": lit.includes(code), "data-dim": isOff && playable.length > 0 });
        const isStop = playable.length ? !isOff : one === cards[0];
        if (onPick) set(one, { "aria-disabled": isOff, "aria-pressed": picked.includes(code) || null, tabindex: isStop ? 0 : -1 });
      }
      arrange(set(element, { vars: { count: cards.length } }), cards);
      if (hadFocus >= 0 && focused() < 0) (cards[hadFocus] ?? cards.at(-1))?.focus({ preventScroll: true });
      let dealt = 0;
      const motions = cards.map((one) => {
        const old = before.get(one);
        if (!from) return null;
        if (!old) return flyFrom(one, from, { duration: 320, delay: Math.min(dealt++, MOST_DEALT_IN_TURN) * DEAL_EVERY_MS });
        return old.code === one.dataset.card ? flyFrom(one, old.box) : flip(one);
      });
      return Promise.all(motions);
    },
  };
}
