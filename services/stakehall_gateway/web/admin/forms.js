// The desk's forms. Each shows a refusal in itself, and keeps what was typed.

import { h, put } from "../kit/dom.js";
import { button, field } from "../shell/controls.js";
import { openDialog } from "../shell/dialogs.js";
import { t } from "../shell/texts.js";
import { refusalInWords } from "../shell/toasts.js";

/** For a name, an address or an id. */
export const VERBATIM = { autocomplete: "off", autocapitalize: "none", spellcheck: "false" };

/** The admin always gets the hall's own detail too. @param {unknown} error */
export function refusalInFull(error) {
  const words = refusalInWords(error);
  const { code, message } = /** @type {import("../shell/api.js").Refusal} */ (error);
  if (code === "banned") return t("admin.own_ban");
  return !message || words.includes(message) ? words : `${words} (${message})`;
}

/** Runs `work`, and puts its refusal in `problem`. @param {HTMLElement} problem @param {() => unknown} work */
export async function attempt(problem, work) {
  try {
    await work();
    put(problem);
  } catch (error) {
    if (!(error instanceof DOMException && error.name === "AbortError")) put(problem, refusalInFull(error));
  }
}

export const problemLine = () => h("p", { class: "problem", role: "alert" });

/** @param {string} verb @param {string} [kind] */
export const submitButton = (verb, kind = "primary") => h("button", { class: `button ${kind}` }, verb);

/** A form that ignores Enter while its work goes on. @param {Child} fields @param {Child} buttons @param {() => unknown} work */
export function actionForm(fields, buttons, work) {
  const problem = problemLine();
  const form = h("form", { class: "stack desk-form" }, fields, problem, buttons);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (form.ariaBusy) return;
    form.ariaBusy = "true";
    put(problem);
    await attempt(problem, work).finally(() => (form.ariaBusy = null));
  });
  return form;
}

/**
 * A dialog that closes once its work is done. Gives whether it was.
 * @param {{title: string, verb: string, kind?: string}} words @param {Child} fields @param {() => unknown} work
 */
export async function ask({ title, verb, kind = "danger" }, fields, work) {
  const buttons = h("div", { class: "row end" }, button(t("shell.cancel"), () => dialog.close()), submitButton(verb, kind));
  const form = actionForm(fields, buttons, async () => {
    await work();
    dialog.close("done");
  });
  const dialog = openDialog(title, form);
  return (await dialog.closed) === "done";
}

/** @param {string} label @param {import("../kit/dom.js").Props} props @param {string} [hint] */
export function textField(label, props, hint) {
  const input = h("input", props);
  return { input, element: field(label, input, hint), value: () => input.value.trim() };
}

export const playerField = () => textField(t("admin.player"), { ...VERBATIM, required: true, maxlength: 80, pattern: ".*\\S.*" });

/** Why chips are moved. */
export function reasonField() {
  return textField(t("admin.reason"), { required: true, pattern: ".*\\S.*", maxlength: 200, autocomplete: "off" }, t("admin.refunds.reason_hint"));
}

/** @param {string} label @param {() => unknown} [onChange] */
export function tick(label, onChange) {
  const input = h("input", { type: "checkbox", onchange: onChange });
  return { input, element: h("label", { class: "desk-tick" }, input, label) };
}
