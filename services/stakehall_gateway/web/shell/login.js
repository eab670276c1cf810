// Registering and logging in.

import { h, put, set } from "../kit/dom.js";
import { request } from "./api.js";
import { choice, field } from "./controls.js";
import { deviceSecret } from "./device.js";
import { openDialog } from "./dialogs.js";
import { session } from "./session.js";
import { t } from "./texts.js";
import { refusalInWords } from "./toasts.js";

/** Opens the dialog for a guest. Gives whether somebody is logged in afterwards.
 * @param {"register" | "log_in"} [mode] */
export async function loggedIn(mode = "register") {
  if (session.value) return true;
  const name = h("input", { name: "username", required: true, maxlength: 80, autocomplete: "username", autofocus: true });
  const password = h("input", { name: "password", type: "password", required: true, maxlength: 128 });
  const problem = h("p", { class: "problem", role: "alert" });
  const submit = h("button", { class: "button primary large" });
  const fields = h("div", { class: "stack" });

  /** @param {string} chosen */
  function show(chosen) {
    const isNew = chosen === "register";
    mode = isNew ? "register" : "log_in";
    set(name, { pattern: isNew ? "\\s*[A-Za-z0-9_\\-]{3,16}\\s*" : null, "data-mismatch": t("refusals.fields.name"), autocapitalize: "none", spellcheck: "false" });
    set(password, { minlength: isNew ? 6 : null, autocomplete: isNew ? "new-password" : "current-password" });
    put(
      fields,
      field(t("shell.name"), name, isNew ? t("shell.name_hint") : undefined),
      field(t("shell.password"), password, isNew ? t("shell.password_hint") : undefined),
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
      session.set(await (mode === "register" ? signUp(body) : logIn(body)));
      dialog.close();
    } catch (error) {
      const isWrong = /** @type {Json} */ (error).code === "unauthorized";
      put(problem, isWrong ? t("shell.wrong_password") : refusalInWords(error));
    } finally {
      submit.disabled = false;
    }
  }

  const modes = choice(
    t("shell.welcome_note"),
    [["register", t("shell.new_here")], ["log_in", t("shell.have_account")]],
    [mode],
    { onChange: show },
  );
  show(mode);
  const form = h("form", { class: "stack", onsubmit: enter }, modes.element, fields, problem, submit);
  const dialog = openDialog(t("shell.welcome"), form);
  await dialog.closed;
  return session.value !== null;
}

/** The names whose sign-up got no answer, and so may have gone through. @type {Set<string>} */
const unanswered = new Set();

/** @param {{username: string, password: string}} body */
const logIn = (body) => request("POST", "/v1/tokens", { body, once: true });

/** @param {{username: string, password: string}} body */
async function signUp(body) {
  try {
    return await request("POST", "/v1/accounts", { body, once: true });
  } catch (error) {
    const { code } = /** @type {Json} */ (error);
    if (code === "unavailable") unanswered.add(body.username);
    if (code !== "username_taken" || !unanswered.has(body.username)) throw error;
    return logIn(body).catch((/** @type {Json} */ refusal) => Promise.reject(refusal.code === "unauthorized" ? error : refusal));
  }
}
