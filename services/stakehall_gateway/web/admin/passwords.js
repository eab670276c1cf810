// A new password for a player who has lost theirs.

import { h, put } from "../kit/dom.js";
import { path } from "../shell/api.js";
import { panel } from "../shell/controls.js";
import { confirmed } from "../shell/dialogs.js";
import { t } from "../shell/texts.js";
import { asAdmin } from "./access.js";
import { actionForm, playerField, submitButton, textField } from "./forms.js";

/** @param {HTMLElement} root */
export function show(root) {
  const [player, given] = [playerField(), h("div")];
  const verb = t("admin.passwords.reset");
  const form = actionForm(h("div", { class: "desk-line" }, player.element, submitButton(verb)), null, async () => {
    if (!(await confirmed(verb, t("admin.passwords.question", { player: player.value() }), verb))) return;
    put(given);
    const { username, password } = await asAdmin("POST", path`/v1/admin/accounts/${player.value()}/password`);
    const shown = textField(t("admin.passwords.given", { player: username }), { class: "desk-secret", readonly: true, value: password }, t("admin.passwords.given_hint"));
    put(given, shown.element);
    shown.input.focus();
    shown.input.select();
  });
  put(root, panel(t("admin.passwords.heading"), h("p", {}, t("admin.passwords.note")), form, given));
}
