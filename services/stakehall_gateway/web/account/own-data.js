// Exporting one's data, and erasing one's account.

import { h } from "../kit/dom.js";
import { noticesFor } from "../push/subscription.js";
import { post } from "../shell/api.js";
import { button, field, panel } from "../shell/controls.js";
import { openDialog } from "../shell/dialogs.js";
import { go } from "../shell/router.js";
import { saveFile } from "../shell/save-file.js";
import { session } from "../shell/session.js";
import { t } from "../shell/texts.js";
import { toast } from "../shell/toasts.js";
import { accountForm } from "./form.js";

/** @param {string} name @param {boolean} hasPassword */
export function ownDataPanel(name, hasPassword) {
  const download = button(t("own.export"), () => saveFile(`stakehall-${name}.json`, "/v1/profile/export"));
  const erase = button(t("own.erase"), () => askToErase(name, hasPassword), { class: "button danger" });
  return panel(t("own.data"), h("p", { class: "quiet" }, t("own.data_note")), h("div", { class: "row" }, download, erase));
}

/** @param {string} name @param {boolean} hasPassword */
function askToErase(name, hasPassword) {
  const password = h("input", { type: "password", required: true, maxlength: 128, autocomplete: "current-password" });
  const fields = [h("p", {}, t("own.erase_note")), hasPassword && field(t("account.current_password"), password)];
  const cancel = button(t("shell.cancel"), () => dialog.close());
  const form = accountForm({ verb: t("own.erase_for_good"), kind: "danger", cancel }, fields, async () => {
    // If the first answer was lost, the next try finds the account erased.
    await post("/v1/profile/erase", { password: password.value }).catch((error) => {
      if (error.facts?.cause !== "erased") throw error;
    });
    dialog.close();
    noticesFor.set("");
    session.set(null);
    go("#/");
    toast(t("refusals.causes.erased"));
  });
  const dialog = openDialog(t("own.erase_title", { name }), form);
}
