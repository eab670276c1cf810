"""What a hand is called, in English and in a form that the texts can say in any language."""

from dataclasses import dataclass
from functools import cache

from stakehall.holdem.cards import ACE
from stakehall.holdem.strength import Kind, unpack


@dataclass(frozen=True)
class Phrase:
    """Such as ("two_pair", "kings", "sevens"). Each field is a key under `words` in the texts."""

    word: str
    first: str = ""
    second: str = ""


Name = tuple[Phrase, ...]
"""The hand, and then its kicker if one is named. `{name:word}` says it."""

_WORDS = "two three four five six seven eight nine ten jack queen king ace"
_ONE = dict(enumerate(_WORDS.split(), 2))
_MANY = {rank: "sixes" if word == "six" else f"{word}s" for rank, word in _ONE.items()}
_ENGLISH = {
    "high_card": "{} high",
    "pair": "Pair of {}",
    "two_pair": "Two pair, {} and {}",
    "three_of_a_kind": "Three of a kind, {}",
    "straight": "Straight, {} high",
    "flush": "Flush, {} high",
    "full_house": "Full house, {} full of {}",
    "four_of_a_kind": "Four of a kind, {}",
    "straight_flush": "Straight flush, {} high",
    "royal_flush": "Royal flush",
    "kicker": "{} kicker",
}
_WITH_KICKERS = (Kind.HIGH_CARD, Kind.PAIR, Kind.TWO_PAIR, Kind.THREE_OF_A_KIND, Kind.FOUR_OF_A_KIND)


@cache
def name_of(strength: int) -> Name:
    kind, ranks = unpack(strength)
    word = kind.name.lower()
    if kind is Kind.STRAIGHT_FLUSH and ranks[0] == ACE:
        return (Phrase("royal_flush"),)
    if kind in (Kind.TWO_PAIR, Kind.FULL_HOUSE):
        return (Phrase(word, _MANY[ranks[0]], _MANY[ranks[1]]),)
    if kind in (Kind.PAIR, Kind.THREE_OF_A_KIND, Kind.FOUR_OF_A_KIND):
        return (Phrase(word, _MANY[ranks[0]]),)
    return (Phrase(word, _ONE[ranks[0]]),)


@cache
def named(strength: int) -> tuple[str, Name]:
    """In English, and for the texts."""
    return spell(name_of(strength)), name_of(strength)


def winning_name(strength: int, beaten: int | None) -> Name:
    """Names the kicker too, if that is what beat the next best hand."""
    name = name_of(strength)
    kind, ranks = unpack(strength)
    if beaten is None or kind not in _WITH_KICKERS or name_of(beaten) != name:
        return name
    kicker = next(own for own, other in zip(ranks, unpack(beaten)[1], strict=True) if own != other)
    return (*name, Phrase("kicker", _ONE[kicker]))


def spell(name: Name) -> str:
    return ", ".join(_ENGLISH[part.word].format(part.first.title(), part.second.title()) for part in name)
