import { h } from "../kit/dom.js";
import { button, iconButton } from "./controls.js";
import { t } from "./texts.js";

/**
 * Opens a modal dialog. `closed` gives what `close` was called with, or "" if it was dismissed.
 * @param {string} title @param {Child[]} content
 */
export function openDialog(title, ...content) {
  const close = (value = "") => element.close(value);
  const heading = h("h2", {}, title);
  const dismiss = iconButton("close", t("shell.close"), close);
  const element = h("dialog", { "aria-label": title }, h("div", { class: "stack" }, heading, content, dismiss));
  dismiss.classList.add("dismiss");
  element.addEventListener("mousedown", (event) => event.target === element && close());
  /** @type {Promise<string>} */
  const closed = new Promise((done) => element.addEventListener("close", () => done(element.returnValue)));
  closed.then(() => element.remove());
  document.body.append(element);
  element.showModal();
  return { element, close, closed };
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/** @param {string} title @param {string} question @param {string} verb What the confirming button says.
 * @param {AbortSignal} [signal] Takes the question away, unanswered. */
export async function confirmed(title, question, verb, signal, look = "danger") {
  const no = button(t("shell.cancel"), () => dialog.close());
  const yes = button(verb, () => dialog.close("yes"), { class: `button ${look}` });
  const dialog = openDialog(title, h("p", {}, question), h("div", { class: "row end" }, no, yes));
  signal?.addEventListener("abort", () => dialog.close());
  return (await dialog.closed) === "yes";
}
