// The wallet: the balance, the daily top-up and the statement.

import { chipCount } from "../kit/chips.js";
import { h, loadStyle, put } from "../kit/dom.js";
import { get, path, request } from "../shell/api.js";
import { button, panel } from "../shell/controls.js";
import { gameName, learnGameNames } from "../shell/games.js";
import { render } from "../shell/router.js";
import { saveFile } from "../shell/save-file.js";
import { playSound } from "../shell/sound.js";
import { formatNumber, has, t } from "../shell/texts.js";
import { formatMoment } from "../shell/times.js";
import { screenTitle } from "../shell/title.js";
import { wallet } from "../shell/wallet.js";
import { figureRow, figures, gain, paged, playerOrPrompt } from "./records.js";

/** @param {HTMLElement} root @param {Visit} visit */
export async function show(root, { signal }) {
  screenTitle.set(t("account.wallet"));
  if (!playerOrPrompt(root)) return;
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
    wallet.set(await request("POST", "/v1/wallet/top-up", { once: true }));
    playSound("chips", 0.8);
  }

  if (claimable) return button(t("account.claim", values), claim, { class: "button primary" });
  const next = nextAt && nextAt > Date.now() ? t("account.top_up_next", { when: formatMoment(nextAt) }) : "";
  return h("small", {}, t("account.top_up_note", values), " ", next);
}

/** @param {Json} line */
function lineRow({ at, kind, chips, balance, match, game, reason }) {
  const what = h("b", {}, has(`account.kinds.${kind}`) ? t(`account.kinds.${kind}`) : kind);
  const room = /^\d+-room-(.+)/.exec(match ?? "")?.[1];
  const where = game && [" · ", h("a", { href: room ? path`#/rooms/${room}` : path`#/matches/${match}` }, gameName(game))];
  // Any other reason is a code, which the kind has already put in words.
  const note = reason && ["adjusted", "match_reversed"].includes(kind) && [" · ", h("bdi", {}, reason)];
  return figureRow([[what, where, note, h("small", {}, formatMoment(at))], gain(chips), formatNumber(balance)]);
}
