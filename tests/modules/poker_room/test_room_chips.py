"""A room's chips. Tests here and beside this file start with the number of the rule that they hold."""

import pytest

from stakehall.events.commits import CalledOff
from stakehall.events.ledger import FEES, HOUSE
from stakehall.events.room_stakes import HandSettled
from stakehall.referee.sitting import MAX_UNANSWERED
from tests.support.room_soak import Soak
from tests.support.rooms import Cardroom


def bust_somebody(room):
    """Heads-up with equal stacks. Gives the loser, in the pause after the hand."""
    while True:
        room.play("allin", "call")
        room.finish_hand()
        if losers := [player for player, chips in room.holds.items() if not chips]:
            return losers[0]
        room.next_hand()


def test_c1_a_hand_moves_chips_between_holds_in_one_transaction_and_leaving_releases_them():
    room = Cardroom.dealt(3, [400, 500, 600])
    assert (room.holds, room.wallet("ann")) == ({"ann": 400, "bob": 500, "cat": 600}, 600)
    room.play("raise 30", "fold")
    assert room.holds["bob"] == 500
    room.play("fold")
    [settled] = [entry for entry in room.entries if isinstance(entry.request, HandSettled)]
    assert [chips for _, chips in settled.postings] == [15, -5, -10]
    room.do("ann", "stand")
    assert (room.holds, room.wallet("ann"), room.wallet(FEES)) == ({"bob": 495, "cat": 590}, 1015, 0)


def test_c1_a_void_hand_leaves_the_stacks_as_they_were_and_the_room_goes_on():
    room = Cardroom.dealt(3)
    room.play("raise 300", "call")
    room.do("ann", "stand")
    room.give(CalledOff(reason="rules_error"))
    assert (room.holds, room.wallet("ann")) == ({"bob": 1000, "cat": 1000}, 1000)
    assert (room.hand, room.seen()["state"], room.seen()["to_act"]) == (None, "playing", [])
    room.expire()
    assert room.hand["number"] == 2


def test_c2_a_bots_stack_comes_from_the_house_and_goes_back_to_it():
    room = Cardroom()
    room.do(None, "addbot")
    assert (room.wallet(HOUSE), list(room.holds.values())) == (-1000, [1000])
    room.do(None, "removebot 0")
    assert (room.wallet(HOUSE), room.holds) == (0, {})


@pytest.mark.parametrize(("stack", "granted"), [(1000, 1000), (400, 400)])
def test_c3_a_rebuy_comes_from_the_wallet_and_the_house_grants_only_the_shortfall(stack, granted):
    room = Cardroom.dealt(2, [stack, stack])
    loser = bust_somebody(room)
    assert room.wallet(HOUSE) == -2000
    room.next_hand()
    assert (room.holds[loser], room.wallet(loser), room.wallet(HOUSE)) == (1000, 0, -2000 - granted)
    assert loser in room.dealt_in


def test_c3_parking_chips_in_another_room_earns_nothing():
    room = Cardroom.dealt(2, [400, 400])
    loser = bust_somebody(room)
    Cardroom("Macau", books=room.books).do(loser, "sit")
    room.next_hand()
    assert (room.holds[loser], room.books.position.held[loser]) == (400, 1000)


def test_c3_without_free_rebuys_a_broke_player_is_stood_up():
    room = Cardroom.dealt(2, free_rebuy=False)
    loser = bust_somebody(room)
    room.next_hand()
    assert (room.said("left")[0]["reason"], room.wallet(HOUSE)) == ("no_chips", -2000)
    assert loser not in room.players + list(room.holds)


def test_c3_the_house_refills_a_bot_in_full():
    room = Cardroom(free_rebuy=False)
    room.watched = True
    room.do(None, "addbot")
    room.do(None, "addbot")
    loser = bust_somebody(room)
    room.next_hand()
    assert (room.holds[loser], room.wallet(HOUSE)) == (1000, -3000)


def test_hands_go_on_for_a_while_without_the_wallet_and_are_settled_when_it_is_back():
    room = Cardroom.dealt(2)
    room.wallet_is_up = False
    while room.hand:
        room.next_hand()
    assert (room.referee.hands, room.holds) == (MAX_UNANSWERED, {"ann": 1000, "bob": 1000})
    room.wallet_is_up = True
    room.catch_up()
    assert room.holds == room.referee.room.stacks
    assert room.hand["number"] == MAX_UNANSWERED + 1


@pytest.mark.parametrize(("seed", "config"), [(1, {}), (2, {"seats": 3, "free_rebuy": False})])
def test_chips_are_conserved_after_every_hand_while_players_come_and_go(seed, config):
    happened = Soak(seed, **config).run(150)
    assert {"sat", "left", "rebought", "disconnected", "went_away"} <= set(happened)
