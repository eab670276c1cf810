"""Which names an account may have. docs/accounts.md states the rules."""

import re
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, Field

from stakehall.messages.names import USERNAME, trimmed
from stakehall.messages.refusals import Refusal
from stakehall_gateway.words import masked

RESERVED_WORDS = ("admin", "administrator", "administrador", "moderator", "moderador", "stakehall")
"""Refused as any word of a name."""
RESERVED_NAMES = ("system", "sistema", "staff", "support", "soporte", "official", "oficial", "spectator")
"""Refused only as the whole of a name, so that SolarSystem is free."""

_SHAPES = str.maketrans("i10", "llo")
_NUMBERED = re.compile(r"[A-Za-z_-]*(?<![IO])(\d+)")
_WORD_BREAK = re.compile(r"[_-]+|(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")
_DIGITS = "0123456789"


def _trimmed(value: object) -> object:
    return trimmed(value) if isinstance(value, str) else value


def _username(name: str) -> str:
    if not re.fullmatch(USERNAME, name):
        raise ValueError("a name is 3 to 16 letters, digits, _ or -")
    return name


TRIMMED = BeforeValidator(_trimmed)
Username = Annotated[
    str, TRIMMED, AfterValidator(_username), Field(json_schema_extra={"pattern": rf"^\s*{USERNAME}\s*$"})
]
"""The name of a new account."""
TypedName = Annotated[str, Field(min_length=1, max_length=80), TRIMMED]
"""A player's name as somebody typed it."""


def skeleton(name: str) -> str:
    """The same for all names that look alike, and for a few more: see `look_alike`."""
    return name.lower().replace("rn", "m").translate(_SHAPES)


def look_alike(one: str, other: str) -> bool:
    """Whether two different names could be taken for each other.

    Unicode's confusable characters within ASCII are I, l and 1; O and 0; and rn and m.
    """
    if one.lower() == other.lower() or skeleton(one) != skeleton(other):
        return False
    numbers = [found[1] for name in (one, other) if (found := _NUMBERED.fullmatch(name))]
    if len(set(numbers)) == 2:  # p10 and pl0 are two counts, and neither is a disguise
        return False
    # The skeleton joins i to l only because a capital I looks like l.
    letters = zip(*(re.sub("(?i)rn", "m", name) for name in (one, other)), strict=True)
    return not any({a, b} in ({"i", "l"}, {"i", "L"}) for a, b in letters)


def refuse_reserved(name: str) -> None:
    """Raises `name_not_allowed` for a name that could pass for the hall's own."""
    words = _WORD_BREAK.split(name)
    wholes = _without_numbers(["".join(words)])
    for candidates, reserved in (
        (wholes + _without_numbers(words), RESERVED_WORDS),
        (wholes, RESERVED_NAMES),
    ):
        if not set(map(skeleton, reserved)).isdisjoint(map(skeleton, candidates)):
            raise Refusal(
                "name_not_allowed",
                f"the name {name} is kept for the hall; choose another",
                cause="name_reserved",
            )


def refuse_banned(text: str, banned: tuple[str, ...], what: str = "name") -> None:
    """Raises `name_not_allowed` if a whole word of it is banned. Capitals and numbers part words too."""
    words = _WORD_BREAK.split(text)
    readings = {text, text.strip(_DIGITS), " ".join(words), " ".join(word.strip(_DIGITS) for word in words)}
    if any(masked(reading, banned) != reading for reading in readings):
        raise Refusal(
            "name_not_allowed",
            f"that {what} holds a word that this hall bans; choose another",
            cause="banned_word",
        )


def _without_numbers(words: list[str]) -> list[str]:
    """Each as it is, since a digit may stand for a letter, and also without the digits around it."""
    return [*words, *(word.strip(_DIGITS) for word in words)]
