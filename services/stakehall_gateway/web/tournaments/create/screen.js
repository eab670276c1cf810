// Creating a tournament. Every field has a default, so one press is enough.

import { h, loadStyle, put } from "../../kit/dom.js";
import { memberOrPrompt } from "../../screens/records.js";
import { path, postOnce } from "../../shell/api.js";
import { choice, field } from "../../shell/controls.js";
import { gameSelect, getGame, listGames, picture } from "../../shell/games.js";
import { go } from "../../shell/router.js";
import { remembered } from "../../shell/state.js";
import { language, t } from "../../shell/texts.js";
import { screenTitle } from "../../shell/title.js";
import { refusalInWords } from "../../shell/toasts.js";
import { membersOnly } from "../../shell/visibility.js";
import { stakeField } from "../../terms/form.js";
import { optionsForm } from "../../terms/options-form.js";
import { formatFields, pauseField, prizesField, startField } from "./fields.js";

const LONGEST_NAME = 60;

const lastGame = remembered("tournament game", "chess");

/** @param {HTMLElement} root @param {Visit} visit */
export async function show(root, { query, signal }) {
  screenTitle.set(t("tournament.create.title"));
  if (!memberOrPrompt(root)) return;
  const [all] = await Promise.all([listGames(signal), loadStyle("/web/tournaments/list.css")]);
  const games = all.filter((game) => game.tournament_formats.length);
  const select = gameSelect(games, [query.get("game"), lastGame.value].find((id) => games.some((game) => game.id === id)) ?? "");
  const name = h("input", { maxlength: LONGEST_NAME, autocomplete: "off" });
  const invite = h("input", { autocomplete: "off", autocapitalize: "none", maxlength: 5000 });
  const listed = choice(t("tournament.create.listed"), [["anyone", t(membersOnly.value ? "hall.all_members" : "hall.anyone")], ["private", t("tournament.private")]], ["anyone"], { onChange: showInvite });
  const inviteField = field(t("tournament.create.invite"), invite, t("tournament.create.invite_hint"));
  const [prizes, start, pause] = [prizesField(), startField(), pauseField()];
  const [cover, playPlace, entryPlace] = [h("div"), h("div", { class: "place" }), h("div", { class: "place" })];
  const problem = h("p", { class: "problem", role: "alert" });
  let own = fieldsOf(await getGame(select.value, signal));

  /** The fields that depend on the game. @param {GameDetail} game */
  function fieldsOf(game) {
    const [format, options] = [formatFields(game), optionsForm(game, false)];
    const entry = stakeField(game, "tournament.create.entry");
    const day = new Date().toLocaleDateString(language.value, { weekday: "long" });
    name.placeholder = t("tournament.create.usual_name", { day, game: game.name });
    const showPrizes = () => (prizes.element.hidden = !(entry.input.valueAsNumber > 0));
    for (const type of ["input", "change"]) entry.element.addEventListener(type, showPrizes);
    showPrizes();
    put(cover, picture(game.id));
    put(playPlace, format.elements, options.element);
    put(entryPlace, entry.element);
    return { game, format, options, entry };
  }

  async function changeGame() {
    const game = await getGame(select.value, signal);
    if (game.id === select.value) own = fieldsOf(game);
  }

  function showInvite() {
    inviteField.hidden = listed.values()[0] !== "private";
  }

  async function create() {
    await changing;
    const { game, format, options, entry } = own;
    if (!(format.isValid() && options.isValid() && entry.input.reportValidity() && prizes.isValid() && start.isValid() && pause.isValid())) return;
    const terms = {
      name: name.value.trim() || name.placeholder,
      game: game.id,
      ...format.terms(),
      options: options.chosen(),
      entry: entry.input.valueAsNumber,
      prizes: prizes.value(),
      starts_at: start.value(),
      round_pause: pause.value(),
      private: !inviteField.hidden,
      invite: inviteField.hidden ? [] : invite.value.split(/[\s,]+/).filter(Boolean),
    };
    /** @type {Tournament | void} */
    const made = await postOnce("/v1/tournaments", terms).catch(options.explain);
    if (!made) return;
    lastGame.set(game.id);
    go(path`#/tournaments/${made.id}`, { replace: true });
  }

  /** @param {unknown} error */
  const explain = (error) => signal.aborted || put(problem, refusalInWords(error));

  /** @param {Event} event */
  async function submit(event) {
    event.preventDefault();
    if (form.ariaBusy) return;
    form.ariaBusy = "true";
    put(problem);
    await create().catch(explain).finally(() => (form.ariaBusy = null));
  }

  /** @type {Promise<unknown>} */
  let changing = Promise.resolve();
  select.addEventListener("change", () => (changing = changeGame()).catch(explain));
  showInvite();
  const form = h(
    "form",
    { class: "new-tournament", novalidate: true, onsubmit: submit },
    h("h1", {}, t("tournament.create.title")),
    h("div", { class: "panel" }, h("div", { class: "game-pick" }, cover, field(t("lobby.game"), select)), field(t("tournament.create.name"), name), playPlace),
    h("div", { class: "panel" }, entryPlace, prizes.element, start.element, pause.element, listed.element, inviteField),
    h("footer", {}, problem, h("button", { class: "button primary large" }, t("tournament.create.submit"))),
  );
  put(root, form);
}
