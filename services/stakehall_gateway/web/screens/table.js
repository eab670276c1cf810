// A table that waits for its players. It becomes the match as soon as that starts.

import { avatar } from "../kit/avatar.js";
import { chipCount } from "../kit/chips.js";
import { h, loadStyle, put, range } from "../kit/dom.js";
import { get, path, post } from "../shell/api.js";
import { button, linkBox } from "../shell/controls.js";
import { getGame, picture } from "../shell/games.js";
import { loggedIn } from "../shell/login.js";
import { go } from "../shell/router.js";
import { session } from "../shell/session.js";
import { playSound } from "../shell/sound.js";
import { isBot, shownName, t, textsOf } from "../shell/texts.js";
import { screenTitle } from "../shell/title.js";
import { announce, showRefusal } from "../shell/toasts.js";

const LOOK_EVERY_MS = 1000;

/** @param {HTMLElement} root @param {Visit} visit */
export async function show(root, { params, signal }) {
  const address = path`/v1/tables/${params.table}`;
  /** @type {LobbyTable} */
  let table = await get(address, undefined, signal);
  const [game] = await Promise.all([getGame(table.game, signal), loadStyle("/web/screens/hall.css")]);
  const [status, seats, buttons] = [h("h2"), h("ul", { class: "chairs" }), h("div", { class: "row centre" })];
  const invitation = h("div", { class: "field" }, h("p", {}, t("hall.send_link")), linkBox(path`#/tables/${table.id}`));

  /** @param {string} verb @param {Json} [body] */
  async function act(verb, body) {
    if (!(await loggedIn())) return;
    const changed = await post(`${address}/${verb}`, body);
    if (verb === "leave") go(path`#/games/${game.id}`);
    else take(changed);
  }

  /** @param {LobbyTable} next */
  function take(next) {
    if (signal.aborted || JSON.stringify(next) === JSON.stringify(table)) return;
    if (next.players.length > table.players.length) {
      playSound("chime", 0.7);
      announce(t("hall.sat_down", { name: shownName(next.players[next.players.length - 1]) }));
    }
    table = next;
    draw();
  }

  function draw() {
    const isOpen = table.state === "open";
    const free = table.seats - table.players.length;
    const mayJoinLate = table.state === "playing" && game.config.late_join && free > 0 && !isSeated(table);
    if (table.match && table.state !== "starting" && !mayJoinLate) return go(path`#/matches/${table.match}`, { replace: true });
    put(status, t(`hall.table_${table.state}`, { free }));
    put(seats, range(table.seats).map((seat) => chair(table, seat)));
    put(buttons, isOpen || mayJoinLate ? choices(table, game, act) : h("a", { class: "button", href: "#/" }, t("shell.to_the_hall")));
    invitation.hidden = !isOpen || !isSeated(table);
  }

  async function keepLooking() {
    while (!signal.aborted && table.state !== "closed") {
      await new Promise((done) => setTimeout(done, LOOK_EVERY_MS));
      if (!signal.aborted) await get(address, undefined, signal).then(take, showRefusal);
    }
  }

  const variations = Object.values(table.options).flat().filter(Boolean).map((item) => textsOf(game.texts).word(String(item)));
  const stake = table.stake ? [t("hall.stake"), chipCount(table.stake)] : t("match.free");
  const terms = h("div", {}, h("h1", {}, game.name), h("p", { class: "row" }, stake), h("p", { class: "quiet" }, variations.join(", ")));
  const felt = h("div", { class: "waiting-felt on-dark" }, status, seats);
  screenTitle.set(game.name);
  put(root, h("div", { class: "waiting stack" }, h("header", { class: "game-title" }, picture(game.id), terms), felt, invitation, buttons));
  draw();
  keepLooking();
}

/** @param {LobbyTable} table */
function isSeated(table) {
  return table.players.includes(session.value?.username ?? "");
}

/** @param {LobbyTable} table @param {number} seat */
function chair({ players, invited }, seat) {
  const player = players[seat];
  if (player) return h("li", {}, avatar(player), h("b", {}, shownName(player)));
  const awaited = invited.filter((name) => !players.includes(name))[seat - players.length];
  return h("li", {}, h("span", { class: "avatar vacant" }), awaited ?? t("kit.empty_seat"));
}

/** @param {LobbyTable} table @param {GameDetail} game @param {(verb: string, body?: Json) => unknown} act */
function choices(table, game, act) {
  const watch = table.match && h("a", { class: "button large", href: path`#/matches/${table.match}` }, t("hall.watch"));
  if (!isSeated(table)) return [button(t("hall.sit"), () => act("join"), { class: "button primary large" }), watch];
  const isHost = table.host === session.value?.username;
  const count = table.players.filter(isBot).length + 1;
  return [
    isHost && game.seats.counts.includes(table.players.length) && button(t("hall.start"), () => act("start"), { class: "button primary" }),
    isHost && game.has_bot && !table.stake && button(t("hall.add_bot"), () => act("bots", { count })),
    button(t(isHost ? "hall.close_table" : "hall.leave"), () => act("leave")),
  ];
}
