// The page's pledges. Every tab shares their secrets, and whichever sees a match open reveals.

import { Pledges } from "../client/pledges.js";
import { webStore } from "../client/web-store.js";
import { get, path } from "../shell/api.js";
import { gameName, getGame, learnGameNames } from "../shell/games.js";
import { socket } from "../shell/socket.js";
import { shownName, t } from "../shell/texts.js";
import { toast } from "../shell/toasts.js";
import { dropWarning, warn } from "../shell/warnings.js";

const PREFIX = "deal-";

export const pledges = new Pledges({
  store: webStore(() => localStorage, PREFIX),
  socket,
  hasChance: async (game) => (await getGame(game)).has_chance,
  history: async (match, after) => (await get(path`/v1/matches/${match}/history`, { after })).steps,
  onWarning({ kind, game, players = [] }) {
    if (kind === "left_out") learnGameNames().then(() => toast(`${gameName(game)}: ${leftOutInWords(players)}`));
    else showWarning();
  },
});

/** The oldest that the player has not read is shown, so that many cannot fill the screen. */
async function showWarning() {
  const unread = () => pledges.warnings().find(({ isDismissed }) => !isDismissed);
  if (unread()) await learnGameNames();
  const warning = unread();
  if (!warning) return dropWarning("deal");
  const onRead = () => (pledges.dismiss(warning), showWarning());
  warn("deal", () => `${gameName(warning.game)}: ${t(`fair.warning.${warning.kind}`)}`, onRead);
}

export function startDealWarnings() {
  addEventListener("storage", ({ key }) => key?.startsWith(`${PREFIX}warning`) && showWarning());
  showWarning();
}

/** @param {(string | null)[]} players */
export const leftOutInWords = (players) => t("fair.live.left_out", { names: players.map((name) => shownName(name ?? "?")) });
