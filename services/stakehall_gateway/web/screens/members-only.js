// What a stranger sees of a hall that is only for its members. After a login, the address opens as it is.

import { h, put } from "../kit/dom.js";
import { button } from "../shell/controls.js";
import { loggedIn } from "../shell/login.js";
import { t } from "../shell/texts.js";

/** @param {HTMLElement} root */
export function show(root) {
  const enter = button(t("shell.log_in"), () => loggedIn("log_in"), { class: "button primary large" });
  const desk = h("a", { href: "#/admin" }, t("shell.desk"));
  put(root, h("div", { class: "notice stack" }, h("h1", {}, t("shell.members_only")), h("p", { class: "quiet" }, t("shell.members_only_note")), h("div", {}, enter), h("p", {}, desk)));
}
