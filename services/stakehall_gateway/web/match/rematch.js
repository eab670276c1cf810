// The result's rematch button. The bar of calls has the ways to decline an offer, or take one back.

import { pledges } from "../fairness/pledges.js";
import { put } from "../kit/dom.js";
import { goTo } from "../lobby/actions.js";
import { engagements } from "../lobby/engagements.js";
import { path, post } from "../shell/api.js";
import { button } from "../shell/controls.js";
import { t } from "../shell/texts.js";

/** @param {Snapshot} snapshot @param {AbortSignal} signal */
export function rematchButton({ match, game }, signal) {
  const element = button(null, ask, { class: "button primary" });
  const isFor = (/** @type {LobbyTable} */ table) => table.rematch_of === match;

  async function ask() {
    /** @type {LobbyTable} */
    const table = await post(path`/v1/matches/${match}/rematch`, { pledge: pledges.draw(game) });
    if (table.match) goTo(table);
  }

  function draw() {
    const { tables, invitations } = engagements.value;
    element.disabled = tables.some(isFor);
    const label = t(element.disabled ? "lobby.rematch_offered" : invitations.some(isFor) ? "lobby.rematch_accept" : "lobby.rematch");
    if (element.textContent !== label) put(element, label);
  }

  engagements.watch(draw, signal);
  draw();
  return element;
}
