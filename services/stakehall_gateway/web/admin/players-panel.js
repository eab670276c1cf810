// The people seated in a room, with their addresses and stacks.

import { chipCount } from "../kit/chips.js";
import { h } from "../kit/dom.js";
import { steadyRows } from "../lobby/lists.js";
import { path } from "../shell/api.js";
import { button, iconButton } from "../shell/controls.js";
import { t } from "../shell/texts.js";
import { toast } from "../shell/toasts.js";
import { asAdmin } from "./access.js";
import { openBanCard } from "./ban-card.js";
import { ask, problemLine, textField } from "./forms.js";
import { polled } from "./polling.js";

/** @typedef {{player: string, address: string | null, stack: number}} Person */

/** @param {string} room @param {{onBan: () => unknown, signal: AbortSignal}} options */
export function playersPanel(room, { onBan, signal }) {
  const list = h("ul", { class: "desk-rows", "data-empty": t("admin.players.none") });
  const [problem, fill] = [problemLine(), steadyRows(list)];
  /** @type {Person[]} */
  let people = [];
  /** The table's own figures, which are newer than the list's. @type {Map<string, number>} */
  let stacks = new Map();
  const refresh = polled(
    () => asAdmin("GET", path`/v1/admin/rooms/${room}/players`, { signal }),
    (/** @type {{players: Person[]}} */ { players }) => {
      people = players;
      draw();
    },
    { problem, signal },
  );

  function draw() {
    fill(people.map(({ player, address, stack }) => [{ player, address }, () => row({ player, address, stack })]));
    people.forEach(({ player, stack }, place) => {
      list.children[place].querySelector(".chip-count")?.replaceWith(chipCount(stacks.get(player) ?? stack));
    });
  }

  /** Keeps the list in step with the table beside it. @param {RoomSnapshot} snapshot */
  function follow({ view, bots }) {
    const before = [...stacks.keys()].join();
    stacks = new Map(view.seats.flatMap((sitter, seat) => (sitter && !bots.includes(seat) ? [[sitter.player, sitter.stack]] : [])));
    if ([...stacks.keys()].join() !== before) refresh();
    draw();
  }

  /** @param {Person} person @returns {HTMLElement} */
  function row({ player, address, stack }) {
    const kick = async () => (await askKick(room, player)) && refresh();
    const ban = async () => (await openBanCard(player, address)) && Promise.all([refresh(), onBan()]);
    return h(
      "li",
      {},
      h("div", {}, h("p", {}, h("b", {}, player), chipCount(stack)), h("small", {}, address ?? t("admin.players.no_address"))),
      button(t("admin.players.kick"), kick, { "aria-label": t("admin.players.kick_whom", { player }) }),
      button(t("admin.bans.ban"), ban, { "aria-label": t("admin.bans.ban_whom", { player }) }),
    );
  }

  const head = h("header", {}, h("h2", { class: "eyebrow" }, t("admin.players.title")), iconButton("refresh", t("admin.refresh"), refresh));
  return { element: h("section", { class: "panel desk-players" }, head, problem, list), refresh, follow };
}

/** @param {string} room @param {string} player */
function askKick(room, player) {
  const message = textField(t("admin.players.message"), { maxlength: 200, autocomplete: "off" }, t("admin.players.message_hint"));
  const words = { title: t("admin.players.kick_whom", { player }), verb: t("admin.players.kick") };
  return ask(words, [h("p", {}, t("admin.players.kick_note", { room })), message.element], async () => {
    await asAdmin("POST", path`/v1/admin/rooms/${room}/kicks`, { body: { player, message: message.value() } });
    toast(t("admin.players.kicked", { player }));
  });
}
