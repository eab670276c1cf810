// Blocking a player's invitations, and muting their chat.

import { h, put } from "../kit/dom.js";
import { get, path, request } from "../shell/api.js";
import { button, panel } from "../shell/controls.js";
import { openDialog } from "../shell/dialogs.js";
import { t } from "../shell/texts.js";

/** @typedef {"blocked" | "muted"} List */
/** @typedef {Record<List, string[]>} Lists */

/** @type {List[]} */
const LISTS = ["blocked", "muted"];

/** @param {AbortSignal} [signal] @returns {Promise<Lists>} */
export const fetchBlocks = (signal) => get("/v1/profile/blocks", undefined, signal);

/** @param {List} list @param {string} player @param {boolean} isListed */
const setListed = (list, player, isListed) => request(isListed ? "PUT" : "DELETE", path`/v1/profile/${list}/${player}`);

/** Two buttons, which each say what a press will do.
 * @param {string} player @param {Lists} lists @param {() => unknown} [onChange] */
export function blockButtons(player, lists, onChange) {
  const buttons = LISTS.map((list) => {
    let isListed = lists[list].includes(player);
    const label = () => t(`own.${list}.${isListed ? "remove" : "add"}`);
    const element = button(label(), async () => {
      await setListed(list, player, !isListed);
      isListed = !isListed;
      put(element, label());
      onChange?.();
    });
    return element;
  });
  return h("div", { class: "row" }, buttons);
}

/** @param {string} player @param {() => unknown} onChange */
export async function openBlockDialog(player, onChange) {
  openDialog(player, h("p", { class: "quiet" }, t("own.blocks_note")), blockButtons(player, await fetchBlocks(), onChange));
}

/** @param {Lists} lists */
export function blocksPanel(lists) {
  const rows = LISTS.flatMap((list) =>
    lists[list].map((player) => {
      const undo = async () => {
        await setListed(list, player, false);
        row.remove();
      };
      const name = h("span", {}, h("a", { href: path`#/players/${player}` }, player), " ", h("small", {}, t(`own.${list}.is`)));
      const row = h("li", { class: "row spread" }, name, button(t(`own.${list}.remove`), undo));
      return row;
    }),
  );
  return panel(t("own.blocks"), h("p", { class: "quiet" }, t("own.blocks_hint")), rows.length > 0 && h("ul", { class: "stack" }, rows));
}
