// Among a result's buttons: a guest's way to keep their matches.

import { put } from "../kit/dom.js";
import { button } from "../shell/controls.js";
import { loggedIn } from "../shell/login.js";
import { isGuest } from "../shell/session.js";
import { t } from "../shell/texts.js";

/** @param {HTMLElement} root @param {{snapshot: Snapshot}} context */
export function mount(root, { snapshot }) {
  if (isGuest() && snapshot.seat !== null) put(root, button(t("shell.guest.keep"), () => loggedIn(), { class: "button brass" }));
  else root.remove();
}
