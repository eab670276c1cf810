// Changing one's name.

import { h } from "../kit/dom.js";
import { request } from "../shell/api.js";
import { field } from "../shell/controls.js";
import { t } from "../shell/texts.js";
import { toast } from "../shell/toasts.js";
import { accountForm } from "./form.js";
import { takeName } from "./own-name.js";

/** @param {string} name */
export function renameForm(name) {
  const rule = { pattern: "\\s*[A-Za-z0-9_\\-]{3,16}\\s*", "data-mismatch": t("refusals.fields.name") };
  const input = h("input", { ...rule, value: name, required: true, maxlength: 80, autocomplete: "off", autocapitalize: "none", spellcheck: "false" });
  return accountForm({ verb: t("own.rename") }, [field(t("own.name"), input, t("own.name_hint"))], async () => {
    const profile = await request("PATCH", "/v1/profile", { body: { username: input.value } });
    takeName(profile);
    toast(t("own.renamed", { name: profile.username }));
  });
}
