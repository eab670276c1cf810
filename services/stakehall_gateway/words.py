"""Masking banned words.

Only whole words count, so `class` and `Scunthorpe` are safe. Case, accents, unseen marks and drawn-out
letters are seen through. So is a word in pieces, unless every piece could be a word itself: `who re-raised`.
"""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

MASK = "*"

_SHORT_WORDS = frozenset(
    re.findall(
        r"\w+",
        "a ah am an as at be by do go he hi i if in is it me my no of oh ok on or re so to up us we "
        "al da de el en es ha la le lo mi ni o se si su te tu un va y ya yo",
    )
)
_WORD = re.compile(r"[^\W_]+(?:['’](?:s|t|d|m|ll|re|ve)\b)?")
_POSSESSIVE = re.compile(r"['’]s$")
_DRAWN_OUT = re.compile(r"(.)\1{2,}")


@dataclass(frozen=True, slots=True)
class _Piece:
    letters: str
    start: int
    end: int


def masked(text: str, banned: tuple[str, ...]) -> str:
    """`banned` holds words or phrases."""
    characters, pieces = list(text), _pieces(text)
    for first, last in _runs([piece.letters for piece in pieces], _spellings(banned)):
        for place in range(pieces[first].start, pieces[last].end):
            if not characters[place].isspace():
                characters[place] = MASK
    return "".join(characters)


def _runs(words: list[str], spellings: frozenset[str]) -> Iterator[tuple[int, int]]:
    """The first and last word of each run that spells something banned."""
    longest = max(map(len, spellings), default=0)
    for first in range(len(words)):
        is_broken = False
        for last in range(first, min(len(words), first + longest)):
            is_broken |= len(words[last]) < 3 and words[last] not in _SHORT_WORDS
            run = _POSSESSIVE.sub("", ("" if is_broken else " ").join(words[first : last + 1]))
            if not spellings.isdisjoint((run, _DRAWN_OUT.sub(r"\1", run), _DRAWN_OUT.sub(r"\1\1", run))):
                yield first, last


@lru_cache(maxsize=4)
def _spellings(banned: tuple[str, ...]) -> frozenset[str]:
    phrases = [[piece.letters for piece in _pieces(phrase)] for phrase in banned]
    return frozenset(gap.join(words) for words in phrases for gap in ("", " "))


def _pieces(text: str) -> list[_Piece]:
    """The words, in plain lower-case letters, each with its place in the text."""
    folded = [(letter, place) for place, character in enumerate(text) for letter in _fold(character)]
    letters, places = "".join(letter for letter, _ in folded), [place for _, place in folded]
    return [
        _Piece(word[0], places[word.start()], places[word.end() - 1] + 1) for word in _WORD.finditer(letters)
    ]


def _fold(character: str) -> str:
    parts = unicodedata.normalize("NFKD", character).casefold()
    return "".join(part for part in parts if unicodedata.category(part) not in ("Mn", "Me", "Cf"))
