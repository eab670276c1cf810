// What surrounds a board, live or in a replay: the guide, the pot, the players, the log and the result.

import { chipCount } from "../kit/chips.js";
import { arrange, h, loadStyle, put, set } from "../kit/dom.js";
import { seatPlate, seatsFromMine } from "../kit/seats.js";
import { get, path } from "../shell/api.js";
import { panel } from "../shell/controls.js";
import { getGame, paragraphs, picture } from "../shell/games.js";
import { keepKey, keyFor } from "../shell/link-key.js";
import { formatNumber, language, t } from "../shell/texts.js";
import { screenTitle } from "../shell/title.js";
import { playInWords } from "../terms/words.js";
import { tournamentLink } from "../tournaments/tag.js";
import { gameLog } from "./log.js";
import { headline, resultCard } from "./result.js";
import { isUndealt } from "./shuffling.js";
import { loadView, mountView } from "./stage.js";

const wide = matchMedia("(min-width: 1020px)");

/**
 * @param {string} match
 * @param {object} options
 * @param {AbortSignal} options.signal @param {boolean} [options.replay]
 * @param {(snapshot: Snapshot) => Child} [options.resultButtons]
 * @param {(snapshot: Snapshot, events: GameEvent[]) => void} [options.onBegun]
 * @param {(snapshot: Snapshot, events: GameEvent[]) => void} [options.onSettled]
 */
export async function openLayout(match, { signal, replay, resultButtons, onBegun, onSettled }) {
  /** @type {MatchTerms} */
  const terms = await get(path`/v1/matches/${match}/terms`, { lang: language.value, ...keyFor(match) }, signal);
  const [game, view] = await Promise.all([getGame(terms.game, signal), loadView(terms.game), loadStyle("/web/match/match.css")]);
  signal.throwIfAborted();
  screenTitle.set(game.name);
  if (terms.tournament) keepKey(terms.tournament.id, keyFor(match).key);

  const log = gameLog(game, (event) => board.logLine?.(event));
  const [players, pot, turn, lastMove, outcome, tools, side] = ["players", "pot", "turn", "last-move", "outcome", "tools", "place"].map(
    (name) => h("div", { class: name }),
  );
  /** @type {ReturnType<typeof seatPlate>[]} */
  const plates = [];
  const { element: boardElement, stage, board, notice, command, show } = mountView(view, game, {
    rules: terms.rules,
    signal,
    replay,
    onBegun(snapshot, events) {
      // Until a step's motion ends, only whose move it is may be told: the rest would give it away.
      if (!snapshot.result) drawTurn(snapshot);
      onBegun?.(snapshot, events);
    },
    onSettled(snapshot, events) {
      drawTurn(snapshot);
      drawStanding(snapshot);
      onSettled?.(snapshot, events);
    },
  });

  /** @param {Snapshot} snapshot */
  function drawTurn(snapshot) {
    const isDealt = !isUndealt(snapshot);
    const status = isDealt ? board.status?.(snapshot) : snapshot.result ? undefined : t("fair.phase.title");
    put(set(turn, { "data-mine": snapshot.legal.length > 0 }), status ?? headline(snapshot, stage));
    if (board.drawsSeats) return;
    const order = seatsFromMine(snapshot);
    for (const seat of order) (plates[seat] ??= seatPlate(stage, seat)).update(snapshot, isDealt ? board.seat?.(seat, snapshot) : undefined);
    arrange(players, order.map((seat) => plates[seat].element));
  }

  /** @param {Snapshot} snapshot */
  function drawStanding(snapshot) {
    const { stake, result } = snapshot;
    const chips = [t("match.pot"), " ", chipCount(stake * snapshot.players.length)];
    // Drawn once, so that a tournament's link keeps the focus from move to move.
    if (!terms.tournament || !pot.hasChildNodes()) put(set(pot, { title: terms.tournament ? null : t("match.each", { stake: formatNumber(stake) }) }), terms.tournament ? tournamentLink(terms.tournament) : stake ? chips : t("match.free"), terms.private && ` · ${t("hall.private")}`);
    put(outcome, result && resultCard(snapshot, result, stage, resultButtons?.(snapshot)));
    log.showUpTo(snapshot.version);
    put(lastMove, log.element.querySelector("li:last-child")?.textContent);
  }

  const call = h("div", { class: "call" }, outcome, turn, notice, lastMove);
  const centre = h("div", { class: "room-centre" }, players, call, boardElement);
  const name = h("h1", {}, h("a", { href: path`#/games/${game.id}` }, game.name));
  const element = h(
    "div",
    { class: "room", "data-replay": replay ?? false },
    h("header", { class: "room-title" }, picture(game.id), h("div", {}, name, pot, h("p", { class: "terms" }, playInWords(terms.play) || null))),
    centre,
    tools,
    h("div", { class: "room-left" }, guide(t("match.how_played"), terms.guide.play, signal)),
    h("div", { class: "room-right" }, guide(t("match.how_won"), terms.guide.win, signal), panel(t("match.log"), log.element), side),
  );
  return { element, centre, game, terms, stage, log, lastMove, call, tools, side, command, show };
}

/** Open beside the board, and folded away on a phone. @param {string} title @param {string} text
 * @param {AbortSignal} signal */
function guide(title, text, signal) {
  const heading = h("summary", { class: "eyebrow" }, title);
  const element = h("details", { class: "panel guide", open: wide.matches, hidden: !text }, heading, paragraphs(text));
  wide.addEventListener("change", () => (element.open = wide.matches), { signal });
  return element;
}
