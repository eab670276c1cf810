// A room's real table with every hole card, beside its players and the latest bans.

import { h, put } from "../kit/dom.js";
import { mountObserver } from "../room/observer.js";
import { get, path } from "../shell/api.js";
import { go } from "../shell/router.js";
import { t } from "../shell/texts.js";
import { asAdmin } from "./access.js";
import { banList } from "./ban-list.js";
import { playersPanel } from "./players-panel.js";

const LATEST_BANS = 10;

/** @param {HTMLElement} root @param {Visit} visit */
export async function show(root, { query, signal }) {
  const [table, side] = [h("div", { class: "desk-table" }), h("div", { class: "stack" })];
  const bans = banList({ most: LATEST_BANS, signal });
  // Drawn first, since an admin who has banned their own address is refused the rest.
  put(root, table, put(side, bans.element));
  await bans.refresh();

  /** @type {{rooms: {name: string}[]}} */
  const { rooms } = await get("/v1/rooms", undefined, signal);
  const room = query.get("room") ?? rooms[0]?.name;
  if (!room) return void put(table, h("p", { class: "quiet" }, t("admin.room.none")));
  const options = rooms.map(({ name }) => h("option", { selected: name === room }, name));
  const picker = h("select", { "aria-label": t("admin.room.title") }, options);
  picker.addEventListener("change", () => go(path`#/admin/room?room=${picker.value}`));
  const observer = h("div", { class: "place" });
  put(table, picker, observer, h("small", {}, t("admin.room.note")));

  const players = playersPanel(room, { onBan: bans.refresh, signal });
  side.prepend(players.element);
  /** @param {string} method @param {string} address @param {Json} [body] */
  const request = (method, address, body) => asAdmin(method, address, { body, signal });
  await Promise.all([mountObserver(observer, { room, request, signal, onShown: players.follow }), players.refresh()]);
}
