// Tells a player that the admin has reset their password, once in each browser.

import { remembered } from "../shell/state.js";
import { t } from "../shell/texts.js";
import { formatMoment } from "../shell/times.js";
import { dropWarning, warn } from "../shell/warnings.js";

const MOST_KEPT = 20;

const read = remembered("resets-read", /** @type {number[]} */ ([]));

/** @param {number | null} at The profile's `password_reset_at`. */
export function warnOfReset(at) {
  if (!at || read.value.includes(at)) return dropWarning("reset");
  warn("reset", () => t("warnings.reset", { when: formatMoment(at) }), () => read.set([...read.value.slice(1 - MOST_KEPT), at]));
}
