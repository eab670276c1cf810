"""The bots as a room seats them. tests/libs/holdem/test_brain.py has the rest of their play."""

from collections import Counter
from random import Random

import pytest

from stakehall.engine import Sight
from stakehall.holdem.brain import persona_of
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


@pytest.mark.parametrize(("remover", "folds"), [("ann", True), (None, False)])
def test_c25_a_bot_removed_by_a_player_folds_and_one_removed_by_the_admin_plays_on(remover, folds):
    room = Cardroom.dealt(2)
    room.do("ann", "addbot")
    room.next_hand()
    assert "no bot" in room.refusal(remover, "removebot 1").detail
    room.do(remover, "removebot 2")
    assert room.players[2]
    room.finish_hand()
    assert (bool(room.said("folded")), room.players[2], set(room.holds)) == (folds, None, {"ann", "bob"})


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
