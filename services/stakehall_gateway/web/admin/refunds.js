// Finding the match to call off or reverse, or the wallet to adjust.

import { chipCount } from "../kit/chips.js";
import { h, put } from "../kit/dom.js";
import { steadyRows } from "../lobby/lists.js";
import { gain, paged } from "../screens/records.js";
import { path } from "../shell/api.js";
import { button, iconButton, panel } from "../shell/controls.js";
import { gameName } from "../shell/games.js";
import { shownName, t } from "../shell/texts.js";
import { formatMoment } from "../shell/times.js";
import { asAdmin } from "./access.js";
import { actionForm, playerField, problemLine, submitButton, textField, VERBATIM } from "./forms.js";
import { polled } from "./polling.js";
import { askAdjustment, askRefund } from "./refund-dialogs.js";

const MOST_LIVE = 50;

/** @typedef {{match: string, game: string, stake: number, players: string[], private: boolean}} Match */

/** @param {HTMLElement} root @param {Visit} visit */
export async function show(root, { signal }) {
  const live = liveMatches(signal);
  const wallet = panel(t("admin.refunds.wallet"), h("p", {}, t("admin.refunds.wallet_note")), h("div", {}, button(t("admin.refunds.adjust.title"), askAdjustment)));
  put(root, h("div", { class: "stack" }, live.element, byLink(live.refresh, signal)), h("div", { class: "stack" }, finishedMatches(signal), wallet));
  await live.refresh();
}

/** @param {Match} match */
const inWords = ({ game, players }) => `${gameName(game)}: ${players.map(shownName).join(", ")}`;

/** @param {Match} match @param {number} at @param {Child} note @param {Child} control */
function row({ match, game, stake, players, private: isPrivate }, at, note, control) {
  const title = h("p", {}, h("a", { href: path`#/matches/${match}` }, gameName(game)), stake ? chipCount(stake) : h("small", {}, t("hall.free")), h("small", {}, formatMoment(at), isPrivate && ` · ${t("hall.private")}`));
  return h("li", {}, h("div", {}, title, h("small", {}, players.map(shownName).join(", "), note)), control);
}

/** @param {AbortSignal} signal */
function liveMatches(signal) {
  const list = h("ul", { class: "desk-rows", "data-empty": t("admin.refunds.none_live") });
  const [count, problem, fill] = [h("small"), problemLine(), steadyRows(list)];
  const refresh = polled(() => asAdmin("GET", "/v1/matches", { query: { limit: MOST_LIVE }, signal }), draw, { problem, signal });

  /** @param {{matches: LiveMatch[], total: number}} found */
  function draw({ matches, total }) {
    put(count, total > matches.length && t("admin.bans.matching", { matching: matches.length, total }));
    fill(matches.map((live) => [live, () => row(live, live.started_at, null, callOff(live))]));
  }

  /** @param {LiveMatch} live @returns {HTMLElement} */
  function callOff(live) {
    return button(t("admin.refunds.call_off.verb"), async () => (await askRefund("call_off", live.match, inWords(live))) && refresh());
  }

  const head = h("header", {}, h("h2", { class: "eyebrow" }, t("admin.refunds.live")), count, iconButton("refresh", t("admin.refresh"), refresh));
  return { element: h("section", { class: "panel" }, head, problem, list), refresh };
}

/** @param {AbortSignal} signal */
function finishedMatches(signal) {
  const [player, found] = [playerField(), h("div", { class: "stack" })];
  const form = actionForm(h("div", { class: "desk-line" }, player.element, submitButton(t("admin.refunds.find"))), null, async () => {
    const list = h("ul", { class: "desk-rows", "data-empty": t("account.no_matches") });
    put(found);
    const more = await paged(list, path`/v1/players/${player.value()}/matches`, { rowsOf: ({ matches }) => matches.map(finishedRow), ask: asAdmin, signal });
    put(found, list, more);
  });
  return panel(t("admin.refunds.finished"), form, found);
}

/** @param {Match & Json} past */
function finishedRow(past) {
  const mark = h("small", { class: "desk-mark" }, t("admin.refunds.reversed"));
  const reverse = button(t("admin.refunds.reverse.verb"), async () => (await askRefund("reverse", past.match, inWords(past))) && reverse.replaceWith(mark));
  const note = [" · ", t(`account.outcomes.${past.outcome}`), past.net !== 0 && [" ", gain(past.net)]];
  return row(past, past.ended_at, note, past.reversed ? mark : past.outcome !== "called_off" && reverse);
}

/** @param {() => unknown} onDone @param {AbortSignal} signal */
function byLink(onDone, signal) {
  const link = textField(t("admin.refunds.link"), { ...VERBATIM, required: true, pattern: ".*\\S.*", maxlength: 300 });
  const form = actionForm(h("div", { class: "desk-line" }, link.element, submitButton(t("admin.refunds.open"))), null, async () => {
    const id = /\/matches\/([^/?#]+)/.exec(link.value())?.[1] ?? link.value();
    const snapshot = await asAdmin("GET", path`/v1/matches/${id}`, { signal });
    const about = inWords({ ...snapshot, players: snapshot.players.filter(Boolean) });
    if (await askRefund(snapshot.result ? "reverse" : "call_off", id, about)) await onDone();
  });
  return panel(t("admin.refunds.any"), form);
}
