"""A lobby in several shards behaves as one lobby."""

import orjson
import pytest

from stakehall.messages.calls.lobby import AskOverview, ListMatches, PartyOutcome, PlaceStanding, Withdraw
from stakehall.messages.calls.lobby_news import LobbyNews
from stakehall.messages.calls.wallet import EscrowNews
from stakehall.messages.names import home_among, shard_of
from stakehall.messages.records.lobby import StandingTerms
from stakehall_matchmaking.lines import SharedLines
from stakehall_matchmaking.seating import changed, table_for
from tests.simulation.hall import SECOND, VirtualHall, refusal

SHARDS = 3


@pytest.fixture
def hall():
    return VirtualHall(lobby_shards=SHARDS, limits={"open_tables": 2, "tickets": 2}).start()


def living_in(hall, *shards, among=SHARDS):
    """A new player for each of these homes."""
    return [
        next(each for each in iter(hall.player, None) if home_among(among, each.name) == shard)
        for shard in shards
    ]


def public_frames(hall):
    frames = []
    hall.network.hearers[LobbyNews].append(
        lambda news: news.is_public and frames.append(orjson.loads(news.frame))
    )
    return frames


def test_homes_are_even_and_a_player_moves_only_to_a_new_shard():
    keys = [f"id.{number:016x}" for number in range(2000)]
    assert all(400 < [home_among(4, key) for key in keys].count(shard) < 600 for shard in range(4))
    assert all(home_among(5, key) in (home_among(4, key), 4) for key in keys)


def test_lists_and_invitations_cover_every_shard(hall):
    ann, bob, cat = living_in(hall, 0, 1, 2)
    hall.call(PlaceStanding(name="corner", terms=StandingTerms(game="chess", stake=0, seats=2, options={})))
    tables = [each.open_table("ludo", 10, seats=4) for each in (ann, bob, cat)]
    invitation = cat.open_table("chess", invite=[ann])
    ann.join(tables[1].id)

    assert [shard_of(table.id) for table in tables] == [0, 1, 2]
    newest = ["standing-corner", tables[2].id, tables[1].id]
    for _ in range(6):  # any shard may take each call
        listed, own = ann.tables(limit=3), ann.engagements()
        assert ([table.id for table in listed.tables], listed.total) == (newest, 4)
        assert len(hall.call(AskOverview()).tables) == 4
        assert {table.id for table in own.tables} == {tables[0].id, tables[1].id}
        assert [table.id for table in own.invitations] == [invitation.id]
    assert refusal(ann.table, "0123456789abcdef-9").code == "not_found"


def test_limits_and_repeated_ids_hold_whichever_shard_takes_the_call(hall):
    (ann,) = living_in(hall, 2)
    assert len({ann.open_table("chess", id="one").id for _ in range(6)}) == 1
    assert len({ann.take_ticket(game, id="one").id for game in ("chess", "ludo", "gomoku")}) == 1
    ann.open_table("chess"), ann.take_ticket("ludo")
    assert refusal(ann.open_table, "chess").code == refusal(ann.take_ticket, "gomoku").code == "rate_limited"


def test_a_call_goes_to_its_own_shard_and_to_no_other(hall, monkeypatch):
    (ann,), answered = living_in(hall, 2), []
    monkeypatch.setattr(hall.network, "_shards_heard_of", lambda _: SHARDS)
    hall.network.on_answer.append(lambda call, *_: answered.append(call.address))
    ann.leave(ann.open_table("chess", 0).id)
    assert answered == ["matchmaking.2", "matchmaking.2"]


def test_a_withdrawal_reaches_every_shard(hall):
    ann, bob = living_in(hall, 1, 2)
    table, ticket = ann.join(bob.open_table("ludo", seats=4).id), ann.take_ticket("chess")
    hall.call(Withdraw(player=ann.name))
    assert (bob.table(table.id).players, ann.ticket(ticket.id).state) == ((bob.name,), "cancelled")


def test_a_match_is_told_of_once_and_has_one_rematch(hall):
    frames = public_frames(hall)
    match, (ann, bob) = hall.match(players=living_in(hall, 1, 2))
    assert [each.match for each in hall.call(ListMatches(limit=5)).matches] == [match]
    ann.move(match, "resign")
    assert [each["type"] for each in frames if each.get("match") == match] == ["match_started", "match_ended"]
    assert ann.rematch(match).id == (table := bob.rematch(match)).id
    assert table.state == "playing"


def test_tickets_in_different_shards_are_counted_together_and_paired(hall):
    frames, players = public_frames(hall), living_in(hall, 0, 1, 2)
    tickets = [each.take_ticket("ludo", 10, seats=3) for each in players[:2]]
    hall.wait(SECOND)
    assert [queue.tickets for queue in hall.call(AskOverview()).queues] == [2]

    tickets.append(players[2].take_ticket("ludo", 10, seats=3))
    hall.wait(2 * SECOND)
    (match,) = {each.ticket(ticket.id).match for each, ticket in zip(players, tickets, strict=True)}
    assert set(hall.spectator.look(match).players) == {each.name for each in players}
    assert [each["tickets"] for each in frames if each["type"] == "queue"][-1] == 0


def test_two_players_who_wait_in_the_same_lines_get_one_match(hall):
    ann, bob = living_in(hall, 1, 2)
    for player, games in ((ann, ("chess", "gomoku")), (bob, ("gomoku", "chess"))):
        for game in games:
            player.take_ticket(game, 10)
    hall.wait(10 * SECOND)
    assert (ann.wallet(), bob.wallet(), ann.engagements().tickets) == ((990, 10), (990, 10), [])


@pytest.mark.parametrize("after_ms", range(200, 1000, 100))
def test_a_ticket_that_is_cancelled_in_time_is_never_matched_and_the_other_waits_on(hall, after_ms):
    ann, bob = living_in(hall, 1, 2)
    ours, theirs = ann.take_ticket("chess", 10), bob.take_ticket("chess", 10)
    hall.wait(after_ms)
    hall.call(Withdraw(player=ann.name))
    hall.wait(4 * SECOND)
    states = ann.ticket(ours.id).state, bob.ticket(theirs.id).state, ann.wallet()
    assert states in {("cancelled", "waiting", (1000, 0)), ("matched", "matched", (990, 10))}


def test_a_party_outlives_a_restart_of_every_shard(hall):
    ann, bob = living_in(hall, 1, 2)
    ticket, _ = ann.take_ticket("chess", 10), bob.take_ticket("chess", 10)
    hall.scheduler.run(2 * SECOND, hall.core("matchmaking", 1).state.tickets.paired)
    hall.restart("matchmaking", cleanly=False)
    hall.wait(5 * SECOND)
    assert (ann.ticket(ticket.id).state, ann.wallet()) == ("matched", (990, 10))


def test_a_ticket_stays_paired_when_a_deposed_replica_shows_its_table_as_starting(monkeypatch):
    def stale(_, call):
        table = changed(table_for(call.ticket, call.ticket.table, 0), state="starting")
        return PartyOutcome(table=table, batch=0)

    monkeypatch.setattr(SharedLines, "seat", stale)
    hall = VirtualHall(lobby_shards=SHARDS).start()
    ann, bob = living_in(hall, 1, 2)
    ticket, _ = ann.take_ticket("chess", 10), bob.take_ticket("chess", 10)
    hall.wait(5 * SECOND)
    assert ann.ticket(ticket.id).state == "paired"


def test_a_player_who_has_spent_the_stake_drops_out_of_a_party(hall):
    ann, bob = living_in(hall, 1, 2)
    ours = ann.take_ticket("chess", 10)
    ann.adjust(-1000)
    theirs = bob.take_ticket("chess", 10)
    hall.wait(2 * SECOND)
    assert (ann.ticket(ours.id).state, bob.ticket(theirs.id).state) == ("unfunded", "waiting")


@pytest.mark.parametrize("is_news_lost", [False, True])
def test_a_match_at_another_shards_table_ends_a_ticket(hall, is_news_lost):
    ann, bob = living_in(hall, 1, 2)
    ticket, table, hearers = ann.take_ticket("ludo"), bob.open_table("chess"), hall.network.hearers
    hearing, hearers[EscrowNews] = hearers[EscrowNews], [] if is_news_lost else hearers[EscrowNews]
    ann.join(table.id)
    hearers[EscrowNews] = hearing
    hall.wait(2 * SECOND)
    assert ann.ticket(ticket.id).cause == "other_match"


def test_so_does_joining_one_late(hall):
    ann, bob, cat = living_in(hall, 1, 2, 2)
    table = cat.join(bob.open_table("uno", seats=4).id)
    bob.start(table.id)
    ticket = ann.take_ticket("ludo")
    ann.join(table.id)
    assert ann.ticket(ticket.id).cause == "other_match"


def test_after_a_shard_is_added_old_ids_stand_and_old_tickets_meet_new_ones():
    hall = VirtualHall().start()
    ann, bob = living_in(hall, 1, 1, among=2)
    table, ticket = ann.open_table("ludo", id="t"), ann.take_ticket("chess", id="q")
    hall.add_lobby_shard()
    hall.wait(2 * SECOND)

    assert (ann.open_table("ludo", id="t").id, ann.take_ticket("chess", id="q").id) == (table.id, ticket.id)
    assert shard_of(bob.take_ticket("chess").id) == 1
    hall.wait(2 * SECOND)
    assert ann.ticket(ticket.id).state == "matched"


def test_a_forgotten_table_is_found_in_its_own_shards_journal(hall, monkeypatch):
    monkeypatch.setattr("stakehall_matchmaking.state.PAST_TABLES_KEPT", 1)
    (ann,) = living_in(hall, 2)
    first, *_ = [ann.leave(ann.open_table("chess").id) for _ in range(3)]
    assert not hall.core("matchmaking", 2).state.last_change(first.id)
    assert ann.table(first.id) == first


def test_a_player_who_plays_on_without_a_socket_is_paired_across_shards(hall):
    players = living_in(hall, 1, 2)
    for player in players:
        player.open_socket()
        player.has_socket = False
    hall.wait(20 * SECOND)
    for player in players:
        player.take_ticket("chess", 10)
    hall.wait(2 * SECOND)
    assert [player.wallet() for player in players] == [(990, 10)] * 2
