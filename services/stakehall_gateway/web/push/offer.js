// Beside a match with long turns: an offer of notices, for a player who has none.

import { put } from "../kit/dom.js";
import { button } from "../shell/controls.js";
import { t } from "../shell/texts.js";
import { toast } from "../shell/toasts.js";
import { areNoticesOn, noticesFor, turnNoticesOn } from "./subscription.js";

const LONG_WAIT_MS = 30 * 60_000;

/** @param {HTMLElement} root @param {{snapshot: import("../shell/state.js").State<Snapshot>, signal: AbortSignal} & Json} context */
export function mount(root, { snapshot, signal }) {
  const offer = button(t("push.offer"), async () => {
    const failure = await turnNoticesOn();
    toast(t(failure ? `push.unavailable.${failure}` : "push.is_on"));
  });
  const draw = () => {
    const { seat, deadline, at } = snapshot.value;
    const isWorthIt = seat !== null && (deadline ?? 0) - at >= LONG_WAIT_MS && !areNoticesOn();
    if (isWorthIt !== root.contains(offer)) put(root, isWorthIt && offer);
  };
  snapshot.watch(draw, signal);
  noticesFor.watch(draw, signal);
  draw();
}
