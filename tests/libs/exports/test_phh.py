"""PokerKit plays the exported hands again. It must reach our stacks unless the hand is marked."""

import tomllib
from collections import Counter
from random import Random

import pytest
from pokerkit import HandHistory

from stakehall.engine import Event
from stakehall.exports.phh import phh_of
from stakehall.holdem import DECK, Hand
from stakehall.holdem.events import HandBegun, HandEnded
from stakehall.messages.snapshots import Snapshot
from tests.libs.holdem.test_pokerkit import random_move
from tests.support.paper import NAMES, PaperHall

HANDS = 200
RARE = (406, 663, 688, 1968, 2121)
"""Merged pots, raises that a short big blind makes too small for PokerKit, and late blinds with no turn."""

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")  # it frowns on folding when a check is free


def reaches_our_stacks(history):
    try:
        *_, state = history
    except ValueError:
        return False
    return not state.status and state.stacks == history.finishing_stacks


def random_history(number):
    """Short stacks, few ranks, dead and extra blinds, and now and then a fold out of turn."""
    chance = Random(number)
    count = chance.randint(2, 6)
    stacks = tuple(chance.randint(1, chance.choice([12, 40, 150, 150, 1000])) for _ in range(count))
    deck, button = chance.sample(DECK, len(DECK)), chance.randrange(count)
    if chance.random() < 0.5:
        deck.sort(key=lambda card: card[0] not in "AKQJT")
    posts = [seat for seat in range(count) if chance.random() < 0.1]
    hand = Hand.deal(
        stacks, button, (5, 10), deck, dead_small=count > 2 and chance.random() < 0.2, posts=posts
    )
    while hand.to_act is not None:
        if chance.random() < 0.02 and hand.can_fold(seat := chance.randrange(count)):
            hand.fold(seat)
        else:
            hand.play(random_move(hand, chance))
    begun = HandBegun(1, tuple(range(count)), stacks, button, 5, 10)
    facts = [begun, *hand.history, HandEnded(1, tuple(map(hand.stack, range(count))))]
    events = [Event.of(fact).data for fact in facts]
    step = Snapshot.model_construct(bots=[], match="0-a", at=0, players=NAMES[:count], events=events)
    [history] = HandHistory.loads_all(phh_of([step]))
    return history


def test_only_a_marked_hand_ends_otherwise_in_pokerkit():
    outcomes = Counter()
    for number in (*range(HANDS), *RARE):
        history = random_history(number)
        marks, agrees = history.user_defined_fields.get("_departures", []), reaches_our_stacks(history)
        assert agrees or marks, number
        assert min(*history.blinds_or_straddles, *history.antes) >= 0
        outcomes["late blind", agrees] += "_late_blinds" in history.user_defined_fields
        outcomes.update((mark, agrees) for mark in marks or ["none"])
    assert outcomes["late blind", True] > 0.15 * HANDS
    assert outcomes["none", True] > 0.7 * HANDS
    assert outcomes["fold_out_of_turn", True] > outcomes["fold_out_of_turn", False]
    assert all(outcomes[mark, False] for mark in ("short_big_blind", "odd_chips", "merged_pots"))


def test_a_sit_and_go_and_a_room_load_with_only_the_viewers_cards_and_reach_our_stacks():
    paper = PaperHall()
    paper.watchers = ("bob",)
    match = paper.play("poker", NAMES[:4], starting_points=300)
    room = paper.open_room()
    for player, seat in (("cat", 7), ("bob", 2), ("ann", 4)):
        paper.move(room, player, f"sit {seat} 200")
    for _ in range(6):
        paper.play_hand(room)
    for referee in (match, room):
        histories = list(HandHistory.loads_all(phh_of(paper.seen[referee.match_id, "bob"])))
        assert [history.hand for history in histories] == list(range(1, len(histories) + 1))
        assert sum(map(reaches_our_stacks, histories)) > 1
        for history in histories:
            assert reaches_our_stacks(history) or "_departures" in history.user_defined_fields
            dealt = dict(zip(history.players, history.actions, strict=False))
            assert all(action.endswith("????") == (player != "bob") for player, action in dealt.items())
    assert dict(zip(history.players, history.finishing_stacks, strict=True)) == room.room.stacks


def test_a_name_stays_text():
    name = 'a"\\\n]\x7f\u202e😀\U000e0001 = 1'
    paper = PaperHall()
    paper.watchers = ("bob",)
    steps = paper.seen[paper.play("poker", starting_points=20).match_id, "bob"]
    text = phh_of(step.model_copy(update={"players": [name, "bob"]}) for step in steps)
    assert name in tomllib.loads(text)["1"]["players"]
    assert text.replace("\n", "").isprintable()
