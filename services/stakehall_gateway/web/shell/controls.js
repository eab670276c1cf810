// Buttons, fields and panels that every screen shares.

import { h } from "../kit/dom.js";
import { icon } from "../kit/icons.js";
import { newId } from "./api.js";
import { publicUrl, t } from "./texts.js";
import { showRefusal, toast } from "./toasts.js";

const OWN_MACHINE = /^(127\.[\d.]+|0\.0\.0\.0|\[::1?\]|(.+\.)?localhost)$/;

/**
 * A button that ignores presses while its work goes on, and shows a refusal in words.
 * @param {Child} label @param {() => unknown} work @param {import("../kit/dom.js").Props} [props]
 */
export function button(label, work, props = {}) {
  const element = h("button", { type: "button", class: "button", ...props }, label);
  element.addEventListener("click", async () => {
    if (element.ariaBusy) return;
    element.ariaBusy = "true";
    try {
      await work();
    } catch (error) {
      showRefusal(error);
    } finally {
      element.ariaBusy = null;
    }
  });
  return element;
}

/** @param {Parameters<typeof icon>[0]} name @param {string} label @param {() => unknown} work */
export function iconButton(name, label, work) {
  return button(icon(name), work, { class: "button round", "aria-label": label, title: label });
}

/** @param {string} label @param {HTMLElement} input @param {string} [hint] */
export function field(label, input, hint) {
  input.id ||= newId();
  if (hint) input.setAttribute("aria-describedby", `${input.id}-hint`);
  const small = hint && h("small", { id: `${input.id}-hint` }, hint);
  return h("div", { class: "field" }, h("label", { for: input.id }, label), input, small);
}

/**
 * A row of pills, of which one is chosen, or with `many` any number.
 * @param {string} legend @param {[value: string, label: Child][]} options @param {string[]} chosen
 * @param {{many?: boolean, onChange?: (value: string) => unknown}} [settings]
 */
export function choice(legend, options, chosen, { many, onChange } = {}) {
  const [name, type] = [newId(), many ? "checkbox" : "radio"];
  const inputs = options.map(([value]) =>
    h("input", { type, name, value, checked: chosen.includes(value), onchange: () => onChange?.(value) }),
  );
  const pills = options.map(([, label], place) => h("label", { class: "pill" }, inputs[place], label));
  return {
    element: h("fieldset", { class: "field" }, h("legend", {}, legend), h("div", { class: "pills" }, pills)),
    values: () => inputs.filter((input) => input.checked).map((input) => input.value),
  };
}

/** @param {string} title @param {Child[]} content */
export function panel(title, ...content) {
  return h("section", { class: "panel" }, h("h2", { class: "eyebrow" }, title), content);
}

/** The address of a route, to give to somebody else. @param {string} hash */
export function sharedLink(hash) {
  return `${publicUrl()}/${hash}`;
}

/** @param {string} hash */
export function linkBox(hash) {
  const input = h("input", { readonly: true, value: sharedLink(hash), "aria-label": t("shell.link") });
  input.addEventListener("focus", () => input.select());
  const copy = async () => {
    input.select();
    // Over plain HTTP there is no clipboard API.
    const copied = await navigator.clipboard?.writeText(input.value).then(() => true, () => false);
    toast(t(copied || document.execCommand("copy") ? "shell.copied" : "shell.copy_it"));
  };
  const box = h("div", { class: "link-box" }, input, button([icon("link"), t("shell.copy")], copy));
  return h("div", { class: "field" }, box, OWN_MACHINE.test(new URL(publicUrl()).hostname) && h("small", {}, t("shell.local_link")));
}
