"""The queue's rules, pure."""

import itertools
import random

import pytest

from stakehall.messages.records.tickets import Ticket
from stakehall.messages.refusals import Refusal
from stakehall.settings.model import QuickMatchSettings
from stakehall_matchmaking.pace import Pace
from stakehall_matchmaking.pairing import fits, held_back, parties
from stakehall_matchmaking.tickets import REMEMBERED_MS, Tickets, count_lines

POLICY = QuickMatchSettings(rating_gap=100, widening=50)


def ticket(player, rating=1000, **fields):
    usual = dict(id=player, state="waiting", game="chess", stake=0, seats=2, queued_at=0, expires_at=60_000)
    return Ticket(player=player, rating=rating, **usual | fields)


def queue(*waiting):
    tickets = Tickets()
    for each in waiting:
        tickets.add(each, None)
    return tickets


def paired_at(tickets, now, held=()):
    tickets.pass_time(now, POLICY, map(str, itertools.count(now)).__next__, held)
    return [{each.player for each in party} for party in tickets.paired().values()]


def test_near_ratings_pair_at_once_and_far_ones_after_a_wait():
    assert paired_at(queue(ticket("a", 1000), ticket("b", 1500), ticket("c", 1100)), 0) == [{"a", "c"}]
    tickets = queue(ticket("a", 1000), ticket("b", 1500, queued_at=7000))
    assert paired_at(tickets, 7999) == []
    assert paired_at(tickets, 8000) == [{"a", "b"}]


def test_tickets_on_other_terms_never_pair():
    assert paired_at(queue(ticket("a"), ticket("b", stake=5), ticket("c", game="ludo")), 50_000) == []


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_no_party_could_be_made_of_those_left_over(seats):
    chance = random.Random(seats)
    for _ in range(100):
        line = [
            ticket(str(n), chance.randrange(1500), seats=seats, queued_at=chance.randrange(5000))
            for n in range(12)
        ]
        made = list(parties(line, 5000, POLICY))
        taken = [each for party in made for each in party]
        assert len({each.id for each in taken}) == len(taken) == seats * len(made)
        assert all(fits(party, 5000, POLICY) for party in made)
        left = [ticket for ticket in line if ticket not in taken]
        assert not any(fits(some, 5000, POLICY) for some in itertools.combinations(left, seats))


def test_a_player_has_one_ticket_in_a_line_and_few_in_all():
    tickets = queue(ticket("a"))
    assert tickets.add(ticket("a", id="second"), 1).id == "a"
    with pytest.raises(Refusal, match="cancel one first"):
        tickets.add(ticket("a", id="third", stake=5), 1)


def test_a_paired_ticket_can_neither_be_cancelled_nor_expire():
    tickets = queue(ticket("a"), ticket("b"))
    assert paired_at(tickets, 0) == paired_at(tickets, 10**9) == [{"a", "b"}]
    with pytest.raises(Refusal, match="found its match"):
        tickets.cancel("a", "a")


def test_an_expired_ticket_is_remembered_for_a_while():
    tickets = queue(ticket("a"), ticket("b"))
    assert paired_at(tickets, 60_000) == []
    assert tickets.find("a", "a").state == "expired"
    paired_at(tickets, 60_001 + REMEMBERED_MS)
    assert not tickets.knows("a")


def test_a_player_in_two_lines_is_in_one_party_at_a_time():
    tickets = queue(ticket("a"), ticket("a", id="a2", game="ludo"), ticket("b"), ticket("c", game="ludo"))
    assert paired_at(tickets, 0) == paired_at(tickets, 1) == [{"a", "b"}]


def test_a_ticket_that_is_held_back_keeps_its_place_and_still_expires():
    tickets = queue(ticket("a"), ticket("b"), ticket("c", stake=5))
    assert paired_at(tickets, 0, held={"a"}) == []
    assert paired_at(tickets, 1) == [{"a", "b"}]
    paired_at(tickets, 60_000, held={"c"})
    assert tickets.find("c", "c").state == "expired"


def test_an_absent_player_is_held_back_only_from_staked_games_with_short_turns():
    tickets = [
        ticket("gone", id="staked", stake=5),
        ticket("gone", id="free"),
        ticket("gone", id="slow", stake=5, game="slow"),
        ticket("here", stake=5),
        ticket("busy"),
    ]
    held = held_back(tickets, {"gone"}, {"busy"}, lambda each: Pace(is_hurried=each.game != "slow"))
    assert held == {"staked", "busy"}


def test_a_bot_account_is_paired_only_with_another_and_is_not_counted_as_waiting():
    one, other = "id.bot.0000000000000001", "id.bot.0000000000000002"
    tickets = queue(ticket(one), ticket("ann"))
    assert (paired_at(tickets, 50_000), list(count_lines(tickets).values())) == ([], [1])
    tickets.add(ticket(other, 1500), None)
    assert paired_at(tickets, 50_000) == [{one, other}]
