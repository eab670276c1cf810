// Rock Paper Scissors: two medallions that turn over together, and three to pick from.

import { drawing, h, put, range, s, set } from "/web/kit/dom.js";
import { animate, pop } from "/web/kit/motion.js";
import { seatsFromMine } from "/web/kit/seats.js";

/**
 * @typedef {{picks: string[], winner: number | null}} Round
 * @typedef {{wins: number[], wins_needed: number, picked: boolean[], picks: (string | null)[], history: Round[]}} View
 */

/** The outline of each, and the lines on it. @type {Record<string, [string, string]>} */
const SHAPES = {
  rock: ["M14 58l10-26 26-13 27 11 11 28-13 22H30z", "M24 32l19 14 34-16M43 46l-5 20-8 14M38 66l28-4 22-4M66 62l9 18"],
  paper: ["M25 12h35l17 17v59H25z", "M60 12v17h17M35 44h32M35 56h32M35 68h20"],
  scissors: [
    "M27 8l30 48-9 7zM73 8L43 56l9 7zM33 60a15 15 0 1 0 .010 0zm0 8a7 7 0 1 1-.010 0zM67 60a15 15 0 1 0 .010 0zm0 8a7 7 0 1 1-.010 0z",
    "M50 50v1M46 58l-4 5M54 58l4 5",
  ],
};
const ROUNDS_SHOWN = 5;

/** @param {HTMLElement} root @param {Stage} stage @returns {Board<View>} */
export function mount(root, stage) {
  const sides = range(2).map(() => ({ medal: h("div", { class: "medal" }), note: h("b"), wins: h("div", { class: "wins", role: "img" }) }));
  const [caption, history] = [h("p", { class: "caption" }), h("div", { class: "history", "aria-hidden": true })];
  const buttons = Object.keys(SHAPES).map((pick) => {
    const button = h("button", { type: "button", class: "pick", "data-action": pick }, sign(pick), stage.word(pick));
    button.onclick = () => button.ariaDisabled === "false" && stage.send(pick);
    return button;
  });
  const picks = h("div", { class: "picks" }, buttons);
  const duel = h("div", { class: "duel" }, sides.map(({ medal, note, wins }) => h("div", {}, wins, medal, note)));
  root.append(h("div", { class: "felt" }, history, duel, caption, picks));

  /** @param {string} pick */
  function sign(pick) {
    const [outline, lines] = SHAPES[pick];
    return set(drawing("0 0 100 100", s("path", { d: outline, fill: stage.look[pick] }), s("path", { d: lines, fill: "none" })), { class: "sign" });
  }

  /** @param {Snapshot<View>} snapshot @param {boolean} isTold False while the picks are still being shaken. */
  function draw(snapshot, isTold) {
    const { view, legal, seat: mine } = snapshot;
    const round = isTold && view.picked.every(Boolean) ? view.history.at(-1) : undefined;
    const order = seatsFromMine(snapshot);
    order.forEach((seat, side) => {
      const { medal, note, wins } = sides[side];
      const pick = isTold ? view.picks[seat] : null;
      const verdict = round && round.winner !== null ? (round.winner === seat ? "won" : "lost") : null;
      put(set(medal, { "data-picked": view.picked[seat], "data-verdict": verdict }), pick ? sign(pick) : view.picked[seat] ? "✓" : "?");
      put(note, pick ? stage.word(pick) : stage.t(view.picked[seat] ? "ui.picked" : "ui.thinking"));
      if (!isTold) return;
      wins.ariaLabel = stage.t("ui.won", { seat, rounds: view.wins[seat] });
      put(wins, range(view.wins_needed).map((nth) => h("i", { "data-won": nth < view.wins[seat] })));
    });
    for (const button of buttons) {
      const pick = button.dataset.action ?? "";
      set(button, { "aria-disabled": !legal.includes(pick), "aria-pressed": mine !== null && view.picks[mine] === pick });
    }
    picks.hidden = mine === null || stage.replay;
    if (!isTold) return;
    put(caption, round ? stage.t(round.winner === null ? "log.round_tied" : "log.round_won", { seat: round.winner }) : stage.t("ui.first_to", view));
    put(history, view.history.slice(-ROUNDS_SHOWN).map((old) => h("span", {}, order.map((seat) => sign(old.picks[seat])))));
  }

  return {
    ownSounds: ["round_won", "round_tied"],
    async update(snapshot, events) {
      const isShown = events.some(({ type }) => type === "shown");
      if (isShown) {
        draw(snapshot, false);
        const bounce = { translate: ["0 0", "0 -16%", "0 0"] };
        await Promise.all(sides.map(({ medal }) => animate(medal, bounce, { duration: 190, iterations: 3, easing: "ease-in-out" })));
      }
      draw(snapshot, true);
      if (!isShown) return;
      stage.sound(snapshot.view.history.at(-1)?.winner === null ? "round_tied" : "round_won");
      await Promise.all(sides.map(({ medal }) => pop(medal.firstElementChild)));
    },
  };
}
