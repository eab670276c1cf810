import pytest

from stakehall.config import ConfigError
from stakehall.messages.records.commits import OutageEnded
from stakehall.messages.records.room_inputs import Evicted, Kicked, Pardoned
from tests.support.rooms import MODULE, Cardroom


def seat(room, number):
    return room.view()["seats"][number]


def posted(room):
    return {each["seat"]: each["bet"] for each in room.hand["players"] if each["bet"]}


@pytest.mark.parametrize(
    ("wallet", "command", "config", "stack"),
    [
        (5000, "sit", {}, 1000),
        (3, "sit", {}, 3),
        (0, "sit", {}, 1000),
        (5000, "SIT  4 5000", {}, 5000),
        (5000, "sit 4 10", {}, 10),
        (5000, "sit", {"max_buy_in": 300}, 300),
        (5000, "sit 4 400", {"max_buy_in": 300}, 300),
        (399, "sit 4 400", {}, None),
        (0, "sit", {"free_rebuy": False}, None),
    ],
)
def test_c4_the_stack_that_a_player_sits_with(wallet, command, config, stack):
    room = Cardroom(**config)
    room.grant("ann", wallet)
    room.do("ann", command, id="mine")
    assert room.holds.get("ann") == room.referee.room.stacks.get("ann") == stack
    assert room.referee.has_played("ann", "mine") == bool(stack)


def test_c4_one_free_seat_each_and_a_newcomer_is_dealt_in_next_with_nothing_to_post():
    room = Cardroom.dealt(3, seats=4)
    assert "already" in room.refusal("ann", "sit").detail
    assert "taken" in room.refusal("dan", "sit 1").detail
    assert "big blind" in room.refusal("dan", "sit 3 9").detail
    room.join("dan")
    assert (room.players[3], len(room.dealt_in), room.refusal("eve", "sit").code) == ("dan", 3, "table_full")
    room.next_hand()
    assert (len(room.dealt_in), sum(posted(room).values())) == (4, 15)


def test_c4_bots_alone_play_only_while_a_person_watches():
    room = Cardroom()
    room.do(None, "addbot")
    room.do(None, "addbot")
    room.wait(60_000)
    assert room.hand is None
    room.watched = True
    room.catch_up()
    room.finish_hand()
    room.wait(3999)
    assert room.hand["number"] == 1
    room.wait(1)
    assert room.hand["number"] == 2


def test_c4_a_newcomer_in_the_last_big_blinds_seat_owes_no_small_blind():
    room = Cardroom.dealt(3)
    room.finish_hand()
    room.do("cat", "stand")
    room.join("dan")
    room.next_hand()
    assert room.hand["positions"] == {"button": 2, "small": None, "big": 0}


def test_c5_standing_folds_out_of_turn_and_frees_the_seat_when_the_hand_is_settled():
    room = Cardroom.dealt(3)
    room.do("cat", "stand")
    assert room.said("folded") == [{"type": "folded", "seat": 2, "in_turn": False}]
    assert (room.actor, seat(room, 2)["status"]) == ("ann", "leaving")
    room.finish_hand()
    assert (room.seen("cat")["seat"], room.wallet("cat")) == (None, 990)


def test_c5_an_all_in_hand_is_never_folded():
    room = Cardroom.dealt(2, [300, 1000])
    room.play("allin")
    room.do("ann", "stand")
    room.play("call")
    room.do("bob", "stand")
    room.finish_hand()
    assert not room.said("folded")
    assert (room.holds, room.wallet("ann") + room.wallet("bob")) == ({}, 2000)


def test_c6_an_away_player_finishes_the_hand_and_then_gets_no_cards():
    room = Cardroom.dealt(3)
    room.do("ann", "away")
    assert room.seen("ann")["legal"]
    room.next_hand()
    assert (room.dealt_in, seat(room, 0)["status"]) == (["bob", "cat"], "away")


def test_c7_the_countdown_stands_an_away_player_up_and_they_may_sit_again():
    room = Cardroom()
    room.join("ann")
    room.do("ann", "away")
    assert seat(room, 0)["stands_at"] == room.now + 600_000
    room.wait(599_999)
    assert room.players[0] == "ann"
    room.wait(1)
    assert (room.players[0], room.wallet("ann")) == (None, 1000)
    room.do("ann", "sit")
    assert room.players[0] == "ann"


def test_c7_only_being_dealt_a_hand_resets_the_countdown():
    room = Cardroom()
    room.join("ann")
    room.do("ann", "away")
    room.wait(500_000)
    room.do("ann", "back wait")
    room.wait(700_000)
    room.do("ann", "away")
    assert seat(room, 0)["stands_at"] == room.now + 100_000
    room.do("ann", "back wait")
    room.join("bob")
    room.do("ann", "away")
    assert seat(room, 0)["stands_at"] == room.now + 600_000


def away_for_a_hand(count, player):
    room = Cardroom.dealt(count)
    room.do(player, "away")
    room.next_hand()
    return room


def test_c8_back_post_pays_one_live_big_blind():
    room = away_for_a_hand(5, "bob")
    room.do("bob", "back post")
    assert seat(room, 1)["stands_at"] is None
    room.next_hand()
    assert posted(room) == {1: 10, 3: 5, 4: 10}
    room.play("call")
    assert room.seen("bob")["legal"][1] == "check"


def test_c8_back_wait_gets_no_cards_until_the_big_blind_comes():
    room = away_for_a_hand(5, "ann")
    room.do("ann", "back wait")
    room.next_hand()
    assert "ann" not in room.dealt_in
    room.next_hand()
    assert posted(room) == {0: 10, 4: 5}


def test_c8_a_player_who_missed_no_hand_just_carries_on():
    room = Cardroom.dealt(4)
    room.do("ann", "away")
    room.do("ann", "back post")
    room.next_hand()
    assert (len(room.dealt_in), sum(posted(room).values())) == (4, 15)


@pytest.mark.parametrize("entry", ["post", "wait"])
def test_c8_whoever_makes_up_a_heads_up_game_is_dealt_in_for_nothing(entry):
    room = away_for_a_hand(3, "ann")
    room.do("cat", "stand")
    room.do("ann", f"back {entry}")
    room.next_hand()
    assert (room.dealt_in, sum(posted(room).values())) == (["ann", "bob"], 15)


def test_c9_missed_turns_in_a_row_set_a_player_away_and_the_rest_are_played_at_once():
    room = Cardroom.dealt(2, missed_turns=2)
    room.play("call")
    room.expire()
    room.do("bob", "check")
    room.play("check")
    room.expire()
    assert seat(room, 1)["status"] == "playing"
    room.play("check")
    room.expire()
    assert seat(room, 1)["status"] == "away"


def test_c9_the_count_runs_across_hands_and_coming_back_resets_it():
    room = Cardroom.dealt(2, missed_turns=2)
    room.expire()
    room.next_hand()
    room.play("call")
    room.expire()
    assert (seat(room, 0)["status"], room.hand["street"], room.actor) == ("away", "flop", "bob")
    room.do("ann", "back wait")
    room.play("check")
    assert (room.hand["street"], room.actor) == ("turn", "ann")


def test_c10_nothing_happens_during_the_grace_so_a_reload_costs_nothing():
    room = Cardroom.dealt(3)
    room.connect("ann")
    before = room.view("bob"), room.seen()["deadline"]
    room.connect("ann", False)
    room.wait(14_999)
    assert (room.view("bob"), room.seen()["deadline"], room.seen("bob")["events"]) == (*before, [])
    room.connect("ann")
    room.wait(10_000)
    assert (room.actor, room.said("disconnected"), room.said("reconnected")) == ("ann", [], [])


def test_c10_after_the_grace_a_player_checks_if_that_is_free_and_is_stood_up_in_time():
    room = Cardroom.dealt(3)
    room.connect("cat", False)
    limit = room.now + 120_000
    room.wait(15_000)
    room.play("call", "call")
    assert (room.said("checked")[0]["seat"], room.said("folded")) == (2, [])
    room.play("raise 10")
    assert [event["seat"] for event in room.said("folded")] == [2]
    room.next_hand()
    assert (room.dealt_in, seat(room, 2)["stands_at"]) == (["ann", "bob"], limit)
    room.wait(limit - room.now)
    assert (room.players[2], room.wallet("cat")) == (None, 990)


def test_c10_the_end_of_the_grace_plays_the_present_turn_and_a_return_costs_nothing():
    room = Cardroom.dealt(3)
    room.connect("ann", False)
    room.wait(15_000)
    assert (room.actor, room.referee.room.state.seats[0].missed_turns) == ("bob", 1)
    room.next_hand()
    room.connect("ann")
    room.next_hand()
    assert (len(room.dealt_in), sum(posted(room).values())) == (3, 15)


def test_c10_showing_up_between_two_deals_does_not_keep_a_seat_for_ever():
    room = Cardroom.dealt(3, turn_time="1h")
    room.connect("ann", False)
    room.wait(15_000)
    room.next_hand()
    room.wait(81_000)
    room.connect("ann")
    room.connect("ann", False)
    room.wait(19_999)
    assert room.players[0] == "ann"
    room.wait(1)
    assert room.said("left")[0]["reason"] == "gone_too_long"


def test_c10_an_outage_does_not_lengthen_the_grace_in_an_idle_room():
    room = Cardroom()
    room.join("ann")
    room.wait(3_600_000)
    room.connect("ann", False)
    room.now += 5000
    room.give(OutageEnded())
    room.wait(15_000)
    assert seat(room, 0)["status"] == "disconnected"


def test_c10_an_all_in_hand_stays_in_and_only_the_away_clock_runs_for_an_away_player():
    room = Cardroom.dealt(2)
    room.play("allin")
    room.do("ann", "away")
    room.connect("ann", False)
    assert seat(room, 0)["stands_at"] == room.now + 600_000
    room.play("call")
    room.wait(200_000)
    assert (len(room.said("hole_shown")), room.players[0]) == (2, "ann")


def test_c11_the_last_change_of_the_blinds_applies_from_the_next_hand():
    room = Cardroom.dealt(2)
    room.do("ann", "blinds 50 100")
    room.do("bob", "blinds 1 200")
    assert room.hand["blinds"] == [5, 10]
    for blinds in "0 10", "10 10", "5 201", "5", "-1 10":
        assert room.refusal("ann", f"blinds {blinds}").code == "illegal_move"
    room.next_hand()
    assert room.hand["blinds"] == [1, 200]
    room.configure(small_blind=2, big_blind=4)
    room.next_hand()
    assert room.hand["blinds"] == [2, 4]


def test_c11_a_player_raises_the_big_blind_to_a_fifth_of_their_stack_at_most():
    room = Cardroom.dealt(3, [10, 500, 1000])
    assert "a fifth of your stack" in room.refusal("ann", "blinds 199 200").detail
    assert room.refusal("bob", "blinds 50 101").detail.endswith("up to 100")
    assert [room.view(each)["own"]["most_big_blind"] for each in ("ann", "bob", "cat")] == [10, 100, 200]
    room.do("bob", "blinds 50 100")
    room.do("ann", "blinds 20 40")
    assert room.view()["blinds"] == [20, 40]


@pytest.mark.parametrize(
    ("commands", "blinds"),
    [
        ([], [199, 200]),
        ([("ann", "stand")], [5, 10]),
        ([("ann", "away")], [5, 10]),
        ([("ann", "stand"), ("ann", "sit 0 1000")], [199, 200]),
        ([("ann", "stand"), ("ann", "sit 0 10")], [5, 10]),
        ([("bob", "blinds 198 199"), ("ann", "stand")], [5, 10]),
        ([("bob", "blinds 10 20"), ("ann", "stand")], [10, 20]),
        ([("ann", "blinds 9 10"), ("ann", "stand")], [5, 10]),
        ([("ann", "blinds 1 2"), ("ann", "stand")], [1, 2]),
        ([(None, "blinds 50 100"), ("ann", "stand")], [50, 100]),
    ],
)
def test_c11_a_raise_lapses_unless_the_player_who_could_afford_it_is_dealt_in(commands, blinds):
    room = Cardroom.dealt(3, [1000, 200, 1000])
    room.play("fold", "fold")
    for player, command in ("ann", "blinds 199 200"), *commands:
        room.do(player, command)
    room.next_hand()
    assert room.hand["blinds"] == room.view()["blinds"] == blinds
    assert bool(room.said("raise_lapsed")) == (blinds == [5, 10])


def test_c11_the_admin_may_change_the_blinds_when_players_may_not():
    room = Cardroom.dealt(2, blinds_by_players=False)
    assert room.refusal("ann", "blinds 1 2").detail == "Changing the blinds is disabled"
    room.do(None, "blinds 1 2")
    assert room.view()["blinds"] == [1, 2]


@pytest.mark.parametrize("lifted", ["in time", "by a pardon"])
def test_c12_a_kick_stands_a_player_up_and_keeps_them_out(lifted):
    room = Cardroom.dealt(2)
    room.give(Kicked(player="ANN"))
    room.wait(299_000)
    assert room.refusal("ann", "sit").detail.endswith("may sit again in 1s")
    room.wait(1000) if lifted == "in time" else room.give(Pardoned(player="ann"))
    room.do("ann", "sit")
    assert room.holds["ann"] == 995


def test_c12_a_player_evicted_while_their_chips_are_on_the_way_gets_them_back():
    room = Cardroom()
    room.wallet_is_up = False
    room.join("ann")
    room.wallet_is_up = True
    room.give(Evicted(player="ann"))
    assert (room.players[0], room.holds, room.wallet("ann")) == (None, {}, 1000)


@pytest.mark.parametrize("name", ["x", "a" * 21, "Las.Vegas", "Cañón"])
def test_c13_a_rooms_name_is_checked(name):
    with pytest.raises(ConfigError, match="not a room's name"):
        Cardroom(rooms=[name])


@pytest.mark.parametrize(
    ("config", "cause"),
    [
        ({"rooms": ["montecarlo"]}, 'rooms: "montecarlo" is the same room as "MonteCarlo"'),
        ({"rooms": ["Macau", "MACAU"]}, 'rooms: "MACAU" is the same room as "Macau"'),
        ({"starting_stack": 9}, "starting_stack: 9 is below big_blind, 10"),
        ({"max_buy_in": 9}, "max_buy_in: 9 is below big_blind, 10"),
    ],
)
def test_settings_that_cannot_work_are_refused_by_name_and_a_log_that_holds_them_still_loads(config, cause):
    with pytest.raises(ConfigError, match=cause):
        Cardroom(**config)
    stored = Cardroom().rules | config
    assert MODULE.stored_rules(stored).model_dump(mode="json") == stored


def test_c14_a_room_finishes_its_hand_releases_every_stack_and_reopens_with_them():
    room = Cardroom.dealt(2, [300, 400])
    room.do("ann", "blinds 10 20")
    room.listed = False
    room.play("fold")
    room.expire()
    assert (room.books.position.escrows, room.wallet("ann"), room.wallet("bob")) == ({}, 995, 1005)
    assert room.refusal("ann", "sit").code == "table_closed"
    room.listed = True
    room.catch_up()
    room.do("ann", "sit")
    room.do("bob", "sit")
    assert (room.holds, room.hand["number"], room.hand["blinds"]) == ({"ann": 295, "bob": 405}, 2, [10, 20])


def test_c15_a_spectator_sees_no_hole_card_and_commands_nothing():
    room = Cardroom.dealt(2)
    assert [each["cards"] for each in room.view("zed")["hand"]["players"]] == [None, None]
    assert all(each.cards for each in room.referee.room.observe().hand.players)
    for move in "fold", "stand", "away", "back post", "blinds 1 2", "pre none", "removebot 0":
        assert room.refusal("zed", move).code == "not_seated"


def test_nobody_loses_a_seat_when_the_table_is_made_smaller():
    room = Cardroom.dealt(4)
    room.configure(seats=2)
    room.next_hand()
    assert (len(room.dealt_in), room.refusal("eve", "sit").code) == (4, "table_full")


def test_an_outage_costs_nobody_their_turn_or_their_countdown():
    room = Cardroom.dealt(3)
    room.wait(20_000)
    room.do("cat", "away")
    room.now += 3_000_000
    room.give(OutageEnded())
    assert (room.actor, room.seen()["deadline"]) == ("ann", room.now + 30_000)
    assert seat(room, 2)["stands_at"] == room.now + 600_000
