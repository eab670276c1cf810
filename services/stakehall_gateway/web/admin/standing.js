// Standing tables: those of the settings, and those that the admin places and removes.

import { chipCount } from "../kit/chips.js";
import { h, put } from "../kit/dom.js";
import { path } from "../shell/api.js";
import { button, field } from "../shell/controls.js";
import { gameName, gameSelect, getGame, listGames, picture } from "../shell/games.js";
import { t } from "../shell/texts.js";
import { showRefusal, toast } from "../shell/toasts.js";
import { termsForm } from "../terms/form.js";
import { termsLine } from "../terms/words.js";
import { asAdmin } from "./access.js";
import { ask, textField, VERBATIM } from "./forms.js";

const TABLES = "/v1/admin/standing-tables";

/** @param {HTMLElement} root @param {Visit} visit */
export async function show(root, { signal }) {
  const list = h("ul", { class: "listing", "data-empty": t("admin.standing.none") });

  async function refresh() {
    const { tables } = await asAdmin("GET", TABLES, { signal });
    put(list, tables.map((/** @type {Json} */ table) => row(table, refresh)));
  }

  const place = button(t("admin.standing.place"), async () => (await askPlace(signal)) && refresh(), { class: "button primary" });
  put(root, h("div", { class: "stack" }, h("div", { class: "heading" }, h("p", { class: "quiet" }, t("admin.standing.note")), place), list));
  await refresh();
}

/** @param {Json} table @param {() => unknown} onRemoved */
function row({ name, table, game, stake, seats, options, source, problem }, onRemoved) {
  const title = h("p", {}, h("a", { href: path`#/tables/${table}` }, name), stake ? chipCount(stake) : h("small", {}, t("hall.free")));
  const terms = [gameName(game), t("admin.standing.seats", { seats })].join(" · ");
  const remove = async () => (await askRemove(name)) && onRemoved();
  const control =
    source === "admin"
      ? button(t("admin.standing.remove"), remove, { "aria-label": t("admin.standing.remove_which", { name }) })
      : h("small", { class: "desk-mark" }, t("admin.standing.from_settings"));
  return h("li", {}, !problem && picture(game), h("div", {}, title, h("small", {}, terms), termsLine({ game, options }), problem && h("p", { class: "problem" }, problem)), control);
}

/** @param {string} name */
function askRemove(name) {
  const words = { title: t("admin.standing.remove_which", { name }), verb: t("admin.standing.remove") };
  return ask(words, h("p", {}, t("admin.standing.remove_note")), async () => {
    await asAdmin("DELETE", TABLES + path`/${name}`);
    toast(t("admin.standing.removed", { name }));
  });
}

/** @param {AbortSignal} signal */
async function askPlace(signal) {
  const name = textField(t("shell.name"), { ...VERBATIM, required: true, pattern: "\\s*[a-z0-9_\\-]{1,32}\\s*", "data-mismatch": t("admin.standing.name_hint") }, t("admin.standing.name_hint"));
  const picker = gameSelect((await listGames(signal)).filter((game) => !game.is_room), "chess");
  const slot = h("div", { class: "stack" });

  async function loadTerms() {
    const game = picker.value;
    put(slot);
    const form = termsForm(await getGame(game, signal), { hasHost: false });
    if (game === picker.value) put(slot, form.table, form.stake);
    return () => ({ game, ...form.terms() });
  }

  let chosen = loadTerms();
  picker.addEventListener("change", () => (chosen = loadTerms()).catch(showRefusal));
  await chosen;
  const words = { title: t("admin.standing.place"), verb: t("admin.standing.verb"), kind: "primary" };
  return ask(words, [name.element, field(t("lobby.game"), picker), slot], async () => {
    await asAdmin("PUT", TABLES + path`/${name.value()}`, { body: (await chosen)() });
    toast(t("admin.standing.placed", { name: name.value() }));
  });
}
