// Puts a game's view on the page, and feeds it snapshots one at a time.

import { h, loadStyle, set } from "../kit/dom.js";
import { path } from "../shell/api.js";
import { socket } from "../shell/socket.js";
import { playSound } from "../shell/sound.js";
import { shownName, textsOf } from "../shell/texts.js";
import { moveSender } from "./moves.js";
import { noticeLine, tellOfTimeOuts } from "./notices.js";
import { isUndealt, shufflingCard } from "./shuffling.js";

/** A view that is this many steps behind skips its motion to catch up. */
const MOST_BEHIND = 3;

/** @typedef {{mount: (root: HTMLElement, stage: Stage) => Board}} ViewModule */

/** @param {string} game @returns {Promise<ViewModule>} */
export async function loadView(game) {
  window.preload(`modules/${game}`);
  const styles = ["/web/kit/kit.css", path`/modules/${game}/view.css`].map(loadStyle);
  return (await Promise.all([import(path`/modules/${game}/view.js`), ...styles]))[0];
}

/**
 * @param {ViewModule} view @param {GameDetail} game
 * @param {object} options
 * @param {Json} options.rules @param {AbortSignal} options.signal @param {boolean} [options.replay]
 * @param {(snapshot: Snapshot, events: GameEvent[]) => void} options.onBegun The view has begun to show a step.
 * @param {(snapshot: Snapshot, events: GameEvent[]) => void} options.onSettled Its motion has ended.
 */
export function mountView(view, game, { rules, signal, replay = false, onBegun, onSettled }) {
  const { look, sounds } = game.config;
  const { t, word } = textsOf(game.texts);
  const vars = Object.fromEntries(Object.entries(look).map(([key, value]) => [`look-${key.replaceAll("_", "-")}`, value]));
  const element = h("div", { class: "board", "data-game": game.id, vars });
  /** @type {[Snapshot, GameEvent[]][]} */
  const waiting = [];
  /** @type {Snapshot} */
  let shown;
  let isDrawing = false;
  /** @type {number | null | undefined} */
  let premovedIn;
  const notices = noticeLine(signal);
  const moves = moveSender(element, notices, signal);

  /** @type {Stage} */
  const stage = {
    rules,
    look,
    replay,
    signal,
    word,
    t: (key, values) => t(key, values, shown?.players),
    name: (seat) => shownName(shown.players[seat] ?? `#${seat + 1}`),
    now: () => socket.now(),
    sound: (name) => sounds[name] && playSound(sounds[name].name, sounds[name].volume, sounds[name].pitch),
    send: async (move) => !replay && moves.play(shown, move, board.isInstant ?? false),
    say: notices.say,
  };
  const board = view.mount(element, stage);
  const shuffling = shufflingCard(stage, (move) => moves.command(shown.match, move));
  element.append(notices.element);

  /** A premove does not wait for any motion, which would cost its player time. @param {Snapshot} snapshot */
  function playPremove(snapshot) {
    const move = !replay && !isUndealt(snapshot) && snapshot.turn !== premovedIn && board.premove?.(snapshot);
    if (!move) return;
    premovedIn = snapshot.turn;
    moves.playAhead(snapshot, move);
  }

  /** @param {Snapshot} snapshot @param {GameEvent[]} events */
  async function draw(snapshot, events) {
    const wasUndealt = shown && isUndealt(shown);
    shown = snapshot;
    playPremove(snapshot); // one may have been chosen while this step waited
    const moving = waiting.length < MOST_BEHIND ? events : [];
    for (const type of new Set(moving.map((event) => event.type))) if (!board.ownSounds?.includes(type)) stage.sound(type);
    tellOfTimeOuts(notices, stage, snapshot, events);
    if (isUndealt(snapshot)) element.append(shuffling.show(snapshot));
    else shuffling.element.remove();
    set(element, { "data-undealt": isUndealt(snapshot) });
    // The first deal is drawn as a jump, since the board has nothing to move from.
    const motion = isUndealt(snapshot) ? undefined : board.update(snapshot, wasUndealt ? [] : moving);
    set(element, { "data-match": snapshot.match, "data-version": snapshot.version });
    onBegun(snapshot, events);
    await motion;
  }

  async function drain() {
    isDrawing = true;
    for (let step; !signal.aborted && (step = waiting.shift()); ) {
      await draw(...step).catch(reportError);
      if (!signal.aborted) onSettled(...step);
    }
    isDrawing = false;
  }

  return {
    element,
    stage,
    board,
    /** The line that `stage.say` writes on. It lies over the top of the board, unless the screen moves it elsewhere. */
    notice: notices.element,
    /** Sends what belongs to no turn, such as `resign` or `sit`. Throws a Refusal. @param {string} command */
    command: (command) => moves.command(shown.match, command),
    /** @param {Snapshot} snapshot @param {GameEvent[]} events None for a jump, which drops any steps that wait. */
    show(snapshot, events) {
      playPremove(snapshot);
      if (replay && !events.length) waiting.length = 0;
      waiting.push([replay ? { ...snapshot, legal: [] } : snapshot, events]);
      if (!isDrawing) drain();
    },
  };
}
