// Where a player sees and saves receipts: all of them in the profile, and one in its match's record.

import { signedText } from "../client/proof/notes.js";
import { h, put } from "../kit/dom.js";
import { button, panel } from "../shell/controls.js";
import { t } from "../shell/texts.js";
import { refusalInWords, toast } from "../shell/toasts.js";
import { fetchReceipt, knownKey } from "./collect.js";
import { keptReceipt, keptReceipts, MOST_KEPT, saveReceipts } from "./kept.js";

export function receiptsPanel() {
  const save = () => (keptReceipts().length ? saveReceipts("stakehall-receipts.txt", keptReceipts()) : toast(t("receipts.none")));
  return panel(
    t("receipts.title"),
    h("p", { class: "quiet" }, t("receipts.note", { most: MOST_KEPT })),
    h("dl", { class: "hashes" }, knownKey.value && [h("dt", {}, t("receipts.key")), h("dd", {}, knownKey.value)]),
    h("div", { class: "row" }, button(t("receipts.save_all"), save)),
  );
}

/** It fills itself in, once the hall's present receipt has been held against the kept one.
 * @param {string} match @param {Json} query In a room, it has `hand`. */
export function receiptSection(match, query) {
  const hand = query.hand ? Number(query.hand) : undefined;
  const section = h("div", { class: "stack receipt" });
  /** @param {string} standing @param {string} words @param {import("./kept.js").KeptReceipt | null} [receipt] */
  const show = (standing, words, receipt) => {
    const save = receipt && button(t("receipts.save"), () => saveReceipts(`${match}${hand ? `-${hand}` : ""}-receipt.txt`, [receipt]));
    put(section, h("p", { "data-receipt": standing, class: standing === "failed" ? "problem" : "quiet" }, words), save && h("div", { class: "row" }, save));
  };
  const kept = keptReceipt(match, hand);
  fetchReceipt({ match, hand }).then(
    (fresh) => {
      if (!fresh) return show("failed", t("receipts.unsound"), kept);
      if (kept && signedText(kept.note, kept.key) !== signedText(fresh.note, fresh.key)) return show("failed", t("receipts.differs"), kept);
      show("sound", t(kept ? "receipts.as_kept" : "receipts.sound"), kept ?? fresh);
    },
    (error) => show("missing", t("receipts.missing", { cause: refusalInWords(error) }), kept),
  );
  return section;
}
