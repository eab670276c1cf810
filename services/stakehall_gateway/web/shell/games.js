// The hall's games.

import { h } from "../kit/dom.js";
import { get, path } from "./api.js";
import { language, t } from "./texts.js";

/** By language, as last listed. @type {Map<string, GameSummary[]>} */
const listed = new Map();

/** @param {AbortSignal} [signal] @returns {Promise<GameSummary[]>} */
export async function listGames(signal) {
  const lang = language.value;
  const { games } = await get("/v1/games", { lang }, signal);
  listed.set(lang, games);
  return games;
}

/** Makes `gameName` and `seatCounts` ready, unless the games have been listed. Without an answer, their ids stand in. */
export async function learnGameNames() {
  if (!listed.has(language.value)) await listGames().catch(() => null);
}

/** @param {string} game */
const summaryOf = (game) => listed.get(language.value)?.find(({ id }) => id === game);

/** @param {string} game */
export const gameName = (game) => summaryOf(game)?.name ?? game;

/** @param {string} game */
export const seatCounts = (game) => summaryOf(game)?.seats.counts ?? [];

/** @param {string} game @returns {string | undefined} */
export const usualTurnTime = (game) => summaryOf(game)?.option_details.turn_time?.default;

/** @param {GameSummary[]} games @param {string} chosen @param {string} [any] The words for no game in particular. */
export function gameSelect(games, chosen, any) {
  const sorted = games.toSorted((a, b) => a.name.localeCompare(b.name, language.value));
  const options = sorted.map(({ id, name }) => h("option", { value: id, selected: id === chosen }, name));
  return h("select", { "aria-label": t("lobby.game") }, any && h("option", { value: "" }, any), options);
}

/** @param {string} game @param {AbortSignal} [signal] @returns {Promise<GameDetail>} */
export function getGame(game, signal) {
  return get(path`/v1/games/${game}`, { lang: language.value }, signal);
}

/** By language and game. @type {Map<string, Promise<Record<string, string>>>} */
const ownTexts = new Map();

/** Asked for once, however many rows of a list need them. @param {string} game */
export function gameTexts(game) {
  const key = `${language.value} ${game}`;
  const texts = ownTexts.get(key) ?? getGame(game).then((detail) => detail.texts);
  ownTexts.set(key, texts);
  texts.catch(() => ownTexts.delete(key));
  return texts;
}

/** @param {string} game */
export function picture(game) {
  return h("img", { class: "picture", src: path`/modules/${game}/picture.svg`, alt: "", width: 160, height: 112 });
}

/** One half of a guide. @param {string} text */
export function paragraphs(text) {
  return h("div", { class: "prose" }, text.split("\n\n").map((paragraph) => h("p", {}, paragraph)));
}
