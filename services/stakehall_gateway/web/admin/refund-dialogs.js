// Calling off, reversing and adjusting: each takes a reason, and ends in a receipt from the ledger.

import { h } from "../kit/dom.js";
import { figureRow, gain } from "../screens/records.js";
import { newId, path, Refusal } from "../shell/api.js";
import { button } from "../shell/controls.js";
import { openDialog } from "../shell/dialogs.js";
import { formatNumber, shownName, t } from "../shell/texts.js";
import { asAdmin } from "./access.js";
import { ask, playerField, reasonField, textField } from "./forms.js";

/** @type {Record<string, string>} */
const HALL_ACCOUNTS = { "hall:house": "admin.refunds.house", "hall:fees": "admin.refunds.fees" };
const VERBS = { call_off: "call-off", reverse: "reverse" };
/** Any other refusal may follow a try that went through. */
const NOTHING_MOVED = ["insufficient_funds", "not_found", "invalid"];

/** @typedef {{postings: [string, number][], covered?: [string, number][] | null}} Entry */

/** By player and amount, each adjustment that may have been made though no answer came. Asking for the same
 * again, even from a new dialog, sends that one, and so moves nothing more. @type {Map<string, Json>} */
const unanswered = new Map();

/** @param {keyof typeof VERBS} action @param {string} match @param {string} about Which match it is, in words. */
export function askRefund(action, match, about) {
  const lead = [h("p", {}, h("b", {}, about)), h("p", {}, t(`admin.refunds.${action}.note`))];
  return askWithReason(action, lead, (reason) => asAdmin("POST", path`/v1/admin/matches/${match}/${VERBS[action]}`, { body: { reason } }));
}

/** @param {string} flag Its id. @param {string} about Which flag it is, in words. */
export function askFlagReversal(flag, about) {
  const lead = [h("p", {}, h("b", {}, about)), h("p", {}, t("admin.refunds.reverse_flag.note"))];
  return askWithReason("reverse_flag", lead, (reason) => asAdmin("POST", path`/v1/admin/flags/${flag}/reverse`, { body: { reason } }));
}

export function askAdjustment() {
  const player = playerField();
  const chips = textField(t("admin.refunds.chips"), { type: "number", required: true }, t("admin.refunds.chips_hint"));
  return askWithReason("adjust", [player.element, chips.element], (reason) => adjust(player.value(), chips.input.valueAsNumber, reason));
}

/** @param {string} player @param {number} chips @param {string} reason */
async function adjust(player, chips, reason) {
  const asked = JSON.stringify([player.toLowerCase(), chips]);
  const body = unanswered.get(asked) ?? { id: newId(), chips, reason };
  unanswered.delete(asked);
  try {
    return await asAdmin("POST", path`/v1/admin/accounts/${player}/adjustments`, { body });
  } catch (error) {
    if (!(error instanceof Refusal && NOTHING_MOVED.includes(error.code))) unanswered.set(asked, body);
    throw error;
  }
}

/** @param {string} action @param {Child} fields @param {(reason: string) => Promise<Entry>} send */
function askWithReason(action, fields, send) {
  const reason = reasonField();
  const words = { title: t(`admin.refunds.${action}.title`), verb: t(`admin.refunds.${action}.verb`) };
  return ask(words, [fields, reason.element], async () => showReceipt(t(`admin.refunds.${action}.done`), await send(reason.value())));
}

/** @param {string} title @param {Entry} entry */
function showReceipt(title, { postings, covered }) {
  // A hold is named `match/player`, and is only where the player's own chips come back from.
  const moved = postings.filter(([account]) => !account.includes("/"));
  const rows = moved.map(([account, chips]) => figureRow([Object.hasOwn(HALL_ACCOUNTS, account) ? t(HALL_ACCOUNTS[account]) : shownName(account), gain(chips)]));
  const head = h("thead", {}, h("tr", {}, ["account", "chips"].map((column) => h("th", { scope: "col" }, t(`admin.refunds.${column}`)))));
  const dialog = openDialog(
    title,
    rows.length ? h("table", { class: "figures" }, head, h("tbody", {}, rows)) : h("p", {}, t("admin.refunds.nothing_moved")),
    covered?.map(([player, chips]) => h("p", {}, t("admin.refunds.covered", { player: shownName(player), chips: formatNumber(chips) }))),
    h("div", { class: "row end" }, button(t("admin.done"), () => dialog.close(), { class: "button primary" })),
  );
}
