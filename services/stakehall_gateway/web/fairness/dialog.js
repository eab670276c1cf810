// A finished match's record: the fair-dealing check, made in this browser, and the files to keep.

import { h, loadStyle } from "../kit/dom.js";
import { receiptSection } from "../receipts/panels.js";
import { get, path } from "../shell/api.js";
import { button } from "../shell/controls.js";
import { openDialog } from "../shell/dialogs.js";
import { keyFor } from "../shell/link-key.js";
import { saveFile } from "../shell/save-file.js";
import { t } from "../shell/texts.js";
import { notedCommitment } from "./noted.js";
import { findingsOf, summaryOf } from "./verdict.js";

const MARKS = { proven: "✓", failed: "✕", unchecked: "–" };
/** Besides JSON, each with its file's suffix. @type {Record<string, [format: string, suffix: string][]>} */
const FORMATS = { chess: [["pgn", "pgn"]], poker: [["phh", "phhs"]], poker_room: [["phh", "phhs"]] };

/** @param {string} match @param {Json} [query] In a room, `{hand}`.
 * @param {string} [noted] The commitment that was seen during play. */
export async function openRecord(match, query = {}, noted = notedCommitment(match)) {
  const address = path`/v1/matches/${match}/download`;
  query = { ...query, ...keyFor(match) };
  const [{ terms, steps }] = await Promise.all([get(address, query), loadStyle("/web/screens/records.css")]);
  const findings = findingsOf(steps, noted);
  // A game that has since been removed may have had chance in it.
  const game = await get(path`/v1/games/${terms.game}`).catch(() => ({ has_chance: true }));
  const summary = summaryOf(findings, game.has_chance);
  const shown = findings.filter(({ standing }) => summary !== "failed" || standing === "failed");
  const hashes = Object.entries({ commitment: steps[0].commitment ?? steps[0].view.hand?.commitment, revealed: steps.at(-1).result?.seed }).filter(([, hash]) => hash);
  const files = [["json", "json"], ...(FORMATS[terms.game] ?? [])].map(([format, suffix]) =>
    button(t("fair.download", { format: format.toUpperCase() }), () => saveFile(`${match}.${suffix}`, address, { ...query, format })),
  );
  openDialog(
    t("fair.title"),
    h("p", { "data-summary": summary }, h("b", {}, t(`fair.summary.${summary}`))),
    h("ul", { class: "findings" }, shown.map(line)),
    h("dl", { class: "hashes" }, hashes.map(([name, hash]) => [h("dt", {}, t(`fair.${name}`)), h("dd", {}, hash)])),
    h("div", { class: "row" }, files),
    receiptSection(match, query),
  );
}

/** @param {import("./verdict.js").Finding} finding */
function line({ standing, text, values }) {
  const words = h("p", {}, h("b", {}, t(`fair.${standing}`)), " ", t(`fair.${text}`, values));
  return h("li", { "data-standing": standing }, h("i", { "aria-hidden": true }, MARKS[standing]), words);
}
