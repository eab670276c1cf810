// A cash room, for a player or a spectator.

import { h, put } from "../kit/dom.js";
import { followRoom, hasPlace, roomSeats } from "../lobby/own-rooms.js";
import { historyOf } from "../match/log.js";
import { get, path } from "../shell/api.js";
import { chatBox } from "../shell/chat.js";
import { linkBox } from "../shell/controls.js";
import { openDialog } from "../shell/dialogs.js";
import { paragraphs } from "../shell/games.js";
import { loggedIn } from "../shell/login.js";
import { session } from "../shell/session.js";
import { socket } from "../shell/socket.js";
import { playSound } from "../shell/sound.js";
import { t } from "../shell/texts.js";
import { attention, screenTitle } from "../shell/title.js";
import { announce, showRefusal } from "../shell/toasts.js";
import { refreshWallet } from "../shell/wallet.js";
import { checkHand, named, noteSeal, openBoard } from "./board.js";
import { askBuyIn, confirmRemoval } from "./dialogs.js";
import { handList } from "./hands.js";
import { newsOf, whyUnseated } from "./news.js";
import { sidePanel } from "./panel.js";
import { roomTools, tool } from "./tools.js";

const LOG_STEPS = 200;
const MISSED_STEPS_TOLD = 10;
/** A stack reaches the wallet a moment after its seat is freed. */
const RELEASE_MS = 1500;
const MOVE_CHIPS = ["sat", "rebought", "left", "hand_ended", "seat_claimed", "claim_dropped"];

/** @param {HTMLElement} root @param {Visit} visit */
export async function show(root, { params, signal }) {
  /** @type {string[]} */
  const rooms = (await get("/v1/rooms", undefined, signal)).rooms.map((/** @type {Json} */ { name }) => name);
  /** @type {RoomSnapshot} */
  let latest = await get(path`/v1/rooms/${params.room ?? rooms[0] ?? "-"}`, undefined, signal);
  const { match, room } = latest;
  const send = (/** @type {string} */ command) => board.command(command);
  const me = () => session.value?.username;
  let unseated = "";
  /** @type {number | null} */
  let calledTurn = null;

  /** @type {PokerHooks} */
  const hooks = {
    onSit: (seat) => asPlayer(() => send(seat === undefined ? "sit" : `sit ${seat}`)),
    onBuyIn: () =>
      asPlayer(async () => {
        const { available } = await get("/v1/wallet");
        // With less than a big blind there is nothing to choose.
        if (available < latest.view.terms.least_buy_in) return send("sit");
        return askBuyIn(say, latest.view, available, (chips) => send(`sit ${seatToTake(latest)} ${chips}`));
      }),
    async onRemove(bot) {
      const isStillThere = () => latest.players[bot.seat] === bot.player;
      if ((await confirmRemoval(say, bot, "folds")) && isStillThere()) send(`removebot ${bot.seat}`).catch(showRefusal);
    },
    viewer: me,
    whyUnseated: () => unseated,
    onCheck: (hand) => checkHand(match, hand),
  };
  const board = await openBoard(latest.game, hooks, { signal, onSettled });
  const [say, log] = [board.stage.t, board.log];
  const [tools, hands] = [roomTools(say, () => latest, send), handList(say, room, signal)];
  const chat = chatBox(match, { signal, onLine });
  const panel = sidePanel(say("ui.tabs.title"), [
    { id: "chat", label: say("ui.tabs.chat"), content: chat.element },
    { id: "info", label: say("ui.tabs.info"), content: [log.element, aboutRoom(board.game, room, say)] },
    { id: "hands", label: say("ui.tabs.hands"), content: hands.elements, onOpen: hands.refresh },
  ]);

  /** @param {{player: string}} line */
  function onLine({ player }) {
    if (player === me()) return;
    playSound("pop", 0.3);
    panel.flag("chat");
  }

  /** @param {Snapshot} snapshot @param {GameEvent[]} events */
  function onSettled(snapshot, events) {
    const isMine = snapshot.legal.length > 0;
    const isNewTurn = isMine && snapshot.turn !== calledTurn;
    if (isMine) calledTurn = snapshot.turn;
    attention.set(isMine ? t("match.your_move") : "");
    tell([{ ...snapshot, events }]);
    log.forgetBefore(snapshot.version - LOG_STEPS);
    log.showUpTo(snapshot.version);
    if (events.length || isNewTurn) announce([...log.wordsOf(named({ ...snapshot, events })), isNewTurn ? t("match.your_move") : ""].join(" "));
    if (isNewTurn) playSound("chime", document.hasFocus() ? 0.25 : 0.6);
    if (events.some(({ type }) => type === "hand_ended") && panel.isShowing("hands")) hands.refresh();
  }

  /** A pre-action is private, so it comes with the version unchanged. @param {Snapshot} snapshot */
  function onState(snapshot) {
    const [before, step] = [latest, snapshot.version - latest.version];
    if (step < 0 || (!step && snapshot.view.pre === before.view.pre)) return;
    latest = /** @type {RoomSnapshot} */ (snapshot);
    if (step) log.learn([named(snapshot)]);
    if (step > 1) catchUp(before.version);
    const hasSeat = hasPlace(before) || hasPlace(latest);
    if (hasSeat && (step > 1 || snapshot.events.some(({ type }) => MOVE_CHIPS.includes(type)))) refreshWallet();
    if (hasSeat && !hasPlace(latest)) setTimeout(refreshWallet, RELEASE_MS);
    if (step === 1) noteSeatChanges([snapshot]);
    draw(step === 1 ? snapshot.events : []);
  }

  /** @param {Snapshot[]} steps */
  function noteSeatChanges(steps) {
    unseated = hasPlace(latest) ? "" : whyUnseated(say, steps, { me: me(), now: socket.now(), before: unseated });
  }

  /** @param {Snapshot[]} steps */
  function tell(steps) {
    const news = newsOf(say, steps, me());
    if (news) board.stage.say(news);
  }

  /** @param {GameEvent[]} events */
  function draw(events) {
    noteSeal(latest);
    if (hasPlace(latest)) followRoom(match);
    tools.update();
    chat.allow(latest.seat !== null);
    board.show(latest, events);
  }

  /** @param {number} after */
  function catchUp(after) {
    historyOf(match, after, signal).then((steps) => {
      log.learn(steps.map(named));
      log.showUpTo(latest.version);
      const before = unseated;
      noteSeatChanges(steps);
      if (unseated !== before) draw([]);
      if (after) tell(steps.slice(-MISSED_STEPS_TOLD));
    }, showRefusal);
  }

  // The tile, and a name that is no room's, both open the default room. No event tells the bar of calls of this address.
  history.replaceState(null, "", `#${room}`);
  roomSeats.set([...roomSeats.value]);
  screenTitle.set(room);
  const header = h("header", { class: "cash-head" }, panel.opener, h("h1", {}, room), roomChooser(rooms, room, say), tools.element);
  put(root, h("div", { class: "cash" }, header, board.element, panel.element));
  draw([]);
  catchUp(0);
  signal.addEventListener("abort", () => attention.set(""));
  socket.watch(match, { onState, onRefused: showRefusal }, signal);
}

/** The lowest free seat, or else a bot's that nobody is waiting for. @param {RoomSnapshot} snapshot */
function seatToTake({ view: { seats }, bots }) {
  return seats.includes(null) ? seats.indexOf(null) : (bots.find((bot) => !seats[bot]?.claimed_by) ?? 0);
}

/** A visitor or a guest is asked to register first. @param {() => Promise<unknown>} work */
async function asPlayer(work) {
  if (await loggedIn()) await work().catch(showRefusal);
}

/** @param {string[]} rooms @param {string} room @param {Stage["t"]} say */
function roomChooser(rooms, room, say) {
  const link = (/** @type {string} */ name) => h("a", { class: `button ${name === room ? "primary" : ""}`, href: `#${name}` }, name);
  return rooms.length > 1 && tool("people", say("ui.rooms"), () => void openDialog(say("ui.rooms"), h("div", { class: "row" }, rooms.map(link))));
}

/** @param {GameDetail} game @param {string} room @param {Stage["t"]} say */
function aboutRoom({ name, guide }, room, say) {
  const half = (/** @type {string} */ title, /** @type {string} */ text) => [h("h3", { class: "eyebrow" }, title), paragraphs(text)];
  const rules = () => void openDialog(name, half(t("match.how_played"), guide.play), half(t("match.how_won"), guide.win));
  const share = () => void openDialog(t("match.share"), h("p", {}, t("match.share_note")), linkBox(`#${room}`));
  return h("div", { class: "row" }, tool("flag", say("ui.rules"), rules), tool("link", t("match.share"), share));
}
