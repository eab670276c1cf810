// One game: what it is, and the ways to start playing it.

import { pledges } from "../fairness/pledges.js";
import { h, loadStyle, put } from "../kit/dom.js";
import { icon } from "../kit/icons.js";
import { goTo, quickMatch } from "../lobby/actions.js";
import { lobbyGlance } from "../lobby/glance.js";
import { path, postOnce } from "../shell/api.js";
import { button, panel } from "../shell/controls.js";
import { getGame, learnGameNames, paragraphs, picture } from "../shell/games.js";
import { readyToPlay } from "../shell/login.js";
import { t } from "../shell/texts.js";
import { screenTitle } from "../shell/title.js";
import { termsForm } from "../terms/form.js";
import { botLevelField } from "./bot-level.js";

/** @param {HTMLElement} root @param {Visit} visit */
export async function show(root, { params, query, signal }) {
  const styles = ["/web/screens/hall.css", "/web/lobby/lobby.css"].map(loadStyle);
  const [game] = await Promise.all([getGame(params.game, signal), learnGameNames(), ...styles]);
  screenTitle.set(game.name);
  const form = termsForm(game, { invited: query.get("invite") ?? "" });
  const level = botLevelField(game);

  /** @param {Json} terms */
  async function open(terms) {
    if (!(await readyToPlay(terms.stake))) return;
    const pledge = game.has_chance ? pledges.draw(game.id) : undefined;
    await postOnce("/v1/tables", { game: game.id, private: form.isPrivate(), ...terms }, { pledge }).then(goTo, form.explain);
  }

  /** In one call, so that no failure leaves a table open with no bot at it. */
  function playBot() {
    const terms = form.terms();
    return form.hasValidOptions() && open({ ...terms, stake: 0, bots: terms.seats - 1, level: level.value() });
  }

  const openTable = () => form.isValid() && open({ ...form.terms(), invite: form.invited(), open_seats: true });
  const bot = button([icon("bot"), t("hall.play_bot")], playBot, { class: "button primary large" });
  const quick = button([icon("bolt"), t("lobby.quick_match")], () => form.isValid() && quickMatch({ game: game.id, ...form.terms() }).catch(form.explain), { class: "button large" });
  // Neither would be played against the players who are named, and a quick match is never private.
  form.onInvite(() => {
    bot.disabled = form.invited().length > 0;
    quick.disabled = bot.disabled || form.isPrivate();
  });

  const isChallenge = form.invited().length > 0;
  const start = h(
    "div",
    { class: "panel start" },
    isChallenge && h("h2", {}, t("hall.challenge")),
    form.table,
    !isChallenge && game.has_bot && [level.element, bot, h("p", { class: "divider" }, t("hall.or_people"))],
    form.stake,
    !isChallenge && [quick, h("small", {}, t("lobby.quick_match_note"))],
    form.invite,
    button([icon("people"), t("hall.open_table")], openTable, { class: `button large ${isChallenge ? "primary" : ""}` }),
    isChallenge && h("a", { href: path`#/games/${game.id}` }, t("hall.other_ways")),
  );
  put(
    root,
    h(
      "div",
      { class: "game-page" },
      h("header", { class: "game-title" }, picture(game.id), h("div", {}, h("h1", {}, game.name), h("p", { class: "quiet" }, game.tagline))),
      h("div", { class: "game-start stack" }, start),
      h(
        "div",
        { class: "stack" },
        game.guide.play && panel(t("match.how_played"), paragraphs(game.guide.play)),
        game.guide.win && panel(t("match.how_won"), paragraphs(game.guide.win)),
        lobbyGlance({ most: 5, game: game.id, signal }),
        h("p", {}, h("a", { href: path`#/leaderboards/${game.id}` }, t("account.leaderboard"))),
        game.tournament_formats.length > 0 && h("p", {}, h("a", { href: path`#/tournaments/new?game=${game.id}` }, t("tournament.host"))),
      ),
    ),
  );
}
