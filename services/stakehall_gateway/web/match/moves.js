// Where every move from a board passes: a double tap makes one move, and a move with no answer yet is shown as waiting.

import { pledges } from "../fairness/pledges.js";
import { animate } from "../kit/motion.js";
import { socket } from "../shell/socket.js";
import { t } from "../shell/texts.js";
import { showRefusal } from "../shell/toasts.js";
import { doubleTapGuard } from "./double-tap.js";

/** An answer that comes sooner needs no notice. */
const WAITING_AFTER_MS = 600;

/** @param {HTMLElement} board @param {ReturnType<typeof import("./notices.js").noticeLine>} notices @param {AbortSignal} signal */
export function moveSender(board, notices, signal) {
  const guard = doubleTapGuard(signal);
  /** Oldest first. @type {Map<string, {answer: Promise<Snapshot>, control: HTMLElement | null, name: string}>} */
  const unanswered = new Map();

  /** @param {"waiting" | "still_waiting"} key */
  function showWaiting(key) {
    const [oldest] = unanswered.values();
    oldest?.control?.toggleAttribute("data-waiting", true);
    notices.hold("waiting", oldest ? t(`match.${key}`, { move: oldest.name }) : "");
  }

  /** @param {string} match @param {string} move @param {number | null} turn */
  async function deliver(match, move, turn) {
    const pledge = pledges.beside(match, move);
    const [answer, control] = [socket.move(match, move, { turn, pledge }), guard.pressed()];
    const timer = setTimeout(() => showWaiting("waiting"), socket.online.value ? WAITING_AFTER_MS : 0);
    unanswered.set(move, { answer, control, name: nameOf(move, control) });
    board.ariaBusy = "true";
    try {
      return await answer;
    } finally {
      clearTimeout(timer);
      unanswered.delete(move);
      control?.removeAttribute("data-waiting");
      board.ariaBusy = unanswered.size ? "true" : null;
      showWaiting("waiting");
    }
  }

  return {
    /** Plays a move of the turn on the screen, so a late tap is never played in a turn not yet seen.
     * @param {Snapshot} shown @param {string} move @param {boolean} isInstant */
    async play(shown, move, isInstant) {
      if (!isInstant && guard.isRepeatedKey()) return false;
      if (unanswered.size) {
        showWaiting("still_waiting");
        animate(notices.element, { scale: [1, 1.06, 1] });
        return false;
      }
      if (!isInstant) guard.block();
      try {
        await deliver(shown.match, move, shown.legal.length ? shown.turn : null);
        return true;
      } catch (error) {
        showRefusal(error);
        return false;
      }
    },

    /** Plays a move that was chosen ahead, once those before it are answered. @param {Snapshot} snapshot @param {string} move */
    async playAhead({ match, turn }, move) {
      await Promise.allSettled([...unanswered.values()].map(({ answer }) => answer));
      await deliver(match, move, turn).catch(showRefusal);
    },

    /** Sends what belongs to no turn, such as `resign` or `sit`. Throws a Refusal. @param {string} match @param {string} command */
    command(match, command) {
      guard.block();
      return unanswered.get(command)?.answer ?? deliver(match, command, null);
    },
  };
}

/** A move as its player knows it: by its squares, or by the button pressed. @param {string} move @param {HTMLElement | null} control */
function nameOf(move, control) {
  if (control?.matches("[data-square], [data-line]")) return move;
  const label = control?.matches(".card") ? control.querySelector(".unseen") : control?.matches(".button") ? control : null;
  return label?.textContent?.trim() || t("match.your_last_move");
}
