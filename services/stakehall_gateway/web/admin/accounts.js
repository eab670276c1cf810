// Every account, newest first, with a search: chips, last visit, bans and flags.

import { chipCount } from "../kit/chips.js";
import { h, put } from "../kit/dom.js";
import { path } from "../shell/api.js";
import { button } from "../shell/controls.js";
import { formatNumber, shownName, t } from "../shell/texts.js";
import { formatMoment } from "../shell/times.js";
import { asAdmin } from "./access.js";
import { openBanCard } from "./ban-card.js";
import { ask, attempt, problemLine, tick, VERBATIM } from "./forms.js";

/** @typedef {{username: string, guest: boolean, available: number, held: number, created_at: number, last_visit: number | null, banned: boolean, flags: string[] | null}} ListedAccount */

/** @param {HTMLElement} root @param {Visit} visit */
export async function show(root, { query, signal }) {
  const label = t("admin.accounts.search");
  const search = h("input", { ...VERBATIM, type: "search", maxlength: 80, placeholder: label, "aria-label": label, value: query.get("search") });
  const withGuests = tick(t("admin.accounts.with_guests"), () => load());
  withGuests.input.checked = true;
  const [list, count, problem] = [h("ul", { class: "desk-rows", "data-empty": t("admin.accounts.none") }), h("small", { role: "status" }), problemLine()];
  const more = button(t("account.more"), () => load(next), { hidden: true });
  let [asked, next] = [0, ""];

  /** An answer that a later question has overtaken is dropped. @param {string} [before] Adds the page after that. */
  const load = (before) =>
    attempt(problem, async () => {
      const mine = ++asked;
      more.hidden ||= !before;
      const filter = { search: search.value, ...(before && { before }), ...(!withGuests.input.checked && { guest: false }) };
      const page = await asAdmin("GET", "/v1/admin/accounts", { query: filter, signal });
      if (mine !== asked) return;
      if (!before) put(list);
      list.append(...page.accounts.map((/** @type {ListedAccount} */ account) => row(account, () => load())));
      put(count, t("admin.accounts.count", { count: page.matching }));
      next = page.next;
      more.hidden = !next;
    });

  search.addEventListener("input", () => load());
  const head = h("header", {}, h("h2", { class: "eyebrow" }, t("admin.accounts.title")), count, withGuests.element);
  put(root, h("section", { class: "panel desk-accounts" }, head, search, problem, list, more));
  await load();
}

/** @param {ListedAccount} account @param {() => unknown} onChanged */
function row(account, onChanged) {
  const { username: player, guest, available, held, banned, flags } = account;
  const name = h("a", { href: path`#/players/${player}` }, shownName(player));
  const chips = guest ? h("small", {}, t("admin.accounts.guest")) : [chipCount(available), held > 0 && h("small", {}, t("admin.accounts.held", { chips: formatNumber(held) }))];
  const visit = account.last_visit ? t("admin.accounts.last_visit", { time: formatMoment(account.last_visit) }) : t("admin.accounts.no_visit");
  const times = h("small", {}, visit, " · ", t("admin.accounts.since", { time: formatMoment(account.created_at) }));
  const marks = flags && flags.length > 0 && h("p", {}, flags.map((kind) => h("a", { class: "desk-flag", href: "#/admin/flags" }, t(`admin.flags.kinds.${kind}`))));
  const ban = banned
    ? h("a", { class: "desk-flag", href: "#/admin/bans" }, t("admin.accounts.banned"))
    : button(t("admin.bans.ban"), async () => (await openBanCard(player)) && onChanged(), { "aria-label": t("admin.bans.ban_whom", { player }) });
  const erase = button(t("own.erase_other"), async () => (await askToErase(player)) && onChanged(), { "aria-label": t("own.erase_whom", { player }) });
  return h("li", {}, h("div", {}, h("p", {}, name, chips), times, marks), ban, erase);
}

/** @param {string} name */
function askToErase(name) {
  const words = { title: t("own.erase_title", { name }), verb: t("own.erase_for_good") };
  return ask(words, h("p", {}, t("own.erase_other_note")), () => asAdmin("DELETE", path`/v1/admin/accounts/${name}`));
}
