"""Placeholders in a text. The page has the same little language; docs/texts.md describes it."""

import re
from collections.abc import Callable, Mapping, Sequence

_PLACEHOLDER = re.compile(r"\{([a-z_][a-z0-9_]*)(?::([a-z]+)|\|([^{}|]*)\|([^{}|]*))?\}")
_FRENCH_CARD = re.compile(r"([2-9tjqka])([cdhs])", re.IGNORECASE)
_SUITS = {"c": "♣", "d": "♦", "h": "♥", "s": "♠"}

STYLES = ("player", "word", "time", "card")


def placeholders(text: str) -> set[str]:
    """The names of the values that a text needs. Raises ValueError if it is malformed."""
    if re.search(r"[{}]", _PLACEHOLDER.sub("", text)):
        raise ValueError("has a stray { or }; write {name}, {name:style} or {name|one|many}")
    for found in _PLACEHOLDER.finditer(text):
        if found[2] and found[2] not in STYLES:
            raise ValueError(f"{found[0]} has an unknown style; choose from {', '.join(STYLES)}")
    return {found[1] for found in _PLACEHOLDER.finditer(text)}


def fill(
    text: str, values: Mapping[str, object], players: Sequence[str | None], word: Callable[[str], str]
) -> str:
    """Fills a text in one pass, so that braces in a value stay text."""

    def spell(value: object, style: str | None) -> str:
        if isinstance(value, list | tuple):
            return (" " if style == "card" else ", ").join(spell(item, style) for item in value)
        if style == "player" and isinstance(value, int):
            return (players[value] if value < len(players) else None) or f"#{value + 1}"
        if style == "time" and isinstance(value, int):
            return _time(value, word("decimal_mark"))
        if style == "card" and (card := _FRENCH_CARD.fullmatch(str(value))):
            return card[1].upper().replace("T", "10") + _SUITS[card[2].lower()]
        if style == "word" and isinstance(value, Mapping):
            # A phrase: the text of its `word` has placeholders for its other fields.
            return fill(word(str(value.get("word"))), value, players, word)
        return word(str(value)) if style == "word" else str(value)

    def replace(found: re.Match[str]) -> str:
        name, style, one, many = found.groups()
        if name not in values:
            return found[0]
        value = values[name]
        if one is None:
            return spell(value, style)
        return str(one if (len(value) if isinstance(value, list | tuple) else value) == 1 else many)

    return _PLACEHOLDER.sub(replace, text)


def _time(time_ms: int, decimal_mark: str) -> str:
    for unit, unit_ms in (("d", 86_400_000), ("h", 3_600_000), ("min", 60_000)):
        if time_ms >= 2 * unit_ms and time_ms % unit_ms == 0:
            return f"{time_ms // unit_ms} {unit}"
    return f"{time_ms / 1000:.3f}".rstrip("0").rstrip(".").replace(".", decimal_mark) + " s"
