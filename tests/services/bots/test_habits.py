"""A bot's pace and memory."""

import math
import statistics
from random import Random
from types import SimpleNamespace

import pytest

from stakehall.engine import Choice
from stakehall.engine.bot import LOG_LENGTH
from stakehall_bots.memory import Memory
from stakehall_bots.pace import allowance_ms, wait_ms


def step(version):
    return SimpleNamespace(version=version, events=[version])


def test_a_bare_move_takes_about_the_pace_and_a_forced_one_less():
    random = Random(0)
    free, forced = ([wait_ms("a", choices, 1000, math.inf, random) for _ in range(500)] for choices in (5, 1))
    assert statistics.mean(free) == pytest.approx(1000, rel=0.1)
    assert 400 <= min(free) < 600 < 1500 < max(free) <= 1900
    assert statistics.mean(forced) < 700


@pytest.mark.parametrize(("left_ms", "waited_ms"), [(30_000, 9000), (5000, 4000), (300, 150)])
def test_a_choice_keeps_its_own_pace_inside_the_deadline(left_ms, waited_ms):
    assert wait_ms(Choice("a", 9000), 5, 1, allowance_ms(left_ms, is_a_bank=False), Random(0)) == waited_ms


def test_a_bank_of_a_minute_lasts_a_hundred_turns_however_slow_the_pace():
    left_ms = 60_000
    for _ in range(100):
        left_ms -= wait_ms("a", 5, 60_000, allowance_ms(left_ms, is_a_bank=True), Random(0))
    assert 1000 < left_ms < 10_000


def test_a_gap_is_filled_in_order_and_no_step_is_noted_twice():
    memory = Memory()
    for version in 1, 3, 1, 2, 3, 4, 4:
        memory.note(step(version))
    assert list(memory.events) == [1, 2, 3, 4]


def test_in_a_room_gaps_are_passed_over_and_only_the_latest_events_are_kept():
    memory, versions = Memory(), range(5, 4 * LOG_LENGTH, 2)
    for version in versions:
        memory.note(step(version), across_gaps=True)
    assert list(memory.events) == list(versions[-LOG_LENGTH:])
