"""Masking banned words.

Only whole words count, so `class` and `Scunthorpe` are safe. Case, accents, unseen marks, drawn-out
letters and digits for letters are seen through. So is a word in pieces, unless every piece could be a word
itself: `who re-raised`. In a script that is written without spaces, each letter counts as a piece.
"""

import unicodedata
from collections.abc import Iterator
from functools import lru_cache, partial

import regex

MASK = "*"

_SHORT_WORDS = frozenset(
    regex.findall(
        r"\w+",
        "a ah am an as at be by do go he hi i if in is it me my no of oh ok on or re so to up us we "
        "al da de el en es ha la le lo mi ni o se si su te tu un va y ya yo",
    )
)
_UNSPACED = r"[[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{Line_Break=Complex_Context}]&&\p{L}]"
"""A letter of Chinese or Japanese, or of Thai, Lao, Khmer or Burmese."""
_SPACED = rf"[[\p{{L}}\p{{M}}\p{{N}}]--{_UNSPACED}]"
_WORD = regex.compile(rf"(?V1){_UNSPACED}\p{{M}}*|{_SPACED}+(?:['’](?:s|t|d|m|ll|re|ve)\b)?")
_HIDES_NOTHING = regex.compile(
    r"(?V1)[\p{Cf}\p{Me}[\p{Mn}&&[\p{Inherited}\p{Cyrillic}\p{Arabic}\p{Hebrew}]--[\u3099\u309a]]]"
)
"""Accents and invisible marks. The vowel signs of Hindi or Thai, and kana's voicing marks, are neither."""
_OWN_LETTERS = ("ñ", "й")
"""Unicode builds them with an accent, but their alphabets count them as letters."""
_POSSESSIVE = regex.compile(r"['’]s$")
_DRAWN_OUT = regex.compile(r"(.)\1{2,}")

_STAND_INS = [str.maketrans("1034578@$!", f"{one}oeastbasi") for one in "il"]
_DISGUISED = regex.compile(rf"(?V1)(?P<spelt_out>(?<=\b[a-z]\W)\d(?=\W[a-z]\b))|(?:{_SPACED}|[@$]|!(?=\w))+")
_NUMBER_OR_CARDS = regex.compile(r"[\d@$!]+|(?:[2-9tjqka][cdhso]?)+")


def masked(text: str, banned: tuple[str, ...]) -> str:
    """`banned` holds words or phrases."""
    characters, (letters, places) = list(text), _folded(text)
    for reading in _readings(letters):
        words = list(_WORD.finditer(reading))
        for first, last in _runs([word[0] for word in words], _spellings(banned)):
            for place in range(places[words[first].start()].start, places[words[last].end() - 1].stop):
                if not characters[place].isspace():
                    characters[place] = MASK
    return "".join(characters)


def _readings(letters: str) -> set[str]:
    """As written, and with letters for what may stand in for them. `455` and `A5s` are what they seem."""

    def undisguised(table: dict[int, int], word: regex.Match[str]) -> str:
        is_plain = not word["spelt_out"] and _NUMBER_OR_CARDS.fullmatch(word[0])
        return word[0] if is_plain else word[0].translate(table)

    return {letters, *(_DISGUISED.sub(partial(undisguised, table), letters) for table in _STAND_INS)}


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
    phrases = [_WORD.findall(_folded(phrase)[0]) for phrase in banned]
    return frozenset(gap.join(words) for words in phrases for gap in ("", " "))


def _folded(text: str) -> tuple[str, list[range]]:
    """In plain lower-case letters, and the characters of the text that each came from."""
    letters: list[str] = []
    places: list[range] = []
    for place, character in enumerate(text):
        for part in unicodedata.normalize("NFKD", character).casefold():
            joined = unicodedata.normalize("NFC", letters[-1] + part) if letters else ""
            hides_nothing = _HIDES_NOTHING.match(part)
            if joined in _OWN_LETTERS or (len(joined) == 1 and not hides_nothing):
                letters[-1], places[-1] = joined, range(places[-1].start, place + 1)
            elif not hides_nothing:
                letters.append(part)
                places.append(range(place, place + 1))
    return "".join(letters), places
