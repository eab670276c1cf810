import { icon } from "../kit/icons.js";
import { button } from "../shell/controls.js";
import { t } from "../shell/texts.js";

/** Opens a match's fair-dealing check and downloads. @param {string} match @param {{round?: boolean}} [look] */
export function recordButton(match, { round } = {}) {
  const open = async () => (await import("./dialog.js")).openRecord(match);
  const props = round ? { class: "button round", "aria-label": t("fair.open"), title: t("fair.open") } : {};
  return button([icon("shield"), !round && t("fair.open")], open, props);
}
