"""Real hands in the PHH format, from a folder beside the checkout."""

import tomllib
from pathlib import Path

import pytest

from stakehall.holdem import Hand
from tests.support.holdem import cards, stacked

FOLDER = Path(__file__).parents[3].parent / "shared" / "data" / "phh"
MISPRINT = "5dKd', 'p2 cbr 200', 'p1 cbr 600'", "5hKd', 'p2 cbr 200', 'p1 cbr 600'"
"""Cash hand 8 deals the five of diamonds to p2 and to the flop. Another five wins the same pot."""

pytestmark = pytest.mark.skipif(not FOLDER.is_dir(), reason=f"there are no recorded hands in {FOLDER}")


def replay(record):
    actions, stacks = [action.split() for action in record["actions"]], record["starting_stacks"]
    holes = [cards(action[3]) for action in actions if action[1] == "dh"]
    board = [card for action in actions if action[1] == "db" for card in cards(action[2])]
    button = len(stacks) - 1
    blinds = tuple(sorted(record["blinds_or_straddles"][:2]))
    hand = Hand.deal(stacks, button, blinds, stacked(holes, board, button))
    for player, verb, *amount in actions:
        if verb in ("f", "cc", "cbr"):
            assert f"p{hand.to_act + 1}" == player
            hand.play(f"raise {amount[0]}" if amount else hand.legal()[verb == "cc"])
    assert hand.board == board
    return [chips + payoff for chips, payoff in zip(stacks, hand.payoffs, strict=True)]


def with_whole_chips(stacks):
    """Some records halve the odd chip. Ours goes to the first winner from the button's left."""
    halves = [seat for seat, chips in enumerate(stacks) if chips % 1]
    return [int(chips) + (seat in halves[:1]) for seat, chips in enumerate(stacks)]


@pytest.mark.parametrize(("name", "count"), [("pluribus.phhs", 256), ("cash.phhs", 44)])
def test_every_recorded_hand_replays_to_its_finishing_stacks(name, count):
    records = tomllib.loads((FOLDER / name).read_text(encoding="utf-8").replace(*MISPRINT))
    assert len(records) == count
    for number, record in records.items():
        assert replay(record) == with_whole_chips(record["finishing_stacks"]), f"hand {number}"
