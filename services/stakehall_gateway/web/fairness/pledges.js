// The page's pledges. Every tab shares their secrets, and whichever sees a match open reveals.

import { isPassing } from "../client/deal-warnings.js";
import { Pledges } from "../client/pledges.js";
import { webStore } from "../client/web-store.js";
import { get, path, post } from "../shell/api.js";
import { gameName, getGame, learnGameNames } from "../shell/games.js";
import { socket } from "../shell/socket.js";
import { storageKey } from "../shell/state.js";
import { shownName, t } from "../shell/texts.js";
import { toast } from "../shell/toasts.js";
import { dropWarning, warn } from "../shell/warnings.js";

const PREFIX = storageKey("deal-");

export const pledges = new Pledges({
  store: webStore(() => localStorage, PREFIX),
  socket,
  hasChance: async (game) => (await getGame(game)).has_chance,
  history: async (match, after) => (await get(path`/v1/matches/${match}/history`, { after })).steps,
  rejoin: (tournament, pledge) => post(path`/v1/tournaments/${tournament}/join`, { pledge }),
  onWarning: (warning) => (isPassing(warning) ? learnGameNames().then(() => toast(inWords(warning))) : showWarning()),
});

/** @param {import("../client/deal-warnings.js").Warning} warning */
function inWords({ kind, game, players }) {
  return `${gameName(game)}: ${players ? leftOutInWords(players) : t(`fair.warning.${kind}`)}`;
}

/** The oldest that the player has not read is shown, so that many cannot fill the screen. */
async function showWarning() {
  if (pledges.warnings.unread().length) await learnGameNames();
  const [warning] = pledges.warnings.unread();
  if (!warning) return dropWarning("deal");
  const onRead = () => (pledges.warnings.dismiss(warning), showWarning());
  warn("deal", () => inWords(warning), onRead);
}

export function startDealWarnings() {
  addEventListener("storage", ({ key }) => key?.startsWith(`${PREFIX}warning`) && showWarning());
  showWarning();
}

/** @param {(string | null)[]} players */
export const leftOutInWords = (players) => t("fair.live.left_out", { names: players.map((name) => shownName(name ?? "?")) });
