"""The bots as a room seats them. tests/libs/holdem/test_brain.py has the rest of their play."""

import sys
from collections import Counter
from random import Random

import pytest

from stakehall.engine import Sight
from stakehall.holdem.brain import persona_of
from stakehall.messages.records.room_inputs import Kicked
from tests.support.rooms import MODULE, Cardroom


def bots_table(count, **config):
    room = Cardroom(**config)
    for _ in range(count):
        room.do(None, "addbot")
    room.watched = True
    room.catch_up()
    return room


def choices(room, hands):
    """Each bot's choice, made from its own snapshot, with the hand as it saw it."""
    random = Random(0)
    while room.referee.hands <= hands:
        if not (bot := room.actor):
            room.expire()
            continue
        seen = room.seen(bot)
        choice = MODULE.brain(
            Sight(seen["seat"], 9, seen["legal"], seen["view"], room.rules, [], bot, random)
        )
        yield choice, seen["view"]["hand"]
        room.play(choice.move)


def test_c24_the_two_switches_say_who_may_add_a_bot():
    room = Cardroom(seats=2)
    room.do("zed", "addbot 1")
    assert (room.seen()["bots"], room.view()["seats"][1]["stack"]) == ([1], 1000)
    room.configure(bots_add_by_players=False)
    room.catch_up()
    assert room.refusal("zed", "addbot").code == "forbidden"
    room.do(None, "addbot")
    assert room.refusal(None, "addbot").code == "table_full"
    room.configure(bots_allowed=False)
    room.catch_up()
    assert (room.players, room.refusal(None, "addbot").code) == ([None, None], "forbidden")


def ann_and_bots(seats, **config):
    """A full room, with its first full hand just dealt."""
    room = Cardroom(seats=seats, **config)
    for _ in range(seats - 1):
        room.do(None, "addbot")
    room.join("ann")
    return room


def test_c24_a_person_takes_the_seat_of_a_bot_that_is_in_no_hand_at_once():
    room = Cardroom()
    for _ in range(9):
        room.do("zed", "addbot")
    room.join("ann")
    assert (room.players[0], room.said("left")[0]["reason"]) == ("ann", "made_way")
    assert room.holds == room.referee.room.stacks


def test_c24_a_person_waits_for_a_bots_hand_which_it_plays_out():
    room = ann_and_bots(3)
    room.join("bob", "sit 1 400")
    room.join("cat")
    assert [seat["claimed_by"] for seat in room.view()["seats"]] == ["cat", "bob", None]
    assert room.view("bob") == room.view()
    assert room.refusal("dan", "sit").code == "table_full"
    assert "already waiting" in room.refusal("bob", "sit").detail
    assert room.refusal("bob", "fold").code == "not_seated"
    room.next_hand()
    assert (room.dealt_in, room.said("folded")) == (["cat", "bob", "ann"], [])
    assert (room.holds["bob"], set(room.holds)) == (400, {"ann", "bob", "cat"})


@pytest.mark.parametrize("how", ["stand", "kick", "no chips"])
def test_c24_a_bot_stays_if_the_person_does_not_come_after_all(how):
    room = ann_and_bots(2)
    bot = room.players[0]
    room.join("bob", "sit 0 5000" if how == "no chips" else "sit")
    if how != "no chips":
        room.do("bob", "stand") if how == "stand" else room.give(Kicked(player="bob"))
    room.next_hand()
    assert (room.players, room.wallet("bob")) == ([bot, "ann"], 1000)


def test_c24_a_person_who_closes_the_page_while_waiting_is_not_dealt_in():
    room = ann_and_bots(3)
    room.join("bob")
    room.connect("bob", False)
    room.wait(20_000)
    room.next_hand()
    assert (room.view()["seats"][0]["status"], "bob" in room.dealt_in) == ("disconnected", False)


@pytest.mark.parametrize("remover", ["ann", None])
@pytest.mark.parametrize("position", ["button", "small", "big"])
def test_c25_a_removed_bot_folds_only_for_a_player_and_only_with_no_chips_in_the_hand(remover, position):
    room = ann_and_bots(3)
    assert "no bot" in room.refusal(remover, "removebot 2").detail
    while (seat := room.hand["positions"][position]) == 2:
        room.next_hand()
    room.do(remover, f"removebot {seat}")
    assert room.players[seat]
    room.finish_hand()
    assert bool(room.said("folded")) == (remover == "ann" and position == "button")
    assert (room.players[seat], len(room.holds)) == (None, 2)


def switch_the_blinds(room):
    room.do("ann", "blinds 1 2" if room.players[room.hand["positions"]["big"]] != "ann" else "blinds 1 200")


def switch_the_bot(room):
    seat = room.seen()["bots"][0]
    room.do("ann", f"removebot {seat}")
    room.do("ann", f"addbot {seat % 8 + 1}")


def switch_seats(room):
    room.do("ann", "stand")
    room.do("ann", f"sit {2 if room.hand['positions']['big'] == 4 else 6} 5000")


@pytest.mark.parametrize(
    ("dodge", "bots"), [(switch_the_blinds, [1]), (switch_the_bot, [1]), (switch_seats, [1, 4])]
)
def test_nobody_leaves_the_blinds_to_the_houses_bots(dodge, bots):
    room = Cardroom(starting_stack=5000)
    room.do(None, "blinds 1 200")
    for seat in bots:
        room.do(None, f"addbot {seat}")
    room.join("ann", "sit 0 5000", chips=50_000)
    own = everybodys = 0
    for _ in range(30):
        bets = {room.players[each["seat"]]: each["bet"] for each in room.hand["players"]}
        own, everybodys = own + bets["ann"], everybodys + sum(bets.values())
        while room.actor:
            room.play("fold")
        dodge(room)
        room.next_hand()
    assert everybodys // (len(bots) + 1) - own <= 550


def test_the_bots_leave_whoever_has_won_the_days_most_from_them_until_the_next_day():
    room = Cardroom(bot_winnings_a_day=30)
    room.do(None, "addbot")
    room.join("ann")
    while len([*filter(None, room.players)]) == 2:
        while room.actor:
            room.play("allin" if room.actor == "ann" else "fold")
        won = room.view()["seats"][1]["stack"] - 1000
        room.wait(4000)
    assert 30 <= won < 40
    assert [each["reason"] for each in room.said("left")] == ["beaten"]
    assert room.refusal("ann", "addbot").code == "forbidden"

    room.do("ann", "stand")
    room.do("ann", "addbot")
    room.do("ann", "sit")
    assert ([*filter(None, room.players)], room.actor) == (["ann"], None)

    room.wait(86_400_000)
    room.do("ann", "addbot")
    assert room.actor


def test_what_people_win_from_one_another_is_not_won_from_the_bots():
    winnings = sys.modules[f"{MODULE.game.__module__.rpartition('.')[0]}.bot_winnings"].BotWinnings(day=0)
    winnings.add_hand({"ann": 300, "bob": 100, "cat": -360, "bot:Ada": -40})
    winnings.add_hand({"ann": -5, "bob": -15, "cat": 0, "bot:Ada": 20})
    assert winnings.chips == {"ann": 25, "bob": -5}


def test_a_player_who_stays_put_gets_the_big_blind_once_a_round():
    room = ann_and_bots(9, small_blind=199, big_blind=200, starting_stack=10_000)
    bigs = []
    for _ in range(20):
        bigs.append(room.hand["positions"]["big"])
        while room.actor:
            room.play("fold")
        room.next_hand()
    assert bigs == [(bigs[0] + hand) % 9 for hand in range(20)]


def test_c26_the_bots_that_a_room_seats_have_the_styles_in_their_shares_and_none_is_shown():
    room, styles = Cardroom(), Counter()
    for _ in range(600):
        room.do(None, "addbot")
        styles[persona_of(room.players[0]).style.name] += 1 / 6
        assert f'"{persona_of(room.players[0]).style.name}"'.encode() not in room.referee.observed().json
        room.do(None, "removebot 0")
    assert styles == pytest.approx({"tag": 40, "rock": 25, "lag": 25, "station": 10}, abs=6)


def test_c27_a_bot_takes_under_four_and_a_half_seconds_and_almost_none_for_a_free_check():
    made = [choice for choice, _ in choices(bots_table(6), 25)]
    checks = [choice.after_ms for choice in made if choice.move == "check"]
    others = [choice.after_ms for choice in made if choice.move != "check"]
    assert max(checks) < min(others) <= max(others) < 4500


def test_c28_with_styles_off_every_bot_opens_like_a_tag_at_one_pace():
    made = list(choices(bots_table(6, bot_styles_enabled=False), 25))
    assert all(1500 <= choice.after_ms <= 2800 for choice, _ in made)
    opens = {choice.move for choice, hand in made if not (hand["board"] or hand["raisers"])}
    assert opens - {"fold", "check", "call"} == {"raise 25"}
