"""Which notices are due: two gateways' planners and the real table service, on a virtual clock."""

import pytest

from stakehall.messages.calls.table import AskTurn
from stakehall.messages.calls.web_push import AnnounceTurn, PlayersLooking, PushSubscribers, TurnBegan
from stakehall.messages.records.lobby import Table
from stakehall.texts import Library
from stakehall_gateway.web_push.planner import Errand, NoticePlanner, is_open
from stakehall_gateway.web_push.wording import low_time_payload, turn_payload
from tests.simulation.hall import DAY, HOUR, MINUTE, SECOND

LAPSE_MS = 15 * SECOND


class Gateways:
    """They share the marks, as real ones share a bucket."""

    def __init__(self, hall):
        self.hall, self.marks, self.news = hall, {}, []
        self.planners = [NoticePlanner(LAPSE_MS), NoticePlanner(LAPSE_MS)]
        hall.network.hearers[TurnBegan].append(self._hear)

    def subscribe(self, *players, **fields):
        self.hall.network.announce(PushSubscribers(players=tuple(each.name for each in players), **fields))
        self.hall.wait(20)

    def match(self, game="four_in_a_row", **options):
        """Ann has subscribed, and Bob is to move."""
        ann, bob = self.hall.players(2)
        self.subscribe(ann)
        return self.hall.match(game, players=[ann, bob], options={"first": "rival", **options})[0], ann, bob

    def look(self, player, gateway="a", are_looking=True):
        news = PlayersLooking(gateway=gateway, players=(player.name,), are_looking=are_looking)
        for planner in self.planners:
            planner.hear_looking(news, self.hall.now)

    def restart(self, *subscribers, after_ms=0):
        self.hall.restart(after_ms=after_ms)
        self.planners = [NoticePlanner(LAPSE_MS), NoticePlanner(LAPSE_MS)]
        for planner in self.planners:
            planner.keep_quiet(self.hall.now)
            for mark in self.marks.values():
                planner.recall(mark, self.hall.now)
        self.subscribe(*subscribers, may_have_missed=True)

    def sent_after(self, ms):
        """The occasion of each notice that is due by then."""
        self.hall.idle(ms)
        sent = []
        for planner in self.planners:
            while errand := planner.take_due(self.hall.now):
                if is_open(errand, mark := self.marks.get(key := (errand.player, errand.about))):
                    present = self.hall.call(AskTurn(match=errand.about))
                    verdict = planner.judge_turn(errand, mark, present, self.hall.now)
                    self.marks |= {key: verdict.mark} if verdict.mark else {}
                    sent += [errand.occasion] * verdict.sends
        return sent

    def _hear(self, news):
        self.news.append(news)
        for planner in self.planners:
            planner.hear_turn(news, self.hall.now)


@pytest.fixture
def gateways(virtual_hall):
    return Gateways(virtual_hall)


def test_the_table_announces_only_a_subscribers_turns(gateways):
    match, ann, bob = gateways.match()
    bob.move(match, "a")
    ann.move(match, "a")
    gateways.subscribe(ann, are_subscribed=False)
    bob.move(match, "b")
    assert [each.turn.player for each in gateways.news] == [ann.name]


def test_a_long_turn_is_told_once_and_reminded_once_and_sleeps_between(gateways):
    match, _, bob = gateways.match(turn_time="1d")
    bob.move(match, "a")
    assert gateways.sent_after(2 * SECOND) == ["turn"]
    bob.move(match, "offer draw")
    assert gateways.sent_after(21 * HOUR) == []
    assert gateways.sent_after(40 * MINUTE) == ["low_time"]
    assert not gateways.hall.is_loaded(match)
    assert gateways.sent_after(HOUR) == []


def test_a_clock_is_reminded_near_its_flag_and_only_in_the_present_turn(gateways):
    match, ann, bob = gateways.match(clock="5m")
    bob.move(match, "a")
    ann.move(match, "a")
    assert gateways.sent_after(MINUTE) == []
    bob.move(match, "b")
    assert gateways.sent_after(2 * SECOND) == ["turn"]
    assert gateways.sent_after(4 * MINUTE) == []
    assert gateways.sent_after(30 * SECOND) == ["low_time"]


def test_the_first_turn_is_told_and_one_that_the_players_own_move_began_is_not(gateways):
    match, ann, _ = gateways.match("memory", first="host", turn_time="1d")
    assert gateways.sent_after(2 * SECOND) == ["turn"]
    seen = ann.look(match)
    assert ann.move(match, seen.legal[0]).to_act == seen.to_act
    assert gateways.sent_after(2 * SECOND) == []
    assert gateways.sent_after(22 * HOUR) == ["low_time"]


def test_a_turn_that_has_been_played_gets_no_reminder(gateways):
    match, ann, bob = gateways.match(turn_time="1d")
    bob.move(match, "a")
    assert gateways.sent_after(HOUR) == ["turn"]
    ann.move(match, "a")
    assert gateways.sent_after(21 * HOUR) == []
    assert [mark.is_done for mark in gateways.marks.values()] == [True]


def test_a_player_who_is_looking_is_not_told_but_is_reminded_once_they_have_left(gateways):
    match, ann, bob = gateways.match(turn_time="1d")
    gateways.look(ann, "a")
    gateways.look(ann, "b")
    gateways.look(ann, "a", are_looking=False)
    bob.move(match, "a")
    assert gateways.sent_after(2 * SECOND) == []
    assert gateways.sent_after(22 * HOUR) == ["low_time"]  # the word of gateway b has lapsed


def test_a_quick_game_that_its_player_is_looking_at_stores_nothing(gateways):
    match, ann, bob = gateways.match(clock="5m")
    gateways.look(ann)
    bob.move(match, "a")
    assert (gateways.sent_after(2 * SECOND), gateways.marks) == ([], {})


@pytest.mark.parametrize(
    ("turn_time", "early_ms", "due_ms"), [("1d", 21 * HOUR, HOUR), ("20m", 17 * MINUTE, MINUTE)]
)
def test_a_restart_repeats_nothing_and_the_reminder_allows_for_the_outage(
    gateways, turn_time, early_ms, due_ms
):
    match, ann, bob = gateways.match(turn_time=turn_time)
    bob.move(match, "a")
    assert gateways.sent_after(2 * SECOND) == ["turn"]
    gateways.restart(ann, after_ms=50 * MINUTE)
    assert gateways.sent_after(early_ms) == []
    assert gateways.sent_after(due_ms) == ["low_time"]
    gateways.restart(ann)
    assert gateways.sent_after(20 * SECOND) == []


def test_a_turn_that_began_unheard_is_told_after_the_start_once_pages_have_had_time(gateways):
    match, ann, bob = gateways.match(turn_time="1d")
    gateways.hall.restart("table")
    bob.move(match, "a")
    for planner in gateways.planners:
        planner.keep_quiet(gateways.hall.now)
    gateways.subscribe(ann, may_have_missed=True)
    assert gateways.sent_after(LAPSE_MS - SECOND) == []
    assert gateways.sent_after(2 * SECOND) == ["turn"]


def test_a_new_subscriber_is_only_reminded_of_a_turn_that_had_begun(gateways):
    match, (ann, _) = gateways.hall.match(options={"first": "host", "turn_time": "1d"})
    gateways.hall.call(AnnounceTurn(match=match, player=ann.name))
    assert gateways.sent_after(2 * SECOND) == []
    assert gateways.sent_after(22 * HOUR) == ["low_time"]


def test_a_turn_in_a_room_is_told_and_leads_to_the_room(gateways):
    room, players = next(iter(gateways.hall.configuration.rooms)), gateways.hall.players(2)
    gateways.subscribe(*players)
    for player in players:
        player.open_socket()
        player.move(room, "sit")
    while not gateways.news:
        gateways.hall.wait(100)
    assert gateways.sent_after(1100) == ["turn"]
    turn = gateways.news[0].turn
    assert turn_payload(Library(), "en", turn).route == f"#/rooms/{turn.room}"


@pytest.mark.parametrize(
    ("changes", "blocked", "sends"),
    [
        ({}, (), True),
        ({}, ("bob",), False),
        ({"state": "closed"}, (), False),
        ({"declined": ("ann",)}, (), False),
        ({"players": ("bob", "ann")}, (), False),
    ],
)
def test_an_invitation_is_told_while_it_waits_for_an_answer(changes, blocked, sends):
    fields = dict(id="t", state="open", game="uno", host="bob", stake=0, seats=3, options={}, opened_at=0)
    table = Table(**fields | {"players": ("bob",), "invited": ("ann",)} | changes)
    errand = Errand("invitation", "ann", "t")
    verdict = NoticePlanner(LAPSE_MS).judge_invitation(errand, table, blocked, 0)
    assert verdict.sends == sends == (not is_open(errand, verdict.mark))


def test_the_time_left_is_said_in_words(gateways):
    match, _, bob = gateways.match(turn_time="1d")
    bob.move(match, "a")
    turn, library = gateways.news[0].turn, Library()
    said = [low_time_payload(library, "es-AR", turn, ms).body for ms in (DAY, 90 * MINUTE, 29_900)]
    assert [each.partition("Te quedan ")[2] for each in said] == [
        f"{left} para jugar." for left in ("24 horas", "90 minutos", "29 segundos")
    ]
