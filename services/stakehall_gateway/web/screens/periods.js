// The periods that a leaderboard can cover, in the reader's time zone.

export const PERIODS = ["ever", "tonight", "month", "dates"];

/** A night goes on past midnight, until this hour. */
const DAY_BEGINS_AT = 6;

/**
 * @param {{period: string, from: string, to: string}} chosen Days are like "2027-01-31", or empty for no bound. Both count.
 * @param {Date} now @returns {{since?: number, until?: number}}
 */
export function boundsOf({ period, from, to }, now) {
  const [year, month, day] = [now.getFullYear(), now.getMonth(), now.getDate()];
  if (period === "tonight") return { since: +new Date(year, month, day - Number(now.getHours() < DAY_BEGINS_AT), DAY_BEGINS_AT) };
  if (period === "month") return { since: +new Date(year, month) };
  if (period !== "dates") return {};
  return { since: from ? midnight(from, 0) : 0, ...(to && { until: midnight(to, 1) }) };
}

/** @param {string} day @param {number} daysLater */
function midnight(day, daysLater) {
  const moment = new Date(`${day}T00:00`);
  return Math.max(0, moment.setDate(moment.getDate() + daysLater));
}
