import copy
import hashlib

import pytest

from stakehall.holdem import BrokenSeal, verify
from tests.support.holdem import play_passively
from tests.support.matches import random_walk, start


def sha256(text):
    return hashlib.sha256(text.encode()).hexdigest()


def first(log, kind):
    return next(event for event in log if event["type"] == kind)


@pytest.fixture
def log():
    """One hand checked down by three, as seat 0 saw it."""
    match = start("poker", 3)
    return copy.deepcopy(match.seen(0) + play_passively(match, viewer=0))


def test_the_seal_is_plain_sha256_and_comes_before_any_card(log):
    sealed, flop = first(log, "deck_sealed"), first(log, "board_dealt")
    assert sealed["commitment"] == sha256("".join(sealed["leaves"]))
    assert sealed["leaves"][6] == sha256(f"{flop['salts'][0]}:{flop['cards'][0]}")
    assert log.index(sealed) < log.index(first(log, "hole_dealt"))
    assert verify(log) == 11


@pytest.mark.parametrize("viewer", [None, 2])
def test_a_whole_match_verifies_and_opens_only_the_cards_that_were_seen(viewer):
    match = start("poker", 4, rabbit_enabled=True)
    log, seen, salts = [], set(), set()
    for _ in random_walk(match, 3):
        hand, events = match.view(viewer)["hand"], match.seen(viewer)
        holes = [card for player in hand["players"] for card in player["cards"] or ()]
        seen |= {(hand["number"], card) for card in hand["board"] + hand["rabbit"] + holes}
        salts |= {salt for event in events for salt in event.get("salts", ())}
        log += events
    assert verify(log) == len(seen) == len(salts) > 10


def another_card(log):
    first(log, "board_dealt")["cards"][0] = first(log, "hole_dealt")["cards"][0]


def two_cards_swapped_with_their_salts(log):
    first(log, "board_dealt")["cards"].reverse()
    first(log, "board_dealt")["salts"].reverse()


def a_hand_shown_by_another_seat(log):
    shown = first(log, "hole_shown")
    shown["seat"] = (shown["seat"] + 1) % 3


def an_unopened_leaf_changed(log):
    first(log, "deck_sealed")["leaves"][51] = sha256("")


def one_card_sealed_twice(log):
    sealed, flop = first(log, "deck_sealed"), first(log, "board_dealt")
    flop["cards"][1], flop["salts"][1], sealed["leaves"][7] = (
        flop["cards"][0],
        flop["salts"][0],
        sealed["leaves"][6],
    )
    sealed["commitment"] = sha256("".join(sealed["leaves"]))


def a_second_seal(log):
    log.append(first(log, "deck_sealed"))


def no_seal(log):
    log.remove(first(log, "deck_sealed"))


def a_salt_missing(log):
    first(log, "hole_dealt")["salts"].pop()


@pytest.mark.parametrize(
    ("forge", "cause"),
    [
        (another_card, "hand 1: card 7 of the deck"),
        (two_cards_swapped_with_their_salts, "card 7 of the deck"),
        (a_hand_shown_by_another_seat, "not the one that was sealed"),
        (an_unopened_leaf_changed, "do not match the commitment"),
        (one_card_sealed_twice, "the deck holds .. twice"),
        (a_second_seal, "sealed twice"),
        (no_seal, "malformed"),
        (a_salt_missing, "malformed"),
    ],
)
def test_a_forgery_is_caught(log, forge, cause):
    forge(log)
    with pytest.raises(BrokenSeal, match=cause):
        verify(log)
