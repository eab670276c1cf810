// The hall's games.

import { h } from "../kit/dom.js";
import { get, path } from "./api.js";
import { language } from "./texts.js";

/** @param {AbortSignal} [signal] @returns {Promise<GameSummary[]>} */
export async function listGames(signal) {
  return (await get("/v1/games", { lang: language.value }, signal)).games;
}

/** @param {string} game @param {AbortSignal} [signal] @returns {Promise<GameDetail>} */
export function getGame(game, signal) {
  return get(path`/v1/games/${game}`, { lang: language.value }, signal);
}

/** @param {string} game */
export function picture(game) {
  return h("img", { class: "picture", src: path`/modules/${game}/picture.svg`, alt: "", width: 160, height: 112 });
}

/** One half of a guide. @param {string} text */
export function paragraphs(text) {
  return h("div", { class: "prose" }, text.split("\n\n").map((paragraph) => h("p", {}, paragraph)));
}
