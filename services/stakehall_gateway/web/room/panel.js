// The tabs beside a room's table. On a phone they are a drawer.

import { h, set } from "../kit/dom.js";
import { icon } from "../kit/icons.js";
import { button, iconButton } from "../shell/controls.js";
import { t } from "../shell/texts.js";

/** @typedef {{id: string, label: string, content: Child, onOpen?: () => unknown}} Tab */

/** @param {string} label @param {Tab[]} tabs */
export function sidePanel(label, tabs) {
  const heads = tabs.map(({ id, label }, place) =>
    h("button", { type: "button", role: "tab", id: `tab-${id}`, "aria-controls": `page-${id}`, onclick: () => choose(place) }, label),
  );
  const pages = tabs.map(({ id, content }) => h("div", { role: "tabpanel", id: `page-${id}`, "aria-labelledby": `tab-${id}` }, content));
  const list = h("div", { role: "tablist", "aria-label": label, onkeydown: onArrow }, heads);
  const opener = button(icon("chat"), () => slide(opener.ariaExpanded !== "true"), { class: "button cash-opener", "aria-label": label, "aria-expanded": false });
  const top = h("div", { class: "cash-tabs" }, list, iconButton("close", t("shell.close"), () => slide(false)));
  const element = h("aside", { class: "panel cash-panel", "aria-label": label }, top, pages);
  let chosen = 0;

  /** @param {number} place */
  function choose(place) {
    chosen = place;
    heads.forEach((head, each) => set(head, { "aria-selected": each === place, tabindex: each === place ? 0 : -1 }));
    pages.forEach((page, each) => (page.hidden = each !== place));
    for (const marked of [heads[place], opener]) set(marked, { "data-news": false });
    tabs[place].onOpen?.();
  }

  /** @param {KeyboardEvent} event */
  function onArrow({ key }) {
    const step = { ArrowLeft: tabs.length - 1, ArrowRight: 1 }[key];
    if (!step) return;
    choose((chosen + step) % tabs.length);
    heads[chosen].focus();
  }

  /** @param {boolean} isOpen */
  function slide(isOpen) {
    set(element, { "data-open": isOpen });
    set(opener, { "aria-expanded": isOpen });
    if (isOpen) choose(chosen);
    (isOpen ? heads[chosen] : opener).focus();
  }

  /** @param {string} id */
  const isShowing = (id) => tabs[chosen].id === id && element.getClientRects().length > 0;

  element.addEventListener("keydown", (event) => void (event.key === "Escape" && !event.defaultPrevented && slide(false)));
  choose(0);
  return {
    element,
    opener,
    isShowing,
    /** Marks a tab that is out of sight as having news. @param {string} id */
    flag(id) {
      if (!isShowing(id)) for (const marked of [heads[tabs.findIndex((tab) => tab.id === id)], opener]) set(marked, { "data-news": true });
    },
  };
}
