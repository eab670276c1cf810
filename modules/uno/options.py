"""Uno's config keys: the variations, the start of a table and the command words."""

from typing import Annotated, Self

from pydantic import AfterValidator, Field, model_validator

from stakehall.config import suggestion
from stakehall.engine import Flag, Seconds, Word, listed
from stakehall.rules.shedding.game import SheddingRules

VARIATIONS = ("cancelable", "chainable", "loose_draw", "multiple", "reversible", "skippable", "unlimited")
MAX_TRIGGER_LENGTH = 16

MOVE_WORDS = {
    "trigger_play": "pl",
    "trigger_draw": "pe",
    "trigger_pass": "pa",
    "trigger_choose": "co",
    "trigger_challenge": "ch",
}
"""The words of `legal` and of the log, whatever the triggers are."""


def _variations(written: tuple[str, ...]) -> tuple[str, ...]:
    names = " ".join(written).replace(",", " ").replace("cancellable", "cancelable").split()
    if set(names) == {"strict"}:
        return ()
    for name in names:
        if name == "strict":
            raise ValueError("strict means no variations; name it alone or leave it out")
        if name not in VARIATIONS:
            raise ValueError(f'"{name}" is not a variation{suggestion(name, VARIATIONS)}')
    if "skippable" in names and "cancelable" in names:
        raise ValueError("skippable and cancelable both say what a skip does to a penalty; keep one")
    return tuple(name for name in VARIATIONS if name in names)


def _trigger(word: str) -> str:
    if not word.isalnum() or len(word) > MAX_TRIGGER_LENGTH:
        raise ValueError(
            f'"{word}" is not a command word; write up to {MAX_TRIGGER_LENGTH} letters and digits'
        )
    if word == "resign":
        raise ValueError('"resign" is already a move; choose another word')
    return word


Trigger = Annotated[Word, AfterValidator(_trigger)]


class UnoRules(SheddingRules):
    host_options = {"rules": "default_rules"}
    host_choices = {"rules": (*VARIATIONS, "strict"), "hand_size": (5, 7, 10)}

    start_delay: Seconds
    late_join: Flag
    default_rules: Annotated[tuple[Word, ...], Field(max_length=32), listed, AfterValidator(_variations)]
    """The variations in force: a host's choice replaces the configured ones."""
    trigger_create: Trigger
    trigger_join: Trigger
    trigger_play: Trigger
    trigger_draw: Trigger
    trigger_pass: Trigger
    trigger_choose: Trigger
    trigger_challenge: Trigger
    trigger_show_cards: Trigger
    trigger_show_discard: Trigger
    trigger_show_order: Trigger
    trigger_show_time: Trigger
    trigger_show_turn: Trigger

    @model_validator(mode="after")
    def _triggers_differ(self) -> Self:
        keys: dict[str, str] = {}
        for key, word in self:
            if key.startswith("trigger_") and keys.setdefault(word, key) != key:
                raise ValueError(f'{key}: "{word}" is also {keys[word]}; give each command its own word')
        return self

    @property
    def start_delay_ms(self) -> int:
        return self.start_delay

    @property
    def allows_late_join(self) -> bool:
        return self.late_join

    def move_word(self, word: str) -> str:
        """The log's word for a configured one. The log's own words never change their meaning."""
        if word in MOVE_WORDS.values():
            return word
        return next((usual for key, usual in MOVE_WORDS.items() if getattr(self, key) == word), word)
