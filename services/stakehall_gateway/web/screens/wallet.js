// The wallet: the balance, the daily top-up and the statement.

import { chipCount } from "../kit/chips.js";
import { h, loadStyle, put } from "../kit/dom.js";
import { get, path, post } from "../shell/api.js";
import { button, panel } from "../shell/controls.js";
import { gameName, learnGameNames } from "../shell/games.js";
import { render } from "../shell/router.js";
import { saveFile } from "../shell/save-file.js";
import { playSound } from "../shell/sound.js";
import { formatNumber, has, t, textsOf } from "../shell/texts.js";
import { formatMoment } from "../shell/times.js";
import { screenTitle } from "../shell/title.js";
import { refreshWallet, wallet } from "../shell/wallet.js";
import { tournamentLink } from "../tournaments/tag.js";
import { figureRow, figures, gain, memberOrPrompt, paged } from "./records.js";

/** @param {HTMLElement} root @param {Visit} visit */
export async function show(root, { signal }) {
  screenTitle.set(t("account.wallet"));
  if (!memberOrPrompt(root)) return;
  const [balance, offer] = await Promise.all([
    get("/v1/wallet", undefined, signal),
    get("/v1/wallet/top-up", undefined, signal),
    learnGameNames(),
    loadStyle("/web/screens/records.css"),
  ]);
  const lines = h("tbody");
  const more = await paged(lines, "/v1/wallet/statement", { rowsOf: (page) => page.lines.map(lineRow), signal });
  const save = button(t("fair.download", { format: "CSV" }), () => saveFile("statement.csv", "/v1/wallet/statement.csv"));
  wallet.set(balance);
  wallet.watch((now) => now && (now.available !== balance.available || now.held !== balance.held) && render(), signal);
  put(
    root,
    h(
      "div",
      { class: "records stack" },
      h("h1", {}, t("account.wallet")),
      h(
        "div",
        { class: "balances" },
        panel(t("account.available"), chipCount(balance.available)),
        panel(t("account.held"), chipCount(balance.held)),
        offer.chips > 0 && panel(t("account.top_up"), topUp(offer)),
      ),
      h("div", { class: "heading" }, h("h2", {}, t("account.statement")), save),
      figures("statement", ["entry", "change", "balance"], lines),
      more,
    ),
  );
}

/** @param {{chips: number, claimable: boolean, next_at: number | null}} offer */
function topUp({ chips, claimable, next_at: nextAt }) {
  const values = { chips: formatNumber(chips) };

  async function claim() {
    // After a lost answer the repeat is refused, so the wallet says whether the chips have come.
    const refusal = await post("/v1/wallet/top-up").then(() => null, (error) => error);
    await refreshWallet();
    if (refusal && !wallet.value?.available) throw refusal;
    playSound("chips", 0.8);
  }

  if (claimable) return button(t("account.claim", values), claim, { class: "button primary" });
  const next = nextAt && nextAt > Date.now() ? t("account.top_up_next", { when: formatMoment(nextAt) }) : "";
  return h("small", {}, t("account.top_up_note", values), " ", next);
}

/** A `kind` is the ledger's word, and some cover chips that a player knows by different names. @param {Json} line */
function nameOf({ kind, outcome, chips, reason }) {
  // A room's line has a reason only if it is the house's rebuy or take-back.
  if (reason && /^(stack|room)_/.test(kind)) return t(`account.kinds.${reason}`);
  const own = kind === "match_reversed" && chips > 0 ? "stake_restored" : { drawn: "match_drawn", called_off: "match_called_off" }[String(outcome)];
  return has(`account.kinds.${own ?? kind}`) ? t(`account.kinds.${own ?? kind}`) : kind;
}

/** @param {Json} line */
function lineRow(line) {
  const { at, chips, balance, match, game, outcome, reason, note, tournament } = line;
  const room = /^\d+-room-(.+)/.exec(match ?? "")?.[1];
  const where = tournament ? [" · ", tournamentLink(tournament)] : game && [" · ", h("a", { href: room ? path`#/rooms/${room}` : path`#/matches/${match}` }, gameName(game))];
  const why = note ?? (outcome === "called_off" && textsOf().word(reason));
  return figureRow([[h("b", {}, nameOf(line)), where, why && [" · ", h("bdi", {}, why)], h("small", {}, formatMoment(at))], gain(chips), formatNumber(balance)]);
}
