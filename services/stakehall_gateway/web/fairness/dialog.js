// A finished match's record: the fair-dealing check, made in this browser, and the files to keep.

import { verify } from "../client/proof/verdict.js";
import { h, loadStyle } from "../kit/dom.js";
import { receiptSection } from "../receipts/panels.js";
import { get, path } from "../shell/api.js";
import { button } from "../shell/controls.js";
import { openDialog } from "../shell/dialogs.js";
import { keyFor } from "../shell/link-key.js";
import { saveFile } from "../shell/save-file.js";
import { shownName, t } from "../shell/texts.js";
import { notedCommitment } from "./noted.js";
import { pledges } from "./pledges.js";

/** @import {Verdict} from "../client/proof/verdict.js" */

const MARKS = { proven: "✓", failed: "✕", fixed: "–", unproven: "–", no_chance: "–" };
/** Besides JSON, each with its file's suffix. @type {Record<string, [format: string, suffix: string][]>} */
const FORMATS = { chess: [["pgn", "pgn"]], poker: [["phh", "phhs"]], poker_room: [["phh", "phhs"]] };

/** @param {string} match @param {Json} [query] In a room, `{hand}`.
 * @param {string} [noted] A commitment that was seen during play. */
export async function openRecord(match, query = {}, noted = notedCommitment(match)) {
  const address = path`/v1/matches/${match}/download`;
  query = { ...query, ...keyFor(match) };
  const [download] = await Promise.all([get(address, query), loadStyle("/web/screens/records.css")]);
  const { terms, steps } = download;
  const own = pledges.keptFor(download, query.hand);
  const kept = own.pledges.length || !noted ? own : { commitments: [noted], pledges: [] };
  const verdict = verify(download, kept, await dealOf(terms.game));
  const files = [["json", "json"], ...(FORMATS[terms.game] ?? [])].map(([format, suffix]) =>
    button(t("fair.download", { format: format.toUpperCase() }), () => saveFile(`${match}.${suffix}`, address, { ...query, format })),
  );
  openDialog(
    t("fair.title"),
    h("p", { class: "verdict", "data-deal": verdict.deal }, h("i", { "aria-hidden": true }, MARKS[verdict.deal]), h("b", {}, firstLine(verdict, steps))),
    verdict.problems.length > 0 && h("ul", { class: "problems" }, verdict.problems.map((problem) => h("li", {}, t(`fair.problem.${problem.key}`, problem)))),
    verdict.cards > 0 && h("p", {}, t("fair.cards", verdict)),
    verdict.deal !== "no_chance" && h("p", { class: "quiet" }, t("fair.hall_knows")),
    h("div", { class: "row" }, files),
    receiptSection(match, query),
    commandFor(`${match}.json`, kept),
  );
}

/** @param {string} game */
async function dealOf(game) {
  // A game that has since been removed may have had chance in it.
  const detail = await get(path`/v1/games/${game}`).catch(() => null);
  if (!detail?.has_chance) return { hasChance: !detail };
  return { hasChance: true, deal: await import(path`/modules/${game}/deal.js`) };
}

/** @param {Verdict} verdict @param {Snapshot[]} steps */
function firstLine({ deal, why, warnings }, steps) {
  const names = why === "left_out" ? leftOutIn(steps) : [];
  return [t(`fair.deal.${deal}`), why && t(`fair.why.${why}`, { names }), ...warnings.map((kind) => t(`fair.warning.${kind}`))].filter(Boolean).join(" ");
}

/** @param {Snapshot[]} steps */
function leftOutIn(steps) {
  const names = steps.flatMap(({ events, players }) =>
    events
      .filter(({ type }) => type === "entropy_mixed")
      .flatMap(({ pledges, reveals }) => players.flatMap((name, seat) => (pledges[seat] && !reveals[seat] ? [name ?? `#${seat + 1}`] : []))),
  );
  return [...new Set(names)].map(shownName);
}

/** The page comes from the hall, so a player who doubts it checks with a program of their own.
 * @param {string} file @param {import("../client/types.js").Kept} kept */
function commandFor(file, { commitments, pledges }) {
  const flags = [...commitments.map((hash) => ["--commitment", hash]), ...pledges.map((hash) => ["--pledge", hash])];
  // All of it came from the hall, and is meant for a shell.
  const command = ["stakehall", "verify", file, ...flags.flat()].map((word) => word.replace(/[^\w.-]/g, "_")).join(" ");
  return h("details", { class: "own-check" }, h("summary", {}, t("fair.yourself")), h("p", {}, t("fair.yourself_note")), h("code", {}, command));
}
