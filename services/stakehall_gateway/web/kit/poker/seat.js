// One player at the poker table: their plate and cards, and on the felt their discs and chips.

import { bareName, formatNumber, isBot, shownName } from "../../shell/texts.js";
import { avatar } from "../avatar.js";
import { cardRow } from "../cards.js";
import { chipPile } from "../chips.js";
import { clock } from "../clock.js";
import { h, put, set } from "../dom.js";
import { flyFrom, pop } from "../motion.js";
import { DECK } from "./deck.js";
import { placeAt } from "./layout.js";

const DISCS = /** @type {const} */ (["button", "small", "big"]);

/** What a player last did in this round. @param {PokerPlayer} player @param {PokerHand} hand */
function lastDeed({ seat, status, acted, bet }, { phase, price, raisers, street, positions }) {
  if (status === "folded") return "fold";
  if (phase === "over") return "";
  if (status === "all_in") return "all_in";
  if (!acted || phase === "run_out") return "";
  if (bet === price ? raisers.at(-1) === seat : raisers.includes(seat)) {
    return street !== "preflop" && raisers.lastIndexOf(seat) === 0 ? "bet" : "raise";
  }
  return !bet || (seat === positions.big && !raisers.length) ? "check" : "call";
}

/** Minutes and seconds until a moment. @param {Stage} stage */
function countdown(stage) {
  const element = h("span", { role: "timer" });
  let timer = 0;
  /** @param {number | null | undefined} until @param {number} [frozenAt] For a replay. */
  function run(until, frozenAt) {
    clearTimeout(timer);
    const seconds = Math.max(0, Math.ceil(((until ?? 0) - (frozenAt ?? stage.now())) / 1000));
    put(element, until ? ` ${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}` : null);
    if (seconds && !frozenAt && !stage.signal.aborted) timer = setTimeout(() => run(until), 500);
  }
  return { element, run };
}

/** @param {Stage} stage @param {PokerSitter} first @param {PokerHooks} hooks */
export function pokerSeat(stage, first, hooks) {
  const name = shownName(first.player);
  // A plate has no room for "(bot)", which the avatar says instead.
  const shortName = bareName(first.player);
  const [hole, timer, away] = [cardRow(DECK), clock(stage), countdown(stage)];
  const [stack, tag, equity, discs, chips] = ["stack-size", "tag", "equity", "discs", "bet"].map((part) => h("span", { class: `poker-${part}` }));
  const remove = h("button", { type: "button", class: "poker-remove", "aria-label": stage.t("ui.remove", { name }), onclick: () => hooks.onRemove?.(first) });
  const face = h("span", { class: "poker-face" }, avatar(first.player), timer.element);
  const plate = h("div", { class: "poker-plate" }, face, h("span", { class: "poker-words" }, h("b", { title: name }, shortName), stack));
  const body = h("div", { class: "poker-seat poker-placed" }, hole.element, plate, tag, equity, isBot(first.player) && remove);
  const spot = h("div", { class: "poker-spot poker-placed" }, discs, chips);
  const element = h("div", { role: "group", "aria-label": name, "data-seat": first.seat }, body, spot);
  let [bet, lastTag] = [0, ""];

  /** @param {PokerSitter} sitter @param {PokerHand | null} hand @param {number | undefined} won @param {number} at */
  function drawTag({ dealt, note, until }, hand, won, at) {
    const deed = dealt && hand ? lastDeed(dealt, hand) : "";
    const kind = won ? "won" : note ? "note" : deed;
    const words = won ? `+${formatNumber(won)}` : (note ?? (deed && stage.t(`ui.${deed}`)));
    away.run(kind === "note" ? until : null, stage.replay ? at : undefined);
    put(set(tag, { "data-kind": kind, hidden: !words }), words, away.element);
    const isNew = words !== lastTag;
    lastTag = words;
    return isNew;
  }

  /** @param {PokerSitter} sitter @param {PokerHand | null} hand */
  function drawDiscs({ seat, dealt }, hand) {
    const held = DISCS.filter((disc) => dealt && hand?.positions[disc] === seat);
    put(discs, held.map((disc) => h("abbr", { "data-disc": disc, title: stage.t(`ui.disc_names.${disc}`) }, stage.t(`ui.discs.${disc}`))));
  }

  return {
    element,
    spot,
    player: first.player,
    bet: () => bet,
    /**
     * @param {PokerSitter} sitter @param {PokerScene} scene @param {number} share How far round it sits.
     * @param {{stock: Element, pots: Element, isNewHand: boolean} | null} motion Null after a jump.
     */
    update(sitter, { snapshot, hand }, share, motion) {
      const { seat, dealt } = sitter;
      const [place, isActing] = [placeAt(share), snapshot.to_act.includes(seat)];
      const winner = dealt && hand?.winners.find((one) => one.seat === seat);
      const isLive = Boolean(dealt) && dealt?.status !== "folded";
      const percent = isLive && hand?.phase === "run_out" ? (dealt?.equity ?? null) : null;
      const before = bet;
      bet = hand?.phase === "betting" ? (dealt?.bet ?? 0) : 0;

      set(body, { vars: place.plate, "data-near": !share, "data-acting": isActing, "data-won": Boolean(winner), "data-out": !isLive && Boolean(hand) });
      set(spot, { vars: place.spot });
      remove.hidden = !sitter.isRemovable;
      put(stack, formatNumber(sitter.stack));
      put(set(equity, { hidden: percent === null }), percent !== null && [`${percent}%`, h("span", { class: "unseen" }, ` ${stage.t("ui.to_win")}`)]);
      put(chips, (winner || bet > 0) && chipPile(winner?.amount ?? bet));
      timer.follow(snapshot, seat);
      drawDiscs(sitter, hand);
      if (drawTag(sitter, hand, winner?.amount, snapshot.at) && motion) pop(tag);

      if (motion?.isNewHand) hole.show([]);
      const best = hand?.winners.flatMap((one) => one.best_five) ?? [];
      const codes = dealt?.cards ?? (isLive ? [null, null] : []);
      const dealing = hole.show(codes, { playable: best, lit: winner?.best_five, from: motion?.stock });
      if (motion && bet > (motion.isNewHand ? 0 : before)) flyFrom(chips, plate, { duration: 320 });
      if (motion && winner) flyFrom(chips, motion.pots, { duration: 650, delay: 300 });
      return dealing;
    },
  };
}
