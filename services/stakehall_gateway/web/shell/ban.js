// The ban notice. The socket is refused for as long as a ban stands, so its next welcome lifts the notice.

import { byId, h, put } from "../kit/dom.js";
import { closeDialogs } from "./dialogs.js";
import { render } from "./router.js";
import { session } from "./session.js";
import { socket } from "./socket.js";
import { language, t } from "./texts.js";
import { countdown } from "./times.js";
import { toast } from "./toasts.js";

const LONGEST_TIMER_MS = 2 ** 31 - 1;

const notice = h("div", { class: "ban", role: "alert", hidden: true });
/** `endsAt` is by this device's clock, since the hall tells a banned socket no time.
 * @type {{reason: string, until: number | null, endsAt: number | null} | null} */
let ban = null;
let timer = 0;

export function startBanNotice() {
  byId("screen").before(notice);
  socket.on("turned_away", ({ code, facts }) => code === "banned" && impose(facts));
  socket.on("welcome", lift);
  session.watch(forget); // a ban on the address refuses the next socket too
  addEventListener("hashchange", draw);
  language.watch(draw);
}

/** @param {Json} facts */
function impose({ reason, until, left_ms: leftMs }) {
  clearTimeout(timer);
  if (until) timer = setTimeout(() => socket.reconnect(), Math.min(leftMs, LONGEST_TIMER_MS));
  if (ban && ban.until === until && ban.reason === reason) return;
  ban = { reason, until, endsAt: until ? Date.now() + leftMs : null };
  draw();
  if (!notice.hidden) closeDialogs();
}

function forget() {
  clearTimeout(timer);
  ban = null;
  draw();
}

function lift() {
  if (!ban) return;
  const wasShown = !notice.hidden;
  forget();
  if (!wasShown) return;
  toast(t("ban.lifted"));
  render();
}

function draw() {
  // The desk is where a ban is lifted, and an admin may share the banned address.
  notice.hidden = !ban || location.hash.startsWith("#/admin");
  byId("screen").inert = !notice.hidden;
  if (!ban) return void put(notice);
  const { reason, endsAt } = ban;
  const heading = endsAt ? [t("ban.banned_for"), " ", countdown(endsAt, { now: Date.now, units: 2 })] : t("ban.for_ever");
  const why = reason && h("p", {}, t("ban.reason"), " ", h("bdi", {}, reason));
  put(notice, h("div", { class: "stack" }, h("h1", {}, heading), why, h("small", {}, t("ban.note"))));
}
