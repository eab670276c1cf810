// A table that waits for its players. It becomes the match as soon as that starts.

import { pledges } from "../fairness/pledges.js";
import { avatar } from "../kit/avatar.js";
import { chipCount } from "../kit/chips.js";
import { h, loadStyle, put, range } from "../kit/dom.js";
import { awaitsMe, includesMe } from "../lobby/engagements.js";
import { steadyRows } from "../lobby/lists.js";
import { watchLobby } from "../lobby/overview.js";
import { awaitedAt, awaitsNobody, hostOf, mayStart, takesAnyone } from "../lobby/waiting.js";
import { get, path, post } from "../shell/api.js";
import { button, linkBox } from "../shell/controls.js";
import { getGame, picture } from "../shell/games.js";
import { loggedIn, readyToPlay } from "../shell/login.js";
import { go, render } from "../shell/router.js";
import { session } from "../shell/session.js";
import { socket } from "../shell/socket.js";
import { playSound } from "../shell/sound.js";
import { isBot, shownName, t } from "../shell/texts.js";
import { countdown } from "../shell/times.js";
import { screenTitle } from "../shell/title.js";
import { announce, showRefusal, toast } from "../shell/toasts.js";
import { isOverDays } from "../terms/options.js";
import { termsLine } from "../terms/words.js";
import { botLevelField } from "./bot-level.js";

/** @param {HTMLElement} root @param {Visit} visit */
export async function show(root, { params, signal }) {
  const address = path`/v1/tables/${params.table}`;
  /** @type {LobbyTable} */
  let table = await get(address, undefined, signal);
  const [game] = await Promise.all([getGame(table.game, signal), loadStyle("/web/screens/hall.css")]);
  const [status, note, seats, buttons] = [h("h2"), h("p", { class: "quiet" }), h("ul", { class: "chairs" }), h("div", { class: "row centre" })];
  const invitation = h("div", { class: "field" }, h("p", {}, t("hall.send_link")), linkBox(path`#/tables/${table.id}`));
  const fillButtons = steadyRows(buttons);
  const level = botLevelField(game);
  const levelRow = h("div", { class: "row centre" }, level.element);

  /** An answer is dropped if a frame has overtaken it. @param {Promise<LobbyTable>} answer */
  async function learn(answer) {
    const before = table;
    const next = await answer;
    if (table === before) take(next);
  }

  /** @param {string} verb */
  async function act(verb) {
    const here = location.hash;
    const pledge = verb === "join" && table.state === "open" ? pledges.draw(table.game) : undefined;
    const body = { join: { revision: table.revision, pledge }, bots: { count: table.players.filter(isBot).length + 1, level: level.value() } }[verb];
    // A visitor who may be one of the invited is not made a guest.
    const mayBeInvited = !session.value && (!takesAnyone(table) || awaitedAt(table).length > 0);
    if (!(await (mayBeInvited ? loggedIn("log_in") : readyToPlay(verb === "join" ? table.stake : 0)))) return;
    try {
      await learn(post(`${address}/${verb}`, body));
    } catch (error) {
      if (!signal.aborted) lookAgain();
      throw error;
    }
    if (["leave", "decline"].includes(verb) && location.hash === here) go(path`#/games/${game.id}`);
  }

  /** @param {LobbyTable} next */
  function take(next) {
    if (signal.aborted || JSON.stringify(next) === JSON.stringify(table)) return;
    if (next.revision !== table.revision) {
      // Even the game may be another. Until the new screen is ready, this one joins on the terms that it shows.
      if (!includesMe(table.players)) toast(t("refusals.terms_changed"), "refusal");
      return void render();
    }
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
    const mayJoinLate = table.state === "playing" && game.config.late_join && free > 0 && !includesMe(table.players) && mayEnter(table);
    if (mayWatch(table) && table.state !== "starting" && !mayJoinLate) return go(path`#/matches/${table.match ?? ""}`, { replace: true });
    const waitsFor = isOpen && table.away.length && (!free || table.starts_at) ? "away" : isReady(table, game) ? "ready" : table.state === "playing" && !mayJoinLate ? "started" : table.state;
    put(status, t(`hall.table_${waitsFor}`, { free, names: table.away }));
    put(note, isOpen ? noteOn(table, game) : table.cause && t(`hall.closed.${table.cause}`));
    put(seats, range(table.seats).map((seat) => chair(table, seat)));
    fillButtons((isOpen || mayJoinLate ? choices(table, game) : ["back"]).map((name) => [name, () => control(name, table, act)]));
    // On a phone, the link would push the host's Start below the fold.
    const above = waitsFor === "ready" ? felt : invitation;
    if (above.nextElementSibling !== buttons) above.after(buttons, levelRow);
    levelRow.hidden = !(level.element && isOpen && choices(table, game).includes("add_bot"));
    invitation.hidden = !isOpen || !includesMe(table.players) || !free || !(takesAnyone(table) || awaitedAt(table).length);
  }

  const lookAgain = () => learn(get(address, undefined, signal)).catch(showRefusal);
  socket.on("table", (frame) => frame.table.id === table.id && take(frame.table), signal);
  // The overview comes whenever frames may have been missed. An onlooker at an unlisted table hears at most of its start.
  socket.on("lobby", lookAgain, signal);
  socket.on("match_started", (live) => live.table === table.id && !table.match && lookAgain(), signal);
  watchLobby(signal);

  const stake = table.stake ? [t("hall.stake"), chipCount(table.stake)] : t("match.free");
  const terms = h("div", {}, h("h1", {}, game.name), h("p", { class: "row" }, stake, table.private && ` · ${t("hall.private")}`), h("p", { class: "quiet" }, termsLine(table)));
  const felt = h("div", { class: "waiting-felt on-dark" }, status, seats, note);
  screenTitle.set(game.name);
  put(root, h("div", { class: "waiting stack" }, h("header", { class: "game-title" }, picture(game.id), terms), felt, invitation, buttons, levelRow));
  draw();
}

/** A visitor may turn out to be one of the invited. @param {LobbyTable} table */
function mayEnter(table) {
  return takesAnyone(table) || !session.value || includesMe([...table.invited, ...table.players]);
}

/** @param {LobbyTable} table */
const mayWatch = (table) => table.match && (!table.private || includesMe(table.players));

/** Whether only the host's word is missing. @param {LobbyTable} table @param {GameDetail} game */
function isReady(table, game) {
  return awaitsNobody(table) && game.seats.counts.includes(table.players.length);
}

/** @param {LobbyTable} table @param {GameDetail} game */
function noteOn(table, game) {
  if (table.away.length) return t("hall.away_explained", { names: table.away });
  if (table.starts_at) return [t("lobby.starts_in"), " ", countdown(table.starts_at)];
  if (isReady(table, game)) return t(includesMe([hostOf(table)]) ? "hall.yours_to_start" : "hall.hosts_to_start", { host: hostOf(table) });
  if (!mayEnter(table)) return t("lobby.invited_only");
  return isOverDays(table) && table.expires_at !== null && [t("terms.waits_offline"), " ", t("lobby.mine.time_left"), " ", countdown(table.expires_at)];
}

/** @param {LobbyTable} table @param {number} seat */
function chair(table, seat) {
  const player = table.players[seat];
  const isAway = table.away.includes(player);
  if (player) return h("li", { "data-away": isAway }, avatar(player), h("b", {}, shownName(player)), isAway && h("small", {}, t("hall.away")));
  const awaited = awaitedAt(table)[seat - table.players.length];
  return h("li", {}, h("span", { class: "avatar vacant" }), awaited ?? t("kit.empty_seat"));
}

/** @param {LobbyTable} table @param {GameDetail} game */
function choices(table, game) {
  const me = session.value?.username;
  const maySit = mayEnter(table) && table.players.length < table.seats;
  const offered = includesMe(table.players)
    ? {
        start: mayStart(table, game.seats.counts),
        add_bot: hostOf(table) === me && game.has_bot && !table.stake,
        [table.host === me ? "close_table" : "leave"]: true,
      }
    : { sit: maySit, decline: awaitsMe(table), watch: mayWatch(table), back: !maySit };
  return Object.entries(offered).flatMap(([name, isOffered]) => (isOffered ? [name] : []));
}

/** @param {string} name @param {LobbyTable} table @param {(verb: string) => unknown} act */
function control(name, table, act) {
  if (name === "back") return h("a", { class: "button", href: "#/" }, t("shell.to_the_hall"));
  if (name === "watch") return h("a", { class: "button large", href: path`#/matches/${table.match ?? ""}` }, t("hall.watch"));
  const verb = { sit: "join", add_bot: "bots", close_table: "leave" }[name] ?? name;
  const look = { sit: "primary large", decline: "large", start: "primary" }[name] ?? "";
  return button(t(name === "decline" ? "lobby.decline" : `hall.${name}`), () => act(verb), { class: `button ${look}` });
}
