"""A room's chips. Tests here and beside this file start with the number of the rule that they hold."""

import pytest

from stakehall.books.free_stacks import DAY_MS
from stakehall.messages.records.commits import Stopped
from stakehall.messages.records.ledger import FEES, HOUSE
from stakehall.messages.records.room_inputs import Kicked
from stakehall.messages.records.room_stakes import HandSettled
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
    assert (room.holds["bob"], room.referee.room.chips_behind) == (500, {"ann": 370, "bob": 495, "cat": 590})
    room.play("fold")
    [settled] = [entry for entry in room.entries if isinstance(entry.request, HandSettled)]
    assert [chips for _, chips in settled.postings] == [15, -5, -10]
    room.do("ann", "stand")
    assert (room.holds, room.wallet("ann"), room.wallet(FEES)) == ({"bob": 495, "cat": 590}, 1015, 0)


def test_c1_a_void_hand_leaves_the_stacks_as_they_were_and_the_room_goes_on():
    room = Cardroom.dealt(3)
    room.play("raise 300", "call")
    room.do("ann", "stand")
    room.give(Stopped(reason="rules_error"))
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


def chips_left(room, player):
    return room.wallet(player) + room.books.position.held.get(player, 0)


@pytest.mark.parametrize(("stack", "rebuy"), [(20, 20), (400, 400), (700, 300)])
def test_c3_a_rebuy_is_what_the_player_sat_down_with_as_far_as_the_wallet_goes(stack, rebuy):
    room = Cardroom.dealt(2, [stack, stack])
    loser = bust_somebody(room)
    assert room.view(loser)["own"]["rebuy"] == stack
    room.next_hand()
    assert (room.holds[loser], chips_left(room, loser), room.wallet(HOUSE)) == (rebuy, 1000 - stack, -2000)
    assert (room.said("rebought")[0]["stack"], room.said("house_gave")) == (rebuy, [])
    assert loser in room.dealt_in


@pytest.mark.parametrize("command", ["sit", "sit 0 10"])
def test_c3_sitting_and_standing_with_an_empty_wallet_earns_nothing(command):
    room = Cardroom()
    for _ in range(3):
        room.do("ann", command)
        assert (room.holds, room.wallet("ann"), room.view("ann")["own"]["lent"]) == ({"ann": 1000}, 0, 1000)
        room.do("ann", "stand")
        assert (room.wallet("ann"), room.wallet(HOUSE)) == (0, 0)
    assert [event["chips"] for event in room.said("house_took_back")] == [1000] * 3


def test_c3_free_rebuys_are_counted_over_all_rooms_for_24_hours():
    room = Cardroom()
    other = Cardroom("Macau", books=room.books)
    for each in room, other, room:
        each.do("ann", "sit")
        each.do("ann", "stand")
    other.wait(DAY_MS - 1)
    other.do("ann", "sit")
    assert other.holds == {}
    assert "all of the house's free rebuys" in other.referee.no_chips("ann").detail
    other.wait(1)
    other.do("ann", "sit")
    assert other.holds == {"ann": 1000}


def test_c3_two_players_who_go_all_in_every_hand_get_three_stacks_each_at_most():
    room = Cardroom.dealt(2)
    while not room.said("left"):
        while room.actor:
            room.play("allin")
        room.next_hand()
    [refused], [left] = room.said("rebuy_refused"), room.said("left")
    gifts = [event["player"] for event in room.said("house_gave")]
    assert (refused["reason"], left["reason"]) == ("free_rebuys_used", "no_chips")
    assert gifts.count(left["player"]) == 3 >= len(gifts) - 3


@pytest.mark.parametrize("leaving", ["stand", "kick", "closing", "emptying"])
@pytest.mark.parametrize("wins", [True, False])
def test_c3_the_house_takes_back_what_it_gave_however_the_seat_is_left(leaving, wins):
    room = Cardroom()
    room.do("ann", "sit")
    room.join("bob")
    if (room.actor == "ann") == wins:
        room.play("raise 20")
    room.play("fold")
    stack = room.holds["ann"]
    assert (stack > 1000) == wins
    match leaving:
        case "stand":
            room.do("ann", "stand")
        case "kick":
            room.give(Kicked(player="ann"))
        case "closing":
            room.listed = False
            room.expire()
        case "emptying":
            room.start_afresh()
    assert (room.wallet("ann"), room.wallet(HOUSE)) == (max(0, stack - 1000), min(stack, 1000) - 2000)
    assert room.books.position.lent == {}


def test_c3_parking_chips_in_another_room_earns_nothing():
    room = Cardroom.dealt(2, [400, 400])
    loser = bust_somebody(room)
    Cardroom("Macau", books=room.books).do(loser, "sit")
    room.next_hand()
    assert (room.said("rebuy_refused")[0]["reason"], chips_left(room, loser)) == ("chips_elsewhere", 600)
    assert loser not in room.players


def test_c3_max_buy_in_caps_a_free_stack_and_nothing_spills_into_the_wallet():
    room = Cardroom(max_buy_in=300)
    room.do("ann", "sit")
    assert (room.holds, room.wallet("ann"), room.wallet(HOUSE)) == ({"ann": 300}, 0, -300)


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
