// A match's, a room's or a tournament's chat: its lines, and a field with an emoji picker for those who are seated.

import { openBlockDialog } from "../account/blocks.js";
import { h, loadStyle } from "../kit/dom.js";
import { path, postOnce } from "./api.js";
import { button } from "./controls.js";
import { keyFor } from "./link-key.js";
import { session } from "./session.js";
import { socket } from "./socket.js";
import { shownName, t } from "./texts.js";
import { showRefusal } from "./toasts.js";

const EMOJI = [..."😀😂😉😎🤔😮😅😭😡😴🥳🤯👍👎👏🙏💪🤝👋👀🔥🎉🍀🏆💰🎲🃏🤞💔☕"];
const MOST_LINES = 100;
const RETRY_MS = 1000;

/** @typedef {{id: number, player: string, text: string, at: number}} ChatLine */

/**
 * It starts as a spectator's: call `allow` with whether the reader has a seat. It fills the height that it is given.
 * @param {string} match
 * @param {{signal: AbortSignal, onLine?: (line: ChatLine) => unknown, address?: string, closedNote?: string}} options
 * `onLine` hears each new line. Lines are posted to `address`, and `closedNote` says who may write.
 */
export function chatBox(match, { signal, onLine, address = path`/v1/matches/${match}/chat`, closedNote = t("chat.seated_only") }) {
  loadStyle("/web/styles/chat.css");
  const list = h("ol");
  // Laid out from its foot, so it stays at the newest line unless the reader scrolls.
  const lines = h("div", { class: "chat-lines", role: "log", tabindex: 0, "aria-label": t("chat.title") }, list);
  const note = h("small", {}, closedNote);
  const form = writingForm(address);
  let lastId = 0;

  /** @param {{chat: string, recent: boolean, lines: ChatLine[]}} frame */
  function hear(frame) {
    if (frame.chat !== match) return;
    // A player may have been muted, unmuted, renamed or erased since these were shown.
    if (frame.recent && [...list.children].some((item, place) => item.getAttribute("data-line") !== keyOf(frame.lines[place]))) {
      list.replaceChildren();
      lastId = 0;
    }
    for (const line of frame.lines.filter(({ id }) => id > lastId)) {
      lastId = line.id;
      const isMine = line.player === session.value?.username;
      const name = h("b", {}, shownName(line.player));
      const speaker = isMine || !session.value ? name : button(name, () => openBlockDialog(line.player, listen), { class: "speaker" });
      list.append(h("li", { "data-mine": isMine, "data-line": keyOf(line) }, speaker, " ", h("bdi", {}, line.text)));
      if (isMine) lines.scrollTop = 0;
      if (!frame.recent) onLine?.(line);
    }
    while (list.children.length > MOST_LINES) list.firstElementChild?.remove();
  }

  const listen = () => signal.aborted || socket.send({ type: "listen", chat: match, ...keyFor(match) });
  socket.on("chat", hear, signal);
  socket.on("welcome", listen, signal);
  socket.on("refused", ({ chat, code }) => chat === match && code === "unavailable" && setTimeout(listen, RETRY_MS), signal);
  signal.addEventListener("abort", () => socket.send({ type: "unlisten", chat: match }));
  listen();

  return {
    element: h("div", { class: "chat" }, lines, form, note),
    /** @param {boolean} isSeated */
    allow(isSeated) {
      [form.hidden, note.hidden] = [!isSeated, isSeated];
    },
  };
}

/** @param {ChatLine} [line] */
const keyOf = (line) => `${line?.id} ${line?.player}`;

/** @param {string} address */
function writingForm(address) {
  const input = h("input", { "aria-label": t("chat.message"), placeholder: t("chat.message"), autocomplete: "off", enterkeyhint: "send" });
  const { opener, picker } = emojiPicker(input);

  /** @param {Event} event */
  async function say(event) {
    event.preventDefault();
    const text = input.value.trim();
    if (!text) return;
    input.value = "";
    try {
      await postOnce(address, { text });
    } catch (error) {
      input.value = [text, input.value].filter(Boolean).join(" ");
      showRefusal(error);
    }
  }

  const send = h("button", { class: "button" }, t("chat.send"));
  return h("form", { hidden: true, onsubmit: say }, h("div", { class: "chat-entry" }, input, opener, send), picker);
}

/** @param {HTMLInputElement} input */
function emojiPicker(input) {
  const label = t("chat.emoji");
  const opener = button(null, () => open(Boolean(picker.hidden)), { class: "button round", "aria-label": label, "aria-expanded": false });
  const keys = EMOJI.map((emoji, place) => h("button", { type: "button", tabindex: place ? -1 : 0, onclick: () => pick(emoji) }, emoji));
  const picker = h("div", { class: "emoji-picker", role: "toolbar", "aria-label": label, hidden: true, onkeydown: onKey }, keys);

  /** @param {boolean} isOpen */
  function open(isOpen) {
    picker.hidden = !isOpen;
    opener.ariaExpanded = String(isOpen);
    (isOpen ? keys[0] : input).focus();
  }

  /** @param {string} emoji */
  function pick(emoji) {
    input.setRangeText(emoji, input.selectionStart ?? 0, input.selectionEnd ?? 0, "end");
    open(false);
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const across = keys.filter((key) => key.offsetTop === keys[0].offsetTop).length;
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -across, ArrowDown: across }[event.key];
    if (event.key === "Escape") open(false);
    else if (step) keys[keys.findIndex((key) => key === event.target) + step]?.focus();
    else return;
    event.preventDefault();
  }

  return { opener, picker };
}
