// The HTTP API.

import { newId } from "../client/ids.js";
import { Refusal } from "../client/refusal.js";
import { inHall } from "../kit/dom.js";
import { noteBotAccounts } from "./bot-accounts.js";
import { isSessionChanging, session } from "./session.js";
import { membersOnly, readersToken } from "./visibility.js";

export { newId, Refusal };

const RETRY_AFTER_MS = [250, 500, 1000, 2000, 4000];
const ANSWER_WITHIN_MS = 35_000;
/** Later than this, the same post is a new wish and no retry. */
const SAME_WISH_MS = 120_000;

/**
 * Asks again while the hall cannot answer, so a call that changes something must be safe to repeat: give it
 * an id, as `postOnce` does, or set `once`. Throws a Refusal.
 * @param {string} method @param {string} path
 * @param {{body?: unknown, query?: Json, token?: string, once?: boolean, asBlob?: boolean, unasked?: boolean, signal?: AbortSignal}} [options]
 * A call that the player has not asked for, `unasked`, never logs them out: the socket does, and says why.
 * @returns {Promise<any>}
 */
export async function request(method, path, { body, query, token, once, asBlob, unasked, signal } = {}) {
  const url = query ? `${path}?${new URLSearchParams(query)}` : path;
  const asker = readersToken();
  for (let attempt = 0; ; attempt++) {
    // A change belongs to whoever asked for it, even if somebody else has logged in since.
    const bearer = token ?? (method === "GET" ? readersToken() : asker);
    try {
      return await send(method, url, body, bearer, asBlob, method === "GET" ? signal : undefined);
    } catch (error) {
      const { code, facts } = /** @type {Refusal} */ (error);
      if (facts?.cause === "members_only") membersOnly.set(true);
      if (code === "unauthorized" && !unasked && bearer && bearer === session.value?.token && !isSessionChanging()) session.set(null);
      if (code !== "unavailable" || once || attempt === RETRY_AFTER_MS.length) throw error;
      await new Promise((done) => setTimeout(done, RETRY_AFTER_MS[attempt]));
    } finally {
      signal?.throwIfAborted();
    }
  }
}

/** @param {string} method @param {string} url @param {unknown} body @param {string} [token] @param {boolean} [asBlob]
 * @param {AbortSignal} [unwanted] Hangs up, so that a long poll gives back one of the browser's few connections. */
async function send(method, url, body, token, asBlob, unwanted) {
  const headers = new Headers(token ? { Authorization: `Bearer ${token}` } : {});
  if (body !== undefined) headers.set("Content-Type", "application/json");
  let response, answer;
  try {
    const signal = AbortSignal.any([AbortSignal.timeout(ANSWER_WITHIN_MS), unwanted ?? []].flat());
    response = await fetch(inHall(url), { method, headers, body: JSON.stringify(body), signal });
    answer = response.status === 204 ? null : await (asBlob && response.ok ? response.blob() : response.json());
  } catch {
    throw new Refusal({ code: "unavailable", detail: "the hall did not answer" });
  }
  if (!response.ok) throw new Refusal(answer);
  noteBotAccounts(answer);
  return answer;
}

/** @param {string} path @param {Json} [query] @param {AbortSignal} [signal] */
export const get = (path, query, signal) => request("GET", path, { query, signal });

/** @param {string} path @param {unknown} [body] */
export const post = (path, body) => request("POST", path, { body });

/** A tag for paths and links that keeps each value inside its own segment.
 * @param {TemplateStringsArray} parts @param {(string | number)[]} values */
export function path(parts, ...values) {
  return String.raw(parts, ...values.map(encodeURIComponent));
}

/** By path and body, the id of each call that has had no answer. @type {Map<string, string>} */
const unanswered = new Map();

/** Posts with an id of its own. The same post again, after one that got no answer, keeps the id and so happens once.
 * @param {string} path @param {Json} body @param {Json} [extra] Fields that may differ in the same post, such as a pledge. */
export async function postOnce(path, body, extra) {
  const key = JSON.stringify([path, body]);
  const id = unanswered.get(key) ?? newId();
  unanswered.delete(key);
  try {
    return await post(path, { ...body, ...extra, id });
  } catch (error) {
    if (error instanceof Refusal && error.code === "unavailable") {
      unanswered.set(key, id);
      setTimeout(() => unanswered.delete(key), SAME_WISH_MS);
    }
    throw error;
  }
}
