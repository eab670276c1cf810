// Calling a tournament off, and reversing its prizes.

import { chipCount } from "../kit/chips.js";
import { h, put } from "../kit/dom.js";
import { steadyRows } from "../lobby/lists.js";
import { paged } from "../screens/records.js";
import { path } from "../shell/api.js";
import { button, panel } from "../shell/controls.js";
import { shownName, t } from "../shell/texts.js";
import { formatMoment } from "../shell/times.js";
import { toast } from "../shell/toasts.js";
import { addressOf, outline, stateLine } from "../tournaments/words.js";
import { asAdmin } from "./access.js";
import { ask, problemLine, reasonField } from "./forms.js";
import { polled } from "./polling.js";

const LIVE = [["state", "open"], ["state", "playing"], ["limit", "100"]];
const VERBS = { call_off: "call-off", reverse: "reverse" };

/** @param {HTMLElement} root @param {Visit} visit */
export async function show(root, { signal }) {
  const [live, past] = ["none_live", "none_ended"].map((text) => h("ul", { class: "desk-rows", "data-empty": t(`admin.tournaments.${text}`) }));
  const [problem, fill] = [problemLine(), steadyRows(live)];
  /** @param {{tournaments: TournamentSummary[]}} answer @returns {void} */
  const draw = ({ tournaments }) => fill(tournaments.map((each) => [each, () => row(each, actionButton("call_off", each, refresh))]));
  const refresh = polled(() => asAdmin("GET", "/v1/tournaments", { query: LIVE, signal }), draw, { problem, signal });
  const rowsOf = (/** @type {{tournaments: TournamentSummary[]}} */ { tournaments }) => tournaments.map(endedRow);
  const [more] = await Promise.all([paged(past, "/v1/tournaments", { query: { state: "ended" }, rowsOf, ask: asAdmin, signal }), refresh()]);
  put(root, panel(t("admin.tournaments.live"), problem, live), panel(t("tournament.list.past"), past, more));
}

/** @param {TournamentSummary} tournament @param {Child} control */
function row(tournament, control) {
  const { name, pool, entry, players, organiser, created_at: createdAt, ended_at: endedAt } = tournament;
  const when = h("small", {}, formatMoment(endedAt ?? createdAt), tournament.private && ` · ${t("tournament.private")}`);
  const title = h("p", {}, h("a", { href: addressOf(tournament) }, h("bdi", {}, name)), entry ? chipCount(pool) : h("small", {}, t("hall.free")), when);
  const facts = [outline(tournament), t("tournament.player_count", { count: players.length }), t("tournament.organised_by", { name: shownName(organiser) })];
  return h("li", {}, h("div", {}, title, h("small", {}, stateLine(tournament), facts.map((fact) => ` · ${fact}`))), control);
}

/** @param {TournamentSummary} tournament */
function endedRow(tournament) {
  const mark = h("small", { class: "desk-mark" }, t("admin.refunds.reversed"));
  /** @type {HTMLElement} */
  const reverse = actionButton("reverse", tournament, () => reverse.replaceWith(mark));
  return row(tournament, tournament.reversed === null ? tournament.entry > 0 && reverse : mark);
}

/** @param {keyof typeof VERBS} action @param {TournamentSummary} tournament @param {() => unknown} onDone */
function actionButton(action, { id, name }, onDone) {
  const say = (/** @type {string} */ key) => t(`admin.tournaments.${action}.${key}`);

  async function askAndSend() {
    const reason = reasonField();
    const send = () => asAdmin("POST", path`/v1/admin/tournaments/${id}/${VERBS[action]}`, { body: { reason: reason.value() } });
    if (!(await ask({ title: say("title"), verb: say("verb") }, [h("p", {}, h("b", {}, h("bdi", {}, name))), h("p", {}, say("note")), reason.element], send))) return;
    toast(say("done"));
    await onDone();
  }

  return button([say("verb"), h("span", { class: "unseen" }, `: ${name}`)], askAndSend);
}
