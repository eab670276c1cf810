// What the page says, in the reader's language.

import { request } from "./api.js";
import { botAccounts } from "./bot-accounts.js";
import { remembered, State } from "./state.js";
import { fill } from "./template.js";
import { membersOnly } from "./visibility.js";

const BOT_PREFIX = "bot:";
const FORMER = /^former\.([0-9a-f]+)$/;
const BOT_LEVEL = /-(easy|hard)$/;

/** The language that the reader asked for, or else the browser's. */
export const chosenLanguage = remembered("language", navigator.language);

/** Changes once the new language's texts are here. */
export const language = new State("en");
/** Each language's name for itself. @type {Record<string, string>} */
export const languages = {};

const ownUrl = new URL(".", location.href).href.slice(0, -1);
let sharedUrl = ownUrl;
/** Where other people reach the hall. */
export const publicUrl = () => sharedUrl;

/** @type {Record<string, string>} */
let pageTexts = {};
let wantsDesk = false;
let loading = Promise.resolve();

/** One at a time, so that a late answer never undoes a newer choice. @param {string} [wanted] By default, the chosen language. */
export function loadTexts(wanted) {
  const done = loading.then(() => fetchTexts(wanted ?? chosenLanguage.value));
  loading = done.catch(() => {});
  return done;
}

/** @param {string} wanted */
async function fetchTexts(wanted) {
  // With no token, as first-paint.js has asked already.
  const answer = await request("GET", "/v1/texts", { query: { lang: wanted, desk: String(wantsDesk) }, token: "" });
  pageTexts = answer.texts;
  sharedUrl = answer.public_url ?? ownUrl;
  membersOnly.set(answer.visibility === "members");
  Object.assign(languages, answer.languages);
  document.documentElement.lang = answer.language;
  chosenLanguage.set(wanted);
  language.set(answer.language);
}

/** The admin's texts are a fifth of all, so they come only when the desk is opened. */
export async function loadDeskTexts() {
  wantsDesk = true;
  if (!has("admin.title")) await loadTexts();
}

/** A game's texts, over the page's. @param {Record<string, string>} [own] */
export function textsOf(own = {}) {
  /** @param {string} key @returns {string | undefined} */
  const find = (key) => own[key] ?? pageTexts[key];
  /** @param {string} name */
  const word = (name) => find(`words.${name.toLowerCase().replaceAll(" ", "_")}`) ?? name;
  /** @param {string} key @param {Json} [values] @param {(string | null)[]} [players] */
  const t = (key, values = {}, players = []) =>
    fill(find(key) ?? key, values, players.map((player) => player && shownName(player)), word);
  return { t, word, has: (/** @type {string} */ key) => find(key) !== undefined };
}

/** `t("shell.log_in")` is the key `log_in` of lang/LANGUAGE/web/shell.yml. */
export const { t, has } = textsOf();

/** @param {number} number */
export function formatNumber(number) {
  return number.toLocaleString(language.value);
}

/** @param {string} player */
export function isBot(player) {
  return player.startsWith(BOT_PREFIX);
}

/** Bots and players whose account is gone have none. @param {string} player */
export function hasPage(player) {
  return !isBot(player) && !FORMER.test(player);
}

/** Without the marks of a bot and its level. @param {string} player */
export function bareName(player) {
  return isBot(player) ? player.slice(BOT_PREFIX.length).replace(BOT_LEVEL, "") : player;
}

/** A bot's name says that it is one, so no person can pass for it. @param {string} player @returns {string} */
export function shownName(player) {
  const mark = FORMER.exec(player)?.[1];
  if (mark) return t("own.former_name", { mark });
  if (!isBot(player)) return botAccounts.has(player) ? t("shell.bot_name", { name: player }) : player;
  const level = BOT_LEVEL.exec(player)?.[1];
  return t(level ? `shell.${level}_bot_name` : "shell.bot_name", { name: bareName(player) });
}
