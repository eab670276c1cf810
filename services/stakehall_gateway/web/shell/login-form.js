// The form for signing up and logging in.

import { h, put, set } from "../kit/dom.js";
import { request } from "./api.js";
import { choice, field } from "./controls.js";
import { deviceSecret } from "./device.js";
import { changeSession, isGuest } from "./session.js";
import { t } from "./texts.js";
import { refusalInWords } from "./toasts.js";

const VERBATIM = { autocapitalize: "none", spellcheck: "false" };

/**
 * @param {object} options
 * @param {string} options.mode "register" or "log_in".
 * @param {import("./login.js").SignUpTerms["mode"]} options.signUp The hall's setting.
 * @param {string} [options.code] The sign-up code in the link that they came by.
 * @param {() => unknown} options.onEntered
 */
export function loginForm({ mode, signUp, code = "", onEntered }) {
  const name = h("input", { ...VERBATIM, name: "username", required: true, maxlength: 80, autocomplete: "username", autofocus: true });
  const password = h("input", { name: "password", type: "password", required: true, maxlength: 128 });
  const codeInput = h("input", { ...VERBATIM, name: "code", maxlength: 300, autocomplete: "off", required: signUp === "invite", value: code });
  const codeField = field(t("shell.code"), codeInput);
  codeField.hidden = signUp !== "invite" || code !== "";
  const problem = h("p", { class: "problem", role: "alert" });
  const submit = h("button", { class: "button primary large" });
  const fields = h("div", { class: "stack" });
  let isNew = false;

  /** @param {string} chosen */
  function show(chosen) {
    isNew = chosen === "register" && signUp !== "closed";
    set(name, { pattern: isNew ? "\\s*[A-Za-z0-9_\\-]{3,16}\\s*" : null, "data-mismatch": t("refusals.fields.name") });
    set(password, { minlength: isNew ? 6 : null, autocomplete: isNew ? "new-password" : "current-password" });
    put(
      fields,
      field(t("shell.name"), name, isNew ? t("shell.name_hint") : undefined),
      field(t("shell.password"), password, isNew ? t("shell.password_hint") : undefined),
      isNew && codeField,
      isGuest() && h("small", {}, t(isNew ? "shell.guest.kept" : "shell.guest.left_behind")),
    );
    put(submit, t(isNew ? "shell.create_account" : "shell.log_in"));
    put(problem);
  }

  /** @param {Event} event */
  async function enter(event) {
    event.preventDefault();
    submit.disabled = true;
    try {
      const body = { username: name.value.trim(), password: password.value, device: deviceSecret() };
      await changeSession(isNew ? createAccount(body, codeInput.value.trim()) : logIn(body));
      onEntered();
    } catch (error) {
      const refused = /** @type {Json} */ (error).code;
      if (refused === "code_needed") codeField.hidden = false;
      put(problem, refused === "unauthorized" ? t("shell.wrong_password") : refusalInWords(error));
    } finally {
      submit.disabled = false;
    }
  }

  const note = t(signUp === "invite" && !code ? "shell.by_invitation" : "shell.welcome_note");
  const modes = choice(note, [["register", t("shell.new_here")], ["log_in", t("shell.have_account")]], [mode], { onChange: show });
  const top = signUp === "closed" ? h("p", {}, t("refusals.causes.sign_up_closed")) : modes.element;
  show(mode);
  return h("form", { class: "stack", onsubmit: enter }, top, fields, problem, submit);
}

/** The names whose sign-up got no answer, and so may have gone through. @type {Set<string>} */
const unanswered = new Set();

/** @param {{username: string, password: string}} body */
const logIn = (body) => request("POST", "/v1/tokens", { body, token: "", once: true });

/** A guest's token goes with it, and so they keep their matches.
 * @param {{username: string, password: string}} body @param {string} signUpCode */
async function createAccount(body, signUpCode) {
  try {
    return await request("POST", "/v1/accounts", { body: { ...body, sign_up_code: signUpCode || undefined }, once: true });
  } catch (error) {
    const { code } = /** @type {Json} */ (error);
    if (code === "unavailable") unanswered.add(body.username);
    if (!["username_taken", "code_needed"].includes(code) || !unanswered.has(body.username)) throw error;
    return logIn(body).catch((/** @type {Json} */ refusal) => Promise.reject(refusal.code === "unauthorized" ? error : refusal));
  }
}
