// Turning notices on and off, or why they cannot be had.

import { h, put } from "../kit/dom.js";
import { button, panel } from "../shell/controls.js";
import { t } from "../shell/texts.js";
import { areNoticesOn, installOffer, noticesFor, obstacle, turnNoticesOff, turnNoticesOn } from "./subscription.js";

/** @param {boolean} hallSends @param {AbortSignal} signal */
export function noticesPanel(hallSends, signal) {
  const status = h("p", { role: "status" });
  const controls = h("div", { class: "row" });
  /** Of the last try. @type {import("./subscription.js").Obstacle | null} */
  let failure = null;
  const toggle = button("", async () => {
    failure = areNoticesOn() ? await turnNoticesOff().then(() => null) : await turnNoticesOn();
    draw();
  });
  const install = button(t("push.install"), async () => {
    await installOffer.value?.prompt();
    installOffer.set(null);
  });

  function draw() {
    const lasting = hallSends ? obstacle() : "hall";
    const why = lasting ?? failure;
    put(status, why ? t(`push.unavailable.${why}`) : areNoticesOn() && t("push.is_on"));
    put(toggle, t(areNoticesOn() ? "push.turn_off" : "push.turn_on"));
    const shown = [!lasting && toggle, installOffer.value && install].filter(Boolean);
    // Putting them again would take the focus away.
    if (shown.length !== controls.children.length) put(controls, shown);
    status.hidden = !status.textContent;
    controls.hidden = !shown.length;
  }

  noticesFor.watch(draw, signal);
  installOffer.watch(draw, signal);
  document.addEventListener("visibilitychange", draw, { signal });
  draw();
  return panel(t("push.title"), h("p", { class: "quiet" }, t("push.note")), status, controls);
}
