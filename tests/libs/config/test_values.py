from typing import Annotated

import pytest
from pydantic import TypeAdapter, ValidationError

from stakehall.config import STORED, Duration, Flag, Percent, Seconds, Whole, Word, listed, spell_duration

KINDS = {
    "time": TypeAdapter(Duration),
    "seconds": TypeAdapter(Seconds),
    "whole": TypeAdapter(Whole),
    "flag": TypeAdapter(Flag),
    "percent": TypeAdapter(Percent),
    "word": TypeAdapter(Word),
    "list": TypeAdapter(Annotated[tuple[Whole, ...], listed]),
}


@pytest.mark.parametrize(
    ("kind", "spellings", "value"),
    [
        ("time", ["90s", "90 S", "1.5m", "1,5 min", "1m30s", "1 minute 30 seconds", "90000ms"], 90_000),
        ("seconds", ["20", 20, "20s"], 20_000),
        ("whole", ["25000", 25000, "25,000", "25 000", "25\u00a0000", "25_000", "+25000", "25000.0"], 25_000),
        ("flag", ["true", "Yes", "ON", "1", True], True),
        ("flag", ["False", "no", "off", "0", False], False),
        ("percent", ["2.5", "2,5", "2.50 %"], 2.5),
        ("word", ["Chainable", " CHAINABLE "], "chainable"),
        ("list", [["5", "4"], "5, 4", "5 4", "5;4"], (5, 4)),
        ("list", [None, "None", []], ()),
    ],
)
def test_every_reasonable_spelling_gives_the_same_value(kind, spellings, value):
    assert {KINDS[kind].validate_python(spelling) for spelling in spellings} == {value}


@pytest.mark.parametrize(
    ("kind", "text", "cause"),
    [
        ("time", "20", "has no unit; write 20s or 20ms"),
        ("time", "1,500s", "is ambiguous; write 1500 or 1.500"),
        *(("time", text, "is not a time") for text in ("1:30", "1m30", "-5s", "2 weeks")),
        *(("time", text, "is out of range") for text in ("0s", "0.5ms", "31d")),
        ("time", None, "is empty"),
        ("time", "10s " * 25 + "and a bit", "is longer than 100 characters"),
        *(("whole", text, "is not a whole number") for text in ("1.000", "2.5", "1e3", "²", "1,00")),
        ("whole", ["1"], "takes one value"),
        ("flag", "maybe", "is neither true nor false"),
        *(("percent", text, "is not a percentage") for text in ("101", "-1", "2.555")),
    ],
)
def test_a_doubtful_value_is_refused_with_its_cause(kind, text, cause):
    with pytest.raises(ValidationError, match=cause):
        KINDS[kind].validate_python(text)


@pytest.mark.parametrize("kind", ["time", "seconds"])
def test_a_stored_time_is_in_milliseconds(kind):
    assert KINDS[kind].validate_python(1500, context=STORED) == 1500


@pytest.mark.parametrize("text", ["1500ms", "90s", "2m", "25h", "30d"])
def test_a_time_is_spelt_back_in_its_largest_whole_unit(text):
    assert spell_duration(KINDS["time"].validate_python(text)) == text


def test_full_width_letters_and_digits_are_read_as_plain_ones():
    assert TypeAdapter(tuple[Word, Whole]).validate_python(["Ｕｎｏ", "１０"]) == ("uno", 10)
