// Which names are bot accounts. Whatever the hall sends marks those that it names, so this knows before a name is drawn.

const HAS_A_MARK = /"bot":true|"bot_accounts":|"bots":\[\d/;
const WITHOUT_MARKS = new Set(["view", "events", "options", "texts"]);

/** @type {Set<string>} */
export const botAccounts = new Set();

/** @param {any} value An answer, or any part of one. */
export function noteBotAccounts(value) {
  if (typeof value !== "object" || !value) return;
  const seated = Array.isArray(value.bots) ? value.bots.map((/** @type {number} */ seat) => value.players?.[seat]) : [];
  for (const name of [...seated, ...(value.bot_accounts ?? [])]) botAccounts.add(name);
  if (value.bot === true) botAccounts.add(value.player ?? value.username);
  else if (value.bot === false) botAccounts.delete(value.username); // a person has taken a name that a bot gave up
  for (const [field, part] of Object.entries(value)) if (!WITHOUT_MARKS.has(field)) noteBotAccounts(part);
}

/** Call it before any other listener is added. @param {WebSocket} wire */
export function notingBotAccounts(wire) {
  wire.addEventListener("message", ({ data }) => HAS_A_MARK.test(data) && noteBotAccounts(JSON.parse(data)));
  return wire;
}
