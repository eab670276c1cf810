// The way in: the admin's password, or the admin token.

import { h, put, set } from "../kit/dom.js";
import { Refusal } from "../shell/api.js";
import { choice, field } from "../shell/controls.js";
import { t } from "../shell/texts.js";
import { enterByPassword, enterByToken } from "./access.js";
import { actionForm, submitButton } from "./forms.js";

export function loginCard() {
  const secret = h("input", { type: "password", required: true });
  const slot = h("div");
  const wrong = h("p", { class: "problem", role: "alert" });
  const ways = choice(t("admin.login.with"), [["password", t("admin.login.password")], ["token", t("admin.login.token")]], ["password"], { onChange: show });

  /** @param {string} way */
  function show(way) {
    const isToken = way === "token";
    secret.value = "";
    // A token travels in a header, which holds only these characters.
    set(secret, { pattern: isToken ? "[ -~]+" : null, maxlength: isToken ? null : 128, autocomplete: isToken ? "off" : "section-admin current-password" });
    put(slot, field(t(`admin.login.${way}`), secret, t(`admin.login.${way}_hint`)));
    put(wrong);
  }

  async function enter() {
    const [way] = ways.values();
    put(wrong);
    try {
      await (way === "token" ? enterByToken(secret.value.trim()) : enterByPassword(secret.value));
    } catch (error) {
      if (!(error instanceof Refusal && ["unauthorized", "forbidden"].includes(error.code))) throw error;
      put(wrong, t(`admin.login.wrong_${way}`));
      secret.select();
    }
  }

  show("password");
  const form = actionForm([ways.element, slot, wrong], submitButton(t("admin.login.enter"), "primary large"), enter);
  return h("section", { class: "panel desk-login" }, h("h1", {}, t("admin.title")), h("p", { class: "quiet" }, t("admin.login.note")), form);
}
