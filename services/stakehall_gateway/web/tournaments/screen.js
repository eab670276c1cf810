// A tournament, from the call for entries to the podium.

import { h, loadStyle, put, set } from "../kit/dom.js";
import { includesMe } from "../lobby/engagements.js";
import { learnTournament } from "../lobby/own-tournaments.js";
import { path } from "../shell/api.js";
import { chatBox } from "../shell/chat.js";
import { choice, panel } from "../shell/controls.js";
import { picture, usualTurnTime } from "../shell/games.js";
import { shownName, t } from "../shell/texts.js";
import { screenTitle } from "../shell/title.js";
import { termsLine } from "../terms/words.js";
import { detailsPanels } from "./details.js";
import { followTournament } from "./follow.js";
import { boardsView } from "./results/boards.js";
import { bracketView } from "./results/bracket.js";
import { crosstableView } from "./results/crosstable.js";
import { entrantsView } from "./results/entrants.js";
import { standingsView } from "./results/standings.js";
import { statusCard } from "./status.js";
import { outline } from "./words.js";

const STYLES = ["/web/screens/records.css", "/web/tournaments/event.css", "/web/tournaments/results/results.css"];
const wide = matchMedia("(min-width: 1180px)");

/** By tournament, the view that the reader chose, to come back to from a board. @type {Map<string, string>} */
const chosenViews = new Map();

/** @param {HTMLElement} root @param {Visit} visit */
export async function show(root, visit) {
  const { signal } = visit;
  const [latest] = await Promise.all([followTournament(visit), ...STYLES.map(loadStyle)]);
  const { id, name, game, organiser } = latest.value;
  const status = await statusCard(latest, signal);
  const [results, details] = [resultsOf(latest, signal), detailsPanels(latest.value)];
  const chat = chatBox(id, { signal, address: path`/v1/tournaments/${id}/chat`, closedNote: t("refusals.causes.chat_for_entrants") });
  const facts = h("p");

  function draw() {
    const tournament = latest.value;
    put(facts, outline(tournament), tournament.private && ` · ${t("tournament.private")}`);
    // Sending the link is all that an organiser has to do before the start.
    const below = tournament.state === "open" && includesMe([organiser]) ? results.element : details.rules;
    if (below.previousElementSibling !== details.share) below.before(details.share);
    for (const part of [status, results, details]) part.draw(tournament);
    chat.allow(includesMe([...tournament.players, tournament.organiser]));
    learnTournament(tournament);
  }

  const by = h("small", {}, t("tournament.organised_by", { name: shownName(organiser) }));
  const title = h("header", { class: "event-title" }, picture(game), h("div", {}, h("h1", {}, h("bdi", {}, name)), facts, termsLine(withTurnTime(latest.value)), by));
  const side = h("div", { class: "event-side stack" }, details.prizes, panel(t("chat.title"), chat.element), details.share, details.rules);
  screenTitle.set(name);
  put(root, h("div", { class: "event" }, h("div", { class: "stack" }, title, status.element, results.element), side));
  latest.watch(draw, signal);
  draw();
}

/** Entrants commit to many matches, so they are told the pace even where it is the usual one. @param {Tournament} tournament */
function withTurnTime({ game, options }) {
  const turnTime = !options.clock && usualTurnTime(game);
  return { game, options: turnTime ? { turn_time: turnTime, ...options } : options };
}

/** The entrants, and from the start a choice of views. Only those in sight are drawn.
 * @param {import("../shell/state.js").State<Tournament>} latest @param {AbortSignal} signal */
function resultsOf(latest, signal) {
  const { id, format } = latest.value;
  const entrants = entrantsView();
  /** @type {Record<string, {element: HTMLElement, draw: (tournament: Tournament) => void}>} */
  const views =
    format === "knockout"
      ? { bracket: bracketView(), standings: standingsView(), boards: boardsView() }
      : { standings: standingsView(), boards: boardsView(), crosstable: crosstableView() };
  const names = Object.keys(views);
  const tabs = choice(t("tournament.view"), names.map((name) => [name, t(`tournament.views.${name}`)]), [], {
    onChange(name) {
      chosenViews.set(id, name);
      draw(latest.value);
    },
  }).element;
  tabs.querySelector("legend")?.classList.add("unseen");
  const body = h("div", { class: "event-views" }, entrants.element, Object.values(views).map(({ element }) => element));

  /** @param {Tournament} tournament */
  function draw(tournament) {
    const [hasBegun, chosen] = [tournament.rounds.length > 0, chosenViews.get(id) ?? names[0]];
    // A wide screen has room for the boards beside the standings.
    const isPair = hasBegun && wide.matches && ["standings", "boards"].includes(chosen);
    const shown = isPair ? ["standings", "boards"] : [hasBegun ? chosen : "entrants"];
    tabs.hidden = !hasBegun;
    for (const input of tabs.querySelectorAll("input")) {
      input.checked = input.value === shown[0];
      set(/** @type {HTMLElement} */ (input.parentElement), { hidden: wide.matches && input.value === "boards" });
    }
    set(body, { "data-pair": isPair });
    for (const [name, view] of Object.entries({ ...views, entrants })) {
      view.element.hidden = !shown.includes(name);
      if (!view.element.hidden) view.draw(tournament);
    }
  }

  wide.addEventListener("change", () => draw(latest.value), { signal });
  return { element: h("div", { class: "stack" }, tabs, body), draw };
}
