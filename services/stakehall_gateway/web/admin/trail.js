// Everything that an admin has done, newest first.

import { h, put } from "../kit/dom.js";
import { path } from "../shell/api.js";
import { button } from "../shell/controls.js";
import { has, t } from "../shell/texts.js";
import { formatMoment } from "../shell/times.js";
import { asAdmin } from "./access.js";
import { tick } from "./forms.js";

const PAGE = 100;
const LOOKS = ["observe_room", "list_room_players"];

/** @param {HTMLElement} root @param {Visit} visit */
export async function show(root, { signal }) {
  const list = h("ol", { class: "desk-rows desk-trail", "data-empty": t("admin.trail.none") });
  const more = button(t("account.more"), load);
  const filter = tick(t("admin.trail.hide_looks"), () => list.toggleAttribute("data-no-looks", filter.input.checked));
  let from = {};

  async function load() {
    const { actions, next } = await asAdmin("GET", "/v1/admin/trail", { query: { limit: PAGE, ...from }, signal });
    list.append(...actions.map(row));
    from = { before: next };
    more.hidden = next === null;
  }

  await load();
  put(root, h("section", { class: "panel" }, h("div", { class: "heading" }, h("p", { class: "quiet" }, t("admin.trail.note")), filter.element), list, more));
}

/** An action or a fact of a later release is shown by its stored name. @param {string} group @param {string} name */
const wordsFor = (group, name) => (has(`admin.trail.${group}.${name}`) ? t(`admin.trail.${group}.${name}`) : name);

/** @param {{n: number, at: number, admin: string, action: string, facts: Json}} record */
function row({ n, at, admin, action, facts }) {
  const told = Object.entries(facts).map(([name, value]) => [name, spelt(name, value)]).filter(([, value]) => value);
  return h(
    "li",
    { "data-look": LOOKS.includes(action) },
    h("small", {}, h("span", {}, formatMoment(at)), h("span", {}, `#${n} · ${wordsFor("by", admin)}`)),
    h("div", {}, h("b", {}, wordsFor("actions", action)), h("dl", {}, told.map(([name, value]) => h("div", {}, h("dt", {}, wordsFor("facts", String(name))), h("dd", {}, h("bdi", {}, value)))))),
  );
}

/** @param {string} name @param {any} value @returns {string | HTMLElement} */
function spelt(name, value) {
  if (value === null) return "";
  if (name === "until") return formatMoment(value);
  if (name === "kind" && has(`admin.flags.kinds.${value}`)) return t(`admin.flags.kinds.${value}`);
  if (name === "match") return h("a", { href: path`#/matches/${value}` }, value);
  if (name === "tournament") return h("a", { href: path`#/tournaments/${value}` }, value);
  if (Array.isArray(value)) return value.join(", ");
  if (value instanceof Object) return Object.entries(value).map(([key, item]) => `${key} = ${[item].flat().join(", ") || t("admin.settings.empty")}`).join("; ");
  return String(value);
}
