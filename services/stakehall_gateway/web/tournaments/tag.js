// Names the tournament that a match or a line of a statement belongs to.

import { h } from "../kit/dom.js";
import { path } from "../shell/api.js";
import { withKey } from "../shell/link-key.js";
import { t } from "../shell/texts.js";

/** @param {{id: string}} tag */
export const tagAddress = ({ id }) => withKey(path`#/tournaments/${id}`, id);

/** @param {{id: string, name: string, round?: number | null}} tag */
export function tournamentLink(tag) {
  return h("a", { class: "tournament-tag", href: tagAddress(tag) }, h("bdi", {}, tag.name), tag.round ? [" · ", h("span", {}, t("tournament.round", { round: tag.round }))] : null);
}
