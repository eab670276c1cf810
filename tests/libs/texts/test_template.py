import pytest

from stakehall.texts import Texts
from stakehall.texts.template import placeholders

WORDS = {"words.decimal_mark": ",", "words.last_one": "el último"}


@pytest.mark.parametrize(
    ("text", "value", "said"),
    [
        ("{x}", ["a1", 2], "a1, 2"),
        ("{x:player}", [0, 1, 2], "ann, #2, #3"),
        ("{x:word}", ["Last one", "other"], "el último, other"),
        ("{x:time}", [1500, 60_000, 120_000, 150_000], "1,5 s, 60 s, 2 min, 150 s"),
        ("{x:time}", [5_400_000, 86_400_000, 259_200_000], "90 min, 24 h, 3 d"),
        ("{x:card}", ["Ts", "ah"], "10♠ A♥"),
        ("{x} {x|die|dice}", 1, "1 die"),
        ("{x} {x|die|dice}", 0, "0 dice"),
        ("{x|a box|boxes}", ["a1"], "a box"),
        ("{x} {y}", "{x:player}", "{x:player} {y}"),
    ],
)
def test_a_placeholder_is_filled_in_its_style(text, value, said):
    assert Texts({"key": text, **WORDS}).say("key", {"x": value}, ["ann", None]) == said


def test_the_placeholders_of_a_text_are_listed():
    assert placeholders("{seat:player} has {dice} {dice|die|dice}") == {"seat", "dice"}


@pytest.mark.parametrize("text", ["{seat", "{ seat }", "{Seat}", "{n|one}", "{seat:name}"])
def test_a_malformed_placeholder_is_refused(text):
    with pytest.raises(ValueError, match=r"stray|unknown style"):
        placeholders(text)
