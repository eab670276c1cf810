// The bans in force, newest first, with a search over all of them.

import { h, put } from "../kit/dom.js";
import { steadyRows } from "../lobby/lists.js";
import { path } from "../shell/api.js";
import { button } from "../shell/controls.js";
import { socket } from "../shell/socket.js";
import { t } from "../shell/texts.js";
import { formatMoment } from "../shell/times.js";
import { toast } from "../shell/toasts.js";
import { asAdmin } from "./access.js";
import { bannedOf, openBanCard } from "./ban-card.js";
import { ask, problemLine, VERBATIM } from "./forms.js";
import { every, polled } from "./polling.js";

const MOST_FOUND = 1000;
const TICK_MS = 500;

/** @typedef {{player: string | null, address: string | null, reason: string, at: number, until: number | null}} Ban */

/** @param {{most: number, signal: AbortSignal}} options `most` are shown while nothing is searched for. */
export function banList({ most, signal }) {
  const search = h("input", { ...VERBATIM, type: "search", maxlength: 80, placeholder: t("admin.bans.search"), "aria-label": t("admin.bans.search") });
  const [list, count, problem] = [h("ul", { class: "desk-rows" }), h("small", { role: "status" }), problemLine()];
  const fill = steadyRows(list);
  const load = () => asAdmin("GET", "/v1/admin/bans", { query: { search: search.value, limit: search.value.trim() ? MOST_FOUND : most }, signal });
  const refresh = polled(load, draw, { problem, signal });

  /** @param {{bans: Ban[], matching: number, total: number}} found */
  function draw({ bans, matching, total }) {
    const isSearch = Boolean(search.value.trim());
    if (isSearch) put(count, t("admin.bans.matching", { matching, total }));
    else put(count, total > bans.length && t("admin.bans.latest", { count: bans.length }));
    list.dataset.empty = t(isSearch ? "admin.bans.no_match" : "admin.bans.none");
    fill(bans.map((ban) => [ban, () => row(ban, refresh)]));
  }

  function countDown() {
    for (const timer of list.querySelectorAll("[data-until]")) {
      const leftMs = Number(timer.getAttribute("data-until")) - socket.now();
      put(timer, spellLeft(leftMs));
      if (leftMs > -TICK_MS) continue;
      timer.removeAttribute("data-until");
      refresh();
    }
  }

  search.addEventListener("input", refresh);
  every(TICK_MS, countDown, signal);
  const add = button(t("admin.bans.new"), async () => (await openBanCard()) && refresh());
  const head = h("header", {}, h("h2", { class: "eyebrow" }, t("admin.bans.title")), count, add);
  return { element: h("section", { class: "panel desk-bans" }, head, search, problem, list), refresh };
}

/** @param {Ban} ban @param {() => unknown} onLifted */
function row(ban, onLifted) {
  const { at, until, reason } = ban;
  const left = until ? h("span", { class: "countdown", role: "timer", "data-until": until }, spellLeft(until - socket.now())) : t("admin.bans.permanently");
  return h(
    "li",
    {},
    h("div", {}, h("b", {}, bannedOf(ban)), h("p", {}, h("small", {}, formatMoment(at)), h("span", { class: "desk-left" }, left)), reason && h("small", {}, h("bdi", {}, reason))),
    button(t("admin.bans.unban"), async () => (await askUnban(ban)) && onLifted(), { "aria-label": t("admin.bans.unban_whom", { whom: bannedOf(ban) }) }),
  );
}

/** Like "2d 04h 22m 07s". @param {number} leftMs */
function spellLeft(leftMs) {
  const seconds = Math.max(0, Math.ceil(leftMs / 1000));
  const counts = [seconds / 86_400, (seconds / 3600) % 24, (seconds / 60) % 60, seconds % 60].map(Math.floor);
  const parts = counts.map((count, place) => `${String(count).padStart(2, "0")}${"dhms"[place]}`);
  return parts.slice(counts.findIndex(Boolean)).join(" ").replace(/^0/, "");
}

/** @param {Ban} ban */
function askUnban(ban) {
  const whom = bannedOf(ban);
  const address = ban.player ? path`/v1/admin/bans/players/${ban.player}` : path`/v1/admin/bans/addresses/${ban.address ?? ""}`;
  const why = h("p", { class: "quiet" }, ban.reason ? [t("ban.reason"), " ", h("bdi", {}, ban.reason)] : t("admin.bans.no_reason"));
  const effect = h("p", {}, t(ban.player ? "admin.bans.lifts_account" : "admin.bans.lifts_address"));
  return ask({ title: t("admin.bans.unban_whom", { whom }), verb: t("admin.bans.unban"), kind: "primary" }, [why, effect], async () => {
    await asAdmin("DELETE", address);
    toast(t("admin.bans.unbanned", { whom }));
  });
}
