// Placeholders in a text: the twin of stakehall/texts/template.py. docs/texts.md describes them.

const PLACEHOLDER = /\{([a-z_][a-z0-9_]*)(?::([a-z]+)|\|([^{}|]*)\|([^{}|]*))?\}/g;
const FRENCH_CARD = /^([2-9tjqka])([cdhs])$/i;
/** @type {Record<string, string>} */
const SUITS = { c: "♣", d: "♦", h: "♥", s: "♠" };

/**
 * Fills a text in one pass, so that braces in a value stay text.
 * @param {string} text @param {Json} values @param {(string | null)[]} players
 * @param {(word: string) => string} word @returns {string}
 */
export function fill(text, values, players, word) {
  /** @param {any} value @param {string} [style] @returns {string} */
  function spell(value, style) {
    if (Array.isArray(value)) return value.map((item) => spell(item, style)).join(style === "card" ? " " : ", ");
    if (style === "player" && Number.isInteger(value)) return players[value] || `#${value + 1}`;
    if (style === "time" && Number.isInteger(value)) return time(value, word("decimal_mark"));
    const card = style === "card" && FRENCH_CARD.exec(value);
    if (card) return card[1].toUpperCase().replace("T", "10") + SUITS[card[2].toLowerCase()];
    if (style !== "word") return String(value);
    return value instanceof Object ? fill(word(String(value.word)), value, players, word) : word(String(value));
  }

  return text.replace(PLACEHOLDER, (whole, name, style, one, many) => {
    if (!Object.hasOwn(values, name)) return whole;
    const value = values[name];
    if (one === undefined) return spell(value, style);
    return Number(Array.isArray(value) ? value.length : value) === 1 ? one : many;
  });
}

/** @param {number} timeMs @param {string} decimalMark */
function time(timeMs, decimalMark) {
  for (const [unit, unitMs] of Object.entries({ d: 86_400_000, h: 3_600_000, min: 60_000 })) {
    if (timeMs >= 2 * unitMs && timeMs % unitMs === 0) return `${timeMs / unitMs} ${unit}`;
  }
  return `${String(timeMs / 1000).replace(".", decimalMark)} s`;
}
