"""The queue's rules, pure."""

import itertools
import random

import pytest

from stakehall.events.lobby_tickets import Ticket
from stakehall.events.refusals import Refusal
from stakehall.settings.model import QuickMatch
from stakehall_matchmaking.pairing import fits, parties
from stakehall_matchmaking.tickets import REMEMBERED_MS, Tickets

POLICY = QuickMatch(rating_gap=100, widening=50)


def ticket(player, rating=1000, **fields):
    usual = dict(id=player, state="waiting", game="chess", stake=0, seats=2, queued_at=0, expires_at=60_000)
    return Ticket(player=player, rating=rating, **usual | fields)


def queue(*waiting):
    tickets = Tickets()
    for each in waiting:
        tickets.add(each, None)
    return tickets


def paired_at(tickets, now):
    tickets.pass_time(now, POLICY, map(str, itertools.count()).__next__)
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
        assert len(set(taken)) == len(taken) == seats * len(made)
        assert all(fits(party, 5000, POLICY) for party in made)
        assert not any(fits(some, 5000, POLICY) for some in itertools.combinations({*line} - {*taken}, seats))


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
