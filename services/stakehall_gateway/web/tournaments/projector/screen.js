// A tournament for a room to look at: large type and no controls. A list that does not fit turns its own pages.

import { h, loadStyle, put, set } from "../../kit/dom.js";
import { steadyRows } from "../../lobby/lists.js";
import { path, request } from "../../shell/api.js";
import { sharedLink } from "../../shell/controls.js";
import { keyFor } from "../../shell/link-key.js";
import { qrPicture } from "../../shell/qr-code.js";
import { publicUrl, t } from "../../shell/texts.js";
import { screenTitle } from "../../shell/title.js";
import { prizeItems } from "../details.js";
import { followTournament } from "../follow.js";
import { featuredMatch, liveBoard } from "./live-board.js";
import { boardName } from "../results/boards.js";
import { bracketGrid } from "../results/bracket.js";
import { entrantList, entrantRow } from "../results/entrants.js";
import { pairingCard } from "../results/pairing.js";
import { podium } from "../results/podium.js";
import { standingsTable } from "../results/standings.js";
import { factsOf } from "../status.js";
import { addressOf, corrections, outline, stateLine } from "../words.js";

const STYLES = ["/web/screens/records.css", "/web/tournaments/results/results.css", "/web/tournaments/projector/projector.css"];
const PAGE_MS = 8000;
/** What fits on a page. The style sheet sizes everything by the screen, so these hold for any screen. */
const [ENTRANTS, STANDINGS, BOARD_COLUMNS, BOARD_LINES, BRACKET_LINES] = [40, 12, 3, 17, 17];
/** Once no more matches than this are in play, one of them is shown. */
const FEW_IN_PLAY = 5;

/** @param {HTMLElement} root @param {Visit} visit */
export async function show(root, visit) {
  const { signal } = visit;
  const [latest] = await Promise.all([followTournament(visit), ...STYLES.map(loadStyle)]);
  const first = latest.value;
  const [facts, state, body] = [h("p"), h("h2"), h("div", { class: "projector-body" })];
  const [entrants, standings, bracket] = [entrantList(), standingsTable(false), bracketGrid(false)];
  const boards = h("ul", { class: "pairings" });
  const [fillBody, fillBoards, fillEntrants] = [body, boards, entrants].map(steadyRows);
  const [notes, prizes] = [h("div", { class: "projector-notes" }), h("ol", { class: "prize-list" })];
  const pageMarks = [h("small"), h("small")];
  const live = liveBoard(first, signal);
  const code = await qrCode(first, signal);
  let [turns, stage] = [0, ""];

  /** @template T @param {T[]} items @param {number} size @param {HTMLElement} mark
   * @param {boolean} [favoursFirst] Comes back to the first page after each of the others. */
  function pageOf(items, size, mark, favoursFirst = false) {
    const pages = Math.max(1, Math.ceil(items.length / size));
    const page = favoursFirst && pages > 1 ? (turns % 2) * (1 + (Math.floor(turns / 2) % (pages - 1))) : turns % pages;
    put(mark, pages > 1 && t("tournament.page_of", { page: page + 1, pages }));
    return items.slice(page * size, (page + 1) * size);
  }

  /** Each part draws itself and gives its element. @type {Record<string, (tournament: Tournament) => Child>} */
  const parts = {
    invitation(tournament) {
      put(prizes, tournament.entry > 0 && prizeItems(tournament).slice(0, 3));
      return [h("h2", {}, t("tournament.scan_to_join")), h("div", { class: "projector-code" }, code.cloneNode(true)), prizes];
    },
    entrants(tournament) {
      fillEntrants(pageOf(tournament.players, ENTRANTS, pageMarks[0]).map((player) => entrantRow(player)));
      return [set(entrants, { "data-many": tournament.players.length > ENTRANTS / 2 }), pageMarks[0]];
    },
    standings(tournament) {
      standings.draw(tournament, pageOf(tournament.standings, STANDINGS, pageMarks[0], true));
      return [standings.element, pageMarks[0]];
    },
    boards(tournament) {
      const [round, beside] = [[...(tournament.rounds.at(-1)?.pairings ?? []).entries()], partsFor(tournament)];
      const hasLive = beside.includes("live");
      const columns = hasLive ? 1 : beside.length === 1 ? BOARD_COLUMNS + 2 : BOARD_COLUMNS;
      const size = columns * Math.max(1, Math.floor(BOARD_LINES / (tournament.seats + 1.4)));
      const all = round.filter(([, pairing]) => !hasLive || round.length <= size || pairing.state === "playing");
      const card = (/** @type {Pairing} */ pairing, /** @type {number} */ index) => pairingCard(tournament, pairing, { label: boardName(tournament, pairing, index), hasLink: false });
      fillBoards(pageOf(all, size, pageMarks[1]).map(([index, pairing]) => [[index, pairing], () => h("li", {}, card(pairing, index))]));
      return [set(boards, { "data-few": !hasLive && all.length <= 4 && tournament.seats === 2, vars: { columns } }), pageMarks[1]];
    },
    bracket(tournament) {
      // Beside a live board there is room for two rounds.
      const latestFirst = partsFor(tournament).includes("live") ? (tournament.planned_rounds ?? 1) - 1 : 1;
      bracket.draw(tournament, Math.max(firstRoundThatFits(tournament), Math.min(latestFirst, tournament.rounds.length)));
      return bracket.element;
    },
    live: () => live.element,
    podium,
  };

  function draw() {
    const tournament = latest.value;
    if (stage !== `${tournament.state} ${tournament.round}`) [turns, stage] = [0, `${tournament.state} ${tournament.round}`];
    put(facts, outline(tournament));
    put(state, stateLine(tournament));
    put(notes, factsOf(tournament), corrections(tournament));
    const shown = partsFor(tournament);
    live.show(shown.includes("live") ? featuredMatch(tournament) : null);
    fillBody(
      shown.map((name) => {
        const content = parts[name](tournament);
        return [[name, name === "podium" && [tournament.standings, tournament.reversed]], () => h("div", { "data-part": name }, content)];
      }),
    );
    set(element, { "data-state": tournament.state });
  }

  const head = h("header", {}, h("div", {}, h("h1", {}, h("bdi", {}, first.name)), facts), h("div", {}, state, notes), h("div", { class: "projector-code" }, code));
  const element = h("div", { class: "projector on-dark" }, head, body, h("footer", {}, sharedLink(addressOf(first))));
  const timer = setInterval(() => (turns++, draw()), PAGE_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  keepAwake(signal);
  screenTitle.set(first.name);
  put(root, element);
  latest.watch(draw, signal);
  draw();
}

/** @param {Tournament} tournament */
function partsFor(tournament) {
  const { state, format, rounds } = tournament;
  if (!rounds.length) return state === "called_off" ? [] : ["invitation", "entrants"];
  if (state === "ended") return ["podium", "standings"];
  const inPlay = rounds[rounds.length - 1].pairings.filter((pairing) => pairing.state === "playing").length;
  const live = inPlay <= FEW_IN_PLAY && featuredMatch(tournament) ? ["live"] : [];
  if (format !== "knockout") return ["standings", ...live, "boards"];
  if (firstRoundThatFits(tournament) > rounds.length) return ["boards", ...live];
  return inPlay === 1 ? ["bracket", ...live] : ["bracket"];
}

/** @param {Tournament} tournament */
function firstRoundThatFits({ bracket, seats }) {
  return bracket.findIndex((tables) => tables.length === 1 || tables.length * seats < BRACKET_LINES) + 1;
}

/** @param {Tournament} tournament @param {AbortSignal} signal */
async function qrCode({ id }, signal) {
  const file = await request("GET", path`/v1/tournaments/${id}/qr`, { query: { hall_url: publicUrl(), ...keyFor(id) }, asBlob: true, signal });
  return qrPicture(file, t("tournament.qr"));
}

/** Nobody touches this computer all evening. A browser drops the lock when the tab is hidden, and has none over plain HTTP.
 * @param {AbortSignal} signal */
function keepAwake(signal) {
  const hold = () => navigator.wakeLock?.request().then((lock) => signal.addEventListener("abort", () => lock.release()), () => null);
  document.addEventListener("visibilitychange", hold, { signal });
  hold();
}
