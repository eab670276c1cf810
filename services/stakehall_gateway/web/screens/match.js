// A live match, for a player or a spectator.

import { recordButton } from "../fairness/button.js";
import { noteCommitment } from "../fairness/noted.js";
import { standingLine } from "../fairness/standing.js";
import { h, put } from "../kit/dom.js";
import { icon } from "../kit/icons.js";
import { historyOf } from "../match/log.js";
import { offerControls } from "../match/offers.js";
import { isOut, outCard } from "../match/out-card.js";
import { rematchButton } from "../match/rematch.js";
import { headline, verdictOf } from "../match/result.js";
import { openLayout } from "../match/layout.js";
import { path, post } from "../shell/api.js";
import { button, linkBox } from "../shell/controls.js";
import { confirmed, openDialog } from "../shell/dialogs.js";
import { addressToShare, takeKey, withKey } from "../shell/link-key.js";
import { fillPlace } from "../shell/places.js";
import { socket } from "../shell/socket.js";
import { playSound } from "../shell/sound.js";
import { State } from "../shell/state.js";
import { t } from "../shell/texts.js";
import { attention } from "../shell/title.js";
import { announce, showRefusal, toast } from "../shell/toasts.js";
import { membersOnly } from "../shell/visibility.js";
import { refreshWallet } from "../shell/wallet.js";
import { backLink, wayBack } from "../tournaments/way-back.js";

/** @param {HTMLElement} root @param {Visit} visit */
export async function show(root, { params: { match }, query, signal }) {
  await takeKey(match, query, signal);
  const latest = new State(/** @type {Snapshot | null} */ (null));
  const resign = button([icon("flag"), t("match.resign")], offerToResign, { hidden: true });
  const share = button([icon("link"), t("match.share")], async () => {
    const address = await addressToShare(path`#/matches/${match}`, match);
    const notes = [membersOnly.value ? "share_note_members" : "share_note", ...(layout.terms.private ? ["share_private"] : [])];
    const link = h("div", {}, linkBox(address));
    const renew = async () => {
      const { key } = await post(path`/v1/matches/${match}/link`);
      link.replaceChildren(linkBox(path`#/matches/${match}?key=${key}`));
      toast(t("match.link_renewed"));
    };
    const mayRenew = layout.terms.private && !layout.terms.tournament && typeof latest.value?.seat === "number";
    openDialog(t("match.share"), notes.map((note) => h("p", {}, t(`match.${note}`))), link, mayRenew && button(t("match.renew_link"), renew));
  });
  const record = recordButton(match);
  record.hidden = true;
  /** @type {number | null} */
  let calledTurn = null;
  let sawItPlayed = false;
  /** Aborted once the player has nothing left to resign. */
  const stillIn = new AbortController();

  const layout = await openLayout(match, {
    signal,
    resultButtons(snapshot) {
      const replay = h("a", { class: "button", href: withKey(path`#/matches/${match}/replay`, match) }, t("match.replay"));
      if (tournament) return h("div", { class: "row" }, wayBack(match, tournament, sawItPlayed && snapshot.seat !== null, signal), replay);
      const again = h("a", { class: "button", href: path`#/games/${snapshot.game}` }, t("match.new_game"));
      const rematch = snapshot.seat !== null && rematchButton(snapshot, signal);
      return fillPlace("matchResult", h("div", { class: "row" }, rematch, replay, again), { game: layout.game, snapshot, signal });
    },
    onBegun: (snapshot, events) => offers.show(snapshot, events),
    onSettled(snapshot, events) {
      const isMine = snapshot.legal.length > 0;
      const isNewTurn = isMine && snapshot.turn !== calledTurn;
      if (isMine) calledTurn = snapshot.turn;
      resign.hidden = snapshot.seat === null || stillIn.signal.aborted;
      out.show(snapshot);
      record.hidden = snapshot.result === null;
      attention.set(isMine ? t("match.your_move") : "");
      const happened = events.length ? layout.log.wordsOf(snapshot) : [];
      announce([...happened, isNewTurn || !isMine ? headline(snapshot, layout.stage) : ""].join(" "));
      if (isNewTurn && !document.hasFocus()) playSound("chime", 0.6);
      if (isNewTurn) revealBoard(layout.element);
      if (isOut(snapshot) && events.some(({ type, seat }) => type === "resigned" && seat === snapshot.seat)) scrollTo(0, 0);
      if (!snapshot.result || !events.length) return;
      playSound({ won: "win", lost: "lose" }[String(verdictOf(snapshot))] ?? "chime", 0.7);
      // On a phone, Resign and the chat are a screen below the result.
      const top = layout.element.querySelector(".result")?.getBoundingClientRect().top ?? 0;
      if (top < 0 && !document.activeElement?.matches("input")) scrollTo(0, 0);
    },
  });

  const standing = standingLine(layout.game);
  const { tournament } = layout.terms;
  const out = outCard(tournament ? backLink(tournament) : h("a", { class: "button primary", href: path`#/games/${layout.game.id}` }, t("match.new_game")));
  const offers = offerControls(layout.stage, layout.command);

  async function offerToResign() {
    if (await confirmed(t("match.resign_title"), t(tournament ? "tournament.resign_note" : "match.resign_note"), t("match.resign"), stillIn.signal)) await layout.command("resign");
  }

  /** @param {Snapshot} snapshot */
  function onState(snapshot) {
    const before = latest.value;
    if (before && snapshot.version <= before.version) return;
    const isNext = snapshot.version - 1 === before?.version;
    latest.set(snapshot);
    sawItPlayed ||= !snapshot.result;
    noteCommitment(snapshot);
    standing.show(snapshot);
    layout.log.learn([snapshot]);
    out.learn([snapshot]);
    if (snapshot.result || isOut(snapshot)) stillIn.abort();
    if (!isNext) catchUp(before?.version ?? 0).catch(showRefusal);
    if (!before) fillPlace("matchSide", layout.side, { game: layout.game, snapshot: latest, signal });
    if (snapshot.stake && (snapshot.seat !== before?.seat || snapshot.result)) refreshWallet();
    layout.show(snapshot, isNext ? snapshot.events : []);
  }

  /** @param {number} after */
  async function catchUp(after) {
    const steps = await historyOf(match, after, signal);
    layout.log.learn(steps);
    out.learn(steps);
    if (latest.value) out.show(latest.value);
    layout.log.showUpTo(latest.value?.version ?? 0);
  }

  layout.call.prepend(out.element);
  layout.lastMove.before(offers.words);
  layout.call.append(offers.buttons);
  put(layout.tools, resign, share, record, standing.element);
  put(root, layout.element);
  signal.addEventListener("abort", () => attention.set(""));
  socket.watch(match, { onState, onRefused: showRefusal }, signal);
}

/** A very large hand can outgrow a small screen. Then the top bar is scrolled away, unless the player has scrolled on.
 * @param {HTMLElement} element */
function revealBoard(element) {
  const top = element.getBoundingClientRect().top - (document.querySelector(".calls")?.clientHeight ?? 0);
  const needed = [...element.querySelectorAll('.board :is(.actions, .clock, button[aria-disabled="false"])')];
  const hidden = Math.max(...needed.map((one) => one.getBoundingClientRect().bottom)) - innerHeight;
  if (top > 0 && hidden > 1) scrollBy(0, Math.min(top, hidden + 4));
}
