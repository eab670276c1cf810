// The settings editor, for the hall or one game at a time.

import { h, put } from "../kit/dom.js";
import { path, Refusal } from "../shell/api.js";
import { button, panel } from "../shell/controls.js";
import { confirmed } from "../shell/dialogs.js";
import { gameName } from "../shell/games.js";
import { go } from "../shell/router.js";
import { language, t } from "../shell/texts.js";
import { toast } from "../shell/toasts.js";
import { asAdmin } from "./access.js";
import { actionForm, refusalInFull, submitButton } from "./forms.js";
import { settingRow } from "./setting-row.js";

const HALL = "hall";

/** @typedef {import("./setting-row.js").Written} Written */
/** @typedef {{scope: string, keys: import("./setting-row.js").Key[], problem: string | null}} Sheet */
/** @typedef {ReturnType<typeof settingRow>} Row */

/** By scope, so that a look at another part loses nothing typed. @type {Map<string, Map<string, Written>>} */
const unsaved = new Map();

/** @param {HTMLElement} root @param {Visit} visit */
export async function show(root, { query, signal }) {
  const scope = query.get("scope") ?? HALL;
  const picker = h("select", { "aria-label": t("admin.settings.scope") });
  picker.addEventListener("change", () => go(path`#/admin/settings?scope=${picker.value}`));
  const listScopes = async () => put(picker, scopeOptions((await asAdmin("GET", "/v1/admin/settings", { signal })).scopes, scope));
  const [sheet] = await Promise.all([asAdmin("GET", path`/v1/admin/settings/${scope}`, { signal }), listScopes()]);
  const { form, resetAll } = editor(sheet, listScopes);
  put(root, h("div", { class: "stack" }, h("div", { class: "heading" }, picker, resetAll), h("p", { class: "quiet" }, t("admin.settings.note")), form));
}

/** @param {string} scope */
const nameOf = (scope) => (scope === HALL ? t("admin.settings.hall") : gameName(scope));

/** @param {{scope: string, edited: string[]}[]} scopes The hall's first. @param {string} chosen */
function scopeOptions([hall, ...games], chosen) {
  games.sort((a, b) => nameOf(a.scope).localeCompare(nameOf(b.scope), language.value));
  return [hall, ...games].map(({ scope, edited: { length: count } }) =>
    h("option", { value: scope, selected: scope === chosen }, nameOf(scope), count > 0 && ` · ${t("admin.settings.edited", { count })}`),
  );
}

/** @param {Sheet} sheet @param {() => Promise<unknown>} onStored */
function editor(sheet, onStored) {
  const address = path`/v1/admin/settings/${sheet.scope}`;
  const drafts = unsaved.get(sheet.scope) ?? new Map();
  unsaved.set(sheet.scope, drafts);
  const [groups, tally] = [h("div", { class: "stack" }), h("b")];
  const bar = h("div", { class: "desk-save row" }, tally, button(t("admin.settings.discard"), discard), submitButton(t("admin.settings.save")));
  const resetAll = button(t("admin.settings.reset_all"), async () => {
    if (await confirmed(t("admin.settings.reset_all"), t("admin.settings.reset_question", { scope: nameOf(sheet.scope) }), t("admin.settings.reset"))) await store("DELETE", undefined, [...drafts.keys()]);
  });
  /** @type {Row[]} */
  let rows = [];

  function draw() {
    const focused = document.activeElement?.closest(".desk-key")?.getAttribute("data-key");
    rows = sheet.keys.map((entry) => settingRow(entry, drafts, { onEdit: count, onReset: () => store("PATCH", { reset: [entry.key] }, [entry.key]) }));
    put(groups, sheet.problem && h("p", { class: "problem" }, t("admin.settings.set_aside", { problem: sheet.problem })), grouped(rows));
    rows.find(({ key }) => key === focused)?.input.focus();
    resetAll.hidden = !sheet.problem && !sheet.keys.some(({ source }) => source === "admin");
    count();
  }

  function count() {
    bar.hidden = drafts.size === 0;
    put(tally, t("admin.settings.changes", { count: drafts.size }));
  }

  function discard() {
    drafts.clear();
    draw();
  }

  /** @param {string} method @param {Json | undefined} body @param {string[]} settled The keys whose drafts it ends. */
  async function store(method, body, settled) {
    const sent = new Map(drafts);
    try {
      sheet = await asAdmin(method, address, { body });
    } catch (error) {
      return refuseBeside(rows, error);
    }
    for (const key of settled) if (drafts.get(key) === sent.get(key)) drafts.delete(key);
    draw();
    toast(t("admin.settings.saved"));
    await onStored();
  }

  draw();
  return { resetAll, form: actionForm(groups, bar, () => drafts.size && store("PATCH", { set: Object.fromEntries(drafts) }, [...drafts.keys()])) };
}

/** A panel for each heading of the file. @param {Row[]} rows */
function grouped(rows) {
  const headingOf = (/** @type {Row} */ { key }) => key.split(".").slice(0, -1).join(".");
  return [...new Set(rows.map(headingOf))].map((heading) =>
    panel(heading.replaceAll("_", " ") || t("admin.settings.general"), h("div", {}, rows.filter((row) => headingOf(row) === heading).map((row) => row.element))),
  );
}

/** Puts each cause by its field. One that has no field is told in a toast. @param {Row[]} rows @param {unknown} error */
function refuseBeside(rows, error) {
  /** @type {{key: string | null, cause: string}[]} */
  const problems = (error instanceof Refusal && error.facts.problems) || [];
  const placed = problems.map(({ key, cause }) => ({ cause, row: rows.find((row) => key?.startsWith(row.key) && !/\w/.test(key.charAt(row.key.length))) }));
  for (const row of rows) row.refuse(placed.flatMap((each) => (each.row === row ? each.cause : [])).join("; "));
  rows.find(({ input }) => input.ariaInvalid)?.input.focus();
  if (placed.length && placed.every(({ row }) => row)) toast(t("admin.settings.refused"), "refusal");
  else toast(refusalInFull(error), "refusal");
}
