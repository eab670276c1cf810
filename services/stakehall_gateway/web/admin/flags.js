// Play that looks like farming, with the matches behind it.

import { chipCount } from "../kit/chips.js";
import { h, put } from "../kit/dom.js";
import { path } from "../shell/api.js";
import { button, iconButton } from "../shell/controls.js";
import { gameName } from "../shell/games.js";
import { hasPage, shownName, t } from "../shell/texts.js";
import { formatMoment } from "../shell/times.js";
import { asAdmin } from "./access.js";
import { fetchFlags } from "./flag-count.js";
import { ask, attempt, problemLine } from "./forms.js";
import { askFlagReversal } from "./refund-dialogs.js";

/** @typedef {{match: string | null, tournament: string | null, hand: number | null, game: string, at: number, winners: string[], losers: string[], chips: number}} FlaggedMatch */
/** @typedef {{id: string, kind: string, players: string[], chips: number, at: number, total: number, matches: FlaggedMatch[]}} Flag */

const MOST_NAMED = 12;

/** @param {HTMLElement} root @param {Visit} visit */
export async function show(root, { signal }) {
  const [list, problem] = [h("div", { class: "stack" }), problemLine()];

  /** @returns {Promise<void>} */
  function refresh() {
    return attempt(problem, async () => {
      const { flags, more } = await fetchFlags(signal);
      const cards = flags.map((/** @type {Flag} */ flag) => card(flag, refresh));
      put(list, cards.length ? cards : h("p", { class: "panel" }, t("admin.flags.none")), more && h("p", { class: "quiet" }, t("admin.flags.more")));
    });
  }

  await refresh();
  put(root, h("div", { class: "desk-line desk-lead" }, h("p", { class: "quiet" }, t("admin.flags.note")), iconButton("refresh", t("admin.refresh"), refresh)), problem, list);
}

/** @param {Flag} flag @param {() => unknown} refresh */
function card(flag, refresh) {
  const { id, kind, players, chips, at, total, matches } = flag;
  const [taker, ...givers] = players;
  const title = `${shownName(taker)}: ${t(`admin.flags.kinds.${kind}`)}`;
  const named = givers.slice(0, MOST_NAMED).map((player, place) => [place > 0 && ", ", playerLink(player)]);
  const dismiss = () => ask({ title: t("admin.flags.dismiss.title"), verb: t("admin.flags.dismiss.verb"), kind: "primary" }, [h("p", {}, h("b", {}, title)), h("p", {}, t("admin.flags.dismiss.note"))], () => asAdmin("POST", path`/v1/admin/flags/${id}/dismiss`));
  return h(
    "section",
    { class: "panel desk-case", "aria-label": title },
    h("header", {}, h("h2", {}, playerLink(taker), ": ", t(`admin.flags.kinds.${kind}`)), chips > 0 ? chipCount(chips) : h("span")),
    h("p", {}, t(`admin.flags.why.${kind}`, { player: shownName(taker) })),
    h("p", {}, t("admin.flags.with"), " ", named, givers.length > MOST_NAMED && ` (+${givers.length - MOST_NAMED})`),
    h("details", {}, h("summary", {}, t("admin.flags.matches", { count: total, time: formatMoment(at) })), h("ul", { class: "desk-rows" }, matches.map(matchRow))),
    h(
      "div",
      { class: "row end" },
      button(t("admin.flags.dismiss.verb"), () => dismiss().then(refresh)),
      button(t("admin.flags.reverse", { count: matches.length }), () => askFlagReversal(id, title).then(refresh), { class: "button danger" }),
    ),
  );
}

/** @param {string} player */
const playerLink = (player) => (hasPage(player) ? h("a", { href: path`#/players/${player}` }, shownName(player)) : shownName(player));

/** @param {FlaggedMatch} flagged */
function linkTo({ match, tournament, hand, game }) {
  if (!match) return h("a", { href: path`#/tournaments/${String(tournament)}` }, t("admin.flags.tournament", { game: gameName(game) }));
  if (hand === null) return h("a", { href: path`#/matches/${match}` }, gameName(game));
  const room = match.replace(/^\d+-room-/, "");
  return h("a", { href: path`#/rooms/${room}/hands/${String(hand)}` }, t("admin.flags.hand", { hand: String(hand) }));
}

/** @param {FlaggedMatch} flagged */
function matchRow(flagged) {
  const { at, winners, losers, chips } = flagged;
  const [won, lost] = [winners, losers].map((players) => players.map(shownName).join(", "));
  const title = h("p", {}, linkTo(flagged), chips ? chipCount(chips) : h("small", {}, t("hall.free")), h("small", {}, formatMoment(at)));
  return h("li", {}, h("div", {}, title, h("small", {}, t("admin.flags.result", { won, lost }))));
}
