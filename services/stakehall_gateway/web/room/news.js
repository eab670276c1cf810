// What a room says by its table, so that nobody has to read the log to know. `say` gives the room's texts.

import { shownName } from "../shell/texts.js";

/** Told to everyone in the log's own words. */
const NEWS = ["blinds_set", "raise_lapsed", "rebought", "hand_voided"];
/** Told to the player whom they are about, in the words of `ui.news`. */
const OWN_NEWS = ["rebought", "house_gave", "house_took_back"];
/** A seat that was lost longer ago than this needs no explaining. */
const RECENT_MS = 3_600_000;

/** The news of some steps in one line; "" if they have none.
 * @param {Stage["t"]} say @param {Snapshot[]} steps @param {string | undefined} me */
export function newsOf(say, steps, me) {
  return steps.flatMap((step) => step.events.flatMap((event) => lineOf(say, event, step, me) || [])).join(" ");
}

/** @param {Stage["t"]} say @param {GameEvent} event @param {Snapshot} step @param {string | undefined} me */
function lineOf(say, event, { events }, me) {
  const { type, player, reason } = event;
  const has = (/** @type {string} */ other) => events.some((one) => one.type === other);
  const isSentAway = Boolean(reason) && reason !== "stood" && reason !== "room_closed";
  if (player && player === me) {
    if (type === "went_away") return has("automatic") && say("ui.news.set_away");
    if (type === "leaving") return isSentAway && say(`ui.unseated.${reason}`);
    return OWN_NEWS.includes(type) && !(type === "rebought" && has("house_gave")) && say(`ui.news.${type}`, event);
  }
  const values = { ...event, player: player && shownName(player) };
  if (type === "leaving") return isSentAway && !has("left") && say("ui.news.sent_away", values);
  return (NEWS.includes(type) || (type === "left" && isSentAway)) && say(`log.${type}`, values);
}

/** Why a player no longer has their seat, after some steps; "" if they have one, or left it themselves.
 * @param {Stage["t"]} say @param {Snapshot[]} steps @param {{me: string | undefined, now: number, before: string}} known */
export function whyUnseated(say, steps, { me, now, before }) {
  let why = before;
  for (const step of steps) {
    const own = step.events.filter(({ player }) => player && player === me);
    const lost = own.find(({ type }) => ["rebuy_refused", "left", "claim_dropped"].includes(type));
    if (lost) why = lost.reason === "stood" || now - step.at > RECENT_MS ? "" : say(`ui.unseated.${lost.reason}`);
    else if (own.some(({ type }) => type === "sat" || type === "seat_claimed")) why = "";
  }
  return why;
}
