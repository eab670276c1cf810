// The scheduled backups: the last good one, the next, and what went wrong.

import { h, put } from "../kit/dom.js";
import { language, t } from "../shell/texts.js";
import { formatMoment } from "../shell/times.js";
import { asAdmin } from "./access.js";
import { problemLine } from "./forms.js";
import { polled } from "./polling.js";

/** @type {[unit: string, bytes: number][]} */
const SIZES = [["gigabyte", 1e9], ["megabyte", 1e6], ["kilobyte", 1e3]];

/** @param {AbortSignal} signal @returns {Promise<Json>} */
const load = (signal) => asAdmin("GET", "/v1/admin/backups", { signal });

/** @param {HTMLElement} root @param {Visit} visit */
export async function show(root, { signal }) {
  const [panel, problem] = [h("section", { class: "panel stack" }), problemLine()];
  put(root, problem, panel);
  await polled(() => load(signal), (report) => put(panel, contents(report)), { problem, signal })();
}

/** A line for the other parts of the desk, which stays empty while the backups are well. @param {AbortSignal} signal */
export function backupWarning(signal) {
  const line = h("p", { class: "problem", role: "status" });
  const warn = (/** @type {Json} */ report) => put(line, trouble(report) && h("a", { href: "#/admin/backups" }, trouble(report)));
  load(signal).then(warn, () => {}); // the part below it tells of a refusal
  return line;
}

/** @param {Json} report */
function trouble({ setback, overdue, next_at }) {
  if (setback) return t(`admin.backups.${setback.outcome}`, { time: formatMoment(setback.at) });
  return overdue ? t("admin.backups.overdue", { time: formatMoment(next_at) }) : "";
}

/** @param {Json} report */
function contents(report) {
  const { every_ms, kept, folder, backups, next_at, setback } = report;
  return [
    h("h2", {}, backups.length ? t("admin.backups.last", { time: formatMoment(backups[0].at) }) : t("admin.backups.none")),
    trouble(report) && h("div", {}, h("p", { class: "problem" }, trouble(report)), setback && h("small", { lang: "en" }, setback.cause)),
    h("p", {}, every_ms ? t("admin.backups.next", { time: formatMoment(next_at), kept }) : t("admin.backups.off")),
    backups.length > 0 && [h("ol", { class: "desk-rows" }, backups.map(row)), h("p", { class: "quiet" }, t("admin.backups.note", { folder }))],
  ];
}

/** @param {{file: string, at: number, bytes: number}} backup */
function row({ file, at, bytes }) {
  const [unit, size] = SIZES.find(([, least]) => bytes >= least) ?? SIZES[SIZES.length - 1];
  const amount = (bytes / size).toLocaleString(language.value, { style: "unit", unit, maximumFractionDigits: 1 });
  return h("li", {}, h("div", {}, h("p", {}, h("b", {}, formatMoment(at))), h("small", {}, file)), h("small", { class: "desk-mark" }, amount));
}
