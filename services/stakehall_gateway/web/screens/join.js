// Where an invitation's link leads: signing up with its code.

import { h, put } from "../kit/dom.js";
import { get } from "../shell/api.js";
import { loginForm } from "../shell/login-form.js";
import { go } from "../shell/router.js";
import { isGuest, session } from "../shell/session.js";
import { t } from "../shell/texts.js";
import { screenTitle } from "../shell/title.js";

/** @param {HTMLElement} root @param {Visit} visit */
export async function show(root, { params, signal }) {
  screenTitle.set(t("shell.invited"));
  if (session.value && !isGuest()) {
    const home = h("a", { class: "button primary", href: "#/" }, t("shell.to_the_hall"));
    const note = h("p", { class: "quiet" }, t("shell.pass_it_on"));
    return void put(root, h("div", { class: "notice stack" }, h("h1", {}, t("shell.already_in", { name: session.value.username })), note, h("div", {}, home)));
  }
  const terms = await get("/v1/sign-up", undefined, signal);
  const form = loginForm({ mode: "register", signUp: terms.mode, code: params.code, onEntered: () => go("#/", { replace: true }) });
  put(root, h("section", { class: "panel stack join" }, h("h1", {}, t(terms.mode === "closed" ? "shell.welcome" : "shell.invited")), form));
}
