from typing import Annotated

import pytest
from pydantic import Field

from stakehall.config import ConfigError, Duration, Layer, Section, Whole, validate


class Look(Section):
    width: Whole
    height: Annotated[Whole, Field(ge=2, le=8)]


class Keys(Section):
    turn_time: Duration
    look: Look


BASE = Layer("base.yml", {"turn_time": "20s", "look": {"width": "5", "height": "5"}})


def problems(*layers):
    with pytest.raises(ConfigError) as refusal:
        validate(Keys, layers)
    return str(refusal.value).splitlines()


def test_a_later_layer_wins_key_by_key():
    keys = validate(Keys, [BASE, Layer("mine.yml", {"look": {"height": "8"}}), Layer("bare", {"look": None})])
    assert keys.model_dump() == {"turn_time": 20_000, "look": {"width": 5, "height": 8}}


def test_every_problem_is_traced_to_the_layer_that_caused_it():
    one, other = (
        Layer("one.yml", {"look": {"height": "9", "widht": "1"}}),
        Layer("two.yml", {"turn_tme": "1"}),
    )
    assert problems(BASE, one, other) == [
        "one.yml: look.height: 9 is too large; the most is 8",
        "one.yml: look.widht: is not a known key; did you mean width?",
        "two.yml: turn_tme: is not a known key; did you mean turn_time?",
    ]


def test_a_value_left_empty_does_not_fall_back_silently():
    assert problems(BASE, Layer("mine.yml", {"turn_time": None})) == [
        "mine.yml: turn_time: is empty; write a time like 20s or 1500ms"
    ]


def test_a_missing_key_is_blamed_on_the_first_layer():
    assert problems(Layer("base.yml", {"turn_time": "1s"}), Layer("mine.yml", {})) == [
        "base.yml: look: is missing"
    ]
