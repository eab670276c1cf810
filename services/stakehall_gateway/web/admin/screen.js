// The admin's desk: its login, its row of parts, and the part that the address names.

import { h, loadStyle, put } from "../kit/dom.js";
import { adminToken } from "../shell/admin-token.js";
import { Refusal } from "../shell/api.js";
import { button } from "../shell/controls.js";
import { closeDialogs } from "../shell/dialogs.js";
import { learnGameNames } from "../shell/games.js";
import { render } from "../shell/router.js";
import { loadDeskTexts, t } from "../shell/texts.js";
import { screenTitle } from "../shell/title.js";
import { leaveDesk } from "./access.js";
import { backupWarning } from "./backups.js";
import { fetchFlags, flagCount } from "./flag-count.js";
import { attempt, problemLine } from "./forms.js";
import { loginCard } from "./login.js";

/** @type {Record<string, ScreenLoader>} */
const PARTS = {
  room: () => import("./room.js"),
  accounts: () => import("./accounts.js"),
  invitations: () => import("./invitations.js"),
  bans: () => import("./bans.js"),
  flags: () => import("./flags.js"),
  refunds: () => import("./refunds.js"),
  tournaments: () => import("./tournaments.js"),
  passwords: () => import("./passwords.js"),
  standing: () => import("./standing.js"),
  settings: () => import("./settings.js"),
  backups: () => import("./backups.js"),
  trail: () => import("./trail.js"),
};
const STYLES = ["/web/lobby/lobby.css", "/web/screens/records.css", "/web/admin/admin.css"];

/** @param {HTMLElement} root @param {Visit} visit */
export async function show(root, visit) {
  const { part = "room" } = visit.params;
  if (!Object.hasOwn(PARTS, part)) throw new Refusal({ code: "not_found" });
  adminToken.watch(reopen, visit.signal);
  await Promise.all([loadDeskTexts(), ...STYLES.map(loadStyle)]);
  if (visit.signal.aborted) return;
  screenTitle.set(t("admin.title"));
  if (!adminToken.value) return void put(root, loginCard());

  const [body, problem] = [h("div", { class: "desk-part", "data-part": part }), problemLine()];
  const [module] = await Promise.all([PARTS[part](), learnGameNames()]);
  if (visit.signal.aborted) return;
  await attempt(problem, () => module.show(body, visit));
  const head = h("header", { class: "desk-head" }, h("h1", {}, t("admin.title")), navigation(part, visit.signal), button(t("admin.leave"), leaveDesk));
  put(root, h("div", { class: "desk stack" }, head, part !== "backups" && backupWarning(visit.signal), problem, body));
}

function reopen() {
  closeDialogs();
  render();
}

/** @param {string} current @param {AbortSignal} signal */
function navigation(current, signal) {
  if (current !== "flags") fetchFlags(signal).catch(() => {}); // the part itself says why they cannot be had
  const links = Object.keys(PARTS).map((part) => h("a", { href: `#/admin/${part}`, "aria-current": part === current ? "page" : null }, t(`admin.${part}.title`), part === "flags" && flagCount(signal)));
  return h("nav", { "aria-label": t("admin.title") }, links);
}
