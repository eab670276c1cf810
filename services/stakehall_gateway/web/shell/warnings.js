// Warnings above every screen. Each stays until the player says that they have read it.

import { byId, h, put } from "../kit/dom.js";
import { button } from "./controls.js";
import { language, t } from "./texts.js";

const bar = h("div", { class: "warnings", role: "alert" });
/** @type {Map<string, {words: () => string, onRead: () => unknown}>} */
const warnings = new Map();

language.watch(draw);

/** It takes the place of an earlier one of its kind. @param {string} kind @param {() => string} words @param {() => unknown} [onRead] */
export function warn(kind, words, onRead = () => {}) {
  warnings.set(kind, { words, onRead });
  draw();
}

/** @param {string} kind */
export function dropWarning(kind) {
  if (warnings.delete(kind)) draw();
}

function draw() {
  if (!warnings.size) return bar.remove();
  const rows = [...warnings].map(([kind, { words, onRead }]) => {
    const read = button(t("warnings.read"), () => {
      onRead();
      dropWarning(kind);
    });
    return h("div", { "data-warning": kind }, h("p", {}, words()), read);
  });
  byId("screen").before(put(bar, rows));
}
