"""A host's options, as people type them."""

import pytest

from stakehall.engine import Allows, Catalog, ConfigError, Match
from stakehall.engine.terms.options import choose, differences, offered, spelt
from stakehall.engine.terms.time_control import TimeControl

CATALOG = Catalog.bundled()
GAMES = [module for module in CATALOG if not module.is_room]
CHESS = CATALOG.module("chess")


@pytest.mark.parametrize(
    ("meant", "typings"),
    [
        (
            "5m+3s",
            [
                "5+3",
                "5m+3s",
                "5 + 3",
                " 5M+3S ",
                "5 min + 3 sec",
                "5|3",
                "5'+3\"",
                "５＋３",
                "5m+3",
                "300s+3s",
            ],
        ),
        ("5m+3s", ["5 minutos + 3 segundos", "5’+3”", "5\N{NO-BREAK SPACE}min+3s", "5.0+3", "5′+3″"]),
        ("5m", ["5 min", "5+0", "5m+0s", "5 Minutes", "5+0.0", "5m + 0 seg"]),
        ("30s", ["½+0", "1/2+0", "0.5+0", "0,5+0", ".5+0"]),
        ("90m+30s", ["90+30", "1h30m+30s", "1.5h+30s"]),
        ("1s+100ms", ["1s+0.1", "1000ms+100ms"]),
        ("3d+1d", ["3 días + 1 día"]),
    ],
)
def test_a_clock_is_read_as_people_type_it(meant, typings):
    assert {typed: str(TimeControl.read(typed)) for typed in typings} == dict.fromkeys(typings, meant)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        *[(each, "has no unit; write 5m or 5s") for each in ("5", 5)],
        ("300+3", "is ambiguous; write its bank as 300m or 300s"),
        *[(each, "is out of range; write a bank of 1s to 14d") for each in ("999ms", "15d", "5m+2d")],
        *[
            (each, "is not a clock; write a bank")
            for each in ("blitz", "0+1", "5+", "+3", "5+3+1", "-5+3", "1:30", "1½+0", True)
        ],
        *[(each, "takes one short value") for each in ([5, 3], {"bank": 5}, "5" * 101)],
    ],
)
def test_any_other_clock_is_refused_with_what_is_allowed(typed, cause):
    with pytest.raises(ConfigError, match=f"clock: .*{cause}"):
        choose(CHESS, {"clock": typed})


@pytest.mark.parametrize(
    ("game", "options", "cause"),
    [
        ("chess", {"size": 9}, "no option 'size'; choose from turn_time, clock, first, rated, draws"),
        ("reflexes", {"clock": "5+3"}, "no option 'clock'; choose from rated, wins_needed"),
        ("rock_paper_scissors", {"first": "host"}, "no option 'first'"),
        ("poker", {"hand_pause": "1ms"}, "no option 'hand_pause'"),
        ("chess", {"turn_time": "15d"}, "write 100ms to 14d"),
        ("chess", {"turn_time": 30}, "has no unit"),
        ("chess", {"turn_time": "1m", "clock": "5+3"}, "choose one of the two"),
        ("chess", {"first": "white"}, "choose from random, host, rival"),
        ("chess", {"rated": "maybe"}, "neither true nor false"),
        ("chess", {"draws": "never"}, "choose from automatic, claimed"),
        ("gomoku", {"size": 20}, "the most is 19"),
    ],
)
def test_an_option_that_does_not_fit_is_refused_with_what_is_allowed(game, options, cause):
    with pytest.raises(ConfigError, match=cause):
        choose(CATALOG.module(game), options)


def test_options_are_spelt_in_one_way_and_those_that_change_nothing_make_no_difference():
    typed = {"rated": "No", "clock": "5 + 3", "first": "Ｒａｎｄｏｍ", "draws": "AUTOMATIC", "turn_time": ""}
    assert spelt(CHESS, typed) == {"rated": False, "clock": "5m+3s", "first": "random", "draws": "automatic"}
    assert differences(CHESS, typed) == {"clock": "5m+3s", "rated": False}
    assert differences(CHESS, {"turn_time": "60 s"}) == {}
    uno = CATALOG.module("uno")
    assert (
        differences(uno, {"rules": "multiple, Chainable"})
        == differences(uno, {"rules": ["chainable", "multiple"]})
        != {}
    )


@pytest.mark.parametrize("module", GAMES, ids=lambda module: module.id)
def test_every_choice_that_a_game_lists_starts_a_match(module):
    for name, option in offered(module).items():
        assert option.choices
        for choice in option.choices:
            assert spelt(module, {name: choice}) == {name: choice}
            assert not Match.start(module.id, seed=bytes(32), options={name: choice}).result


@pytest.mark.parametrize(
    "module", [each for each in GAMES if Allows.FIRST in each.game.allows], ids=lambda module: module.id
)
def test_the_host_says_who_starts(module):
    for seats in module.config.rules.seat_counts[:3]:
        for first, seat in (("host", 0), ("rival", 1)):
            starters = []
            for number in range(12):
                match = Match.start(module.id, seats, seed=bytes([number] * 32), options={"first": first})
                while len(match.to_act) > 1:
                    match.expire()
                starters += match.to_act
            if module.id in ("uno", "pick_a_card", "twenty_one"):  # the deal may skip their first turn
                assert starters.count(seat) > 6
            else:
                assert set(starters) == {seat}
