from collections import Counter

import pytest

from stakehall.messages.calls.lobby import FindTicket, TakeTicket
from stakehall.messages.records.stakes import MatchProposed
from tests.simulation.hall import DAY, HOUR, SECOND, VirtualHall, refusal


def test_a_cancelled_ticket_is_passed_over_and_only_its_holder_cancels_it(virtual_hall):
    ann, bob, cat = virtual_hall.players(3)
    ticket = ann.take_ticket("checkers", 42)
    assert refusal(bob.cancel_ticket, ticket.id).code == "not_found"
    assert ann.cancel_ticket(ticket.id).state == "cancelled"
    ticket, _ = bob.take_ticket("checkers", 42), cat.take_ticket("checkers", 42)
    assert set(bob.look(bob.ticket(ticket.id).match).players) == {bob.name, cat.name}


def test_a_player_waits_on_when_their_opponent_has_spent_the_stake(virtual_hall):
    ann, bob, cat = virtual_hall.players(3)
    spent = ann.take_ticket("checkers", 943)
    ann.adjust(-100)
    kept = bob.take_ticket("checkers", 943)
    assert (ann.ticket(spent.id).state, bob.ticket(kept.id).state) == ("unfunded", "waiting")
    assert refusal(ann.take_ticket, "checkers", 943).code == "insufficient_funds"
    cat.take_ticket("checkers", 943)
    assert bob.ticket(kept.id).state == "matched"


def test_a_match_that_starts_withdraws_its_players_other_tickets(virtual_hall):
    ann, bob = virtual_hall.players(2)
    chess, ludo = ann.take_ticket("chess", 47), ann.take_ticket("ludo", 47)
    bob.take_ticket("chess", 47)
    withdrawn = ann.ticket(ludo.id)
    assert (ann.ticket(chess.id).state, withdrawn.state, withdrawn.cause) == (
        "matched",
        "cancelled",
        "other_match",
    )

    small, large = ann.take_ticket("ludo", 47), ann.take_ticket("ludo", 947)
    virtual_hall.match(stake=100, players=[bob, ann])
    assert [ann.ticket(each.id).state for each in (small, large)] == ["cancelled", "unfunded"]


def test_far_ratings_pair_after_a_wait_and_with_history_away_everyone_is_a_newcomer(virtual_hall):
    hall = virtual_hall
    ann, bob = hall.players(2)
    hall.history.ratings[ann.name, "chess"] = 1500
    ticket, _ = ann.take_ticket("chess"), bob.take_ticket("chess")
    hall.wait(7 * SECOND)
    assert ann.ticket(ticket.id).state == "waiting"
    hall.wait(2 * SECOND)
    assert ann.ticket(ticket.id).state == "matched"
    hall.stop("history")
    assert ann.take_ticket("chess").rating == 1000


def test_the_queue_goes_on_after_its_old_tickets_are_forgotten():
    hall = VirtualHall(save_every=1).start()
    ann, bob = hall.players(2)
    old = ann.cancel_ticket(ann.take_ticket("chess").id)
    hall.idle(DAY)
    ticket = ann.take_ticket("chess")
    hall.restart("matchmaking")
    bob.take_ticket("chess")
    assert (ann.ticket(ticket.id).state, refusal(ann.ticket, old.id).code) == ("matched", "not_found")


@pytest.mark.parametrize("killed_after_ms", [13, 16, 22])
def test_a_thousand_tickets_are_each_matched_once_though_a_replica_is_killed(killed_after_ms):
    hall = VirtualHall().start("matchmaking", "wallet", "history")
    lines = [("chess", 2)] * 601 + [("ludo", 3)] * 200 + [("ludo", 4)] * 199
    sent = [
        hall.send(TakeTicket(player=f"p{n}", id="only", game=game, stake=0, seats=seats))
        for n, (game, seats) in enumerate(lines)
    ]
    hall.wait(killed_after_ms)
    hall.stop("matchmaking", cleanly=False)
    assert len(hall.entries()) < 400
    hall.wait(SECOND)
    hall.start("matchmaking", replica=1)
    hall.wait(3 * SECOND)

    tickets = hall.together(*(FindTicket(ticket=ticket.id, player=ticket.player) for (ticket,) in sent))

    proposals = [entry for entry in hall.entries() if isinstance(entry.request, MatchProposed)]
    seated = sorted((player, entry.match) for entry in proposals for player in entry.request.players)
    assert seated == sorted((ticket.player, ticket.match) for ticket in tickets if ticket.match)
    waiting = Counter((each.game, each.seats) for each in tickets if each.state != "matched")
    assert waiting == {("chess", 2): 1, ("ludo", 3): 2, ("ludo", 4): 3}


def test_a_call_that_is_repeated_across_a_step_of_the_clock_or_an_outage_gets_its_ticket(virtual_hall):
    hall, ann = virtual_hall, virtual_hall.player()
    ann.cancel_ticket(ann.take_ticket("chess", id="one").id)
    hall.step_clock(2 * HOUR)
    hall.wait(SECOND)
    assert ann.take_ticket("chess", id="one").state == "cancelled"
    hall.restart("matchmaking", after_ms=2 * HOUR)
    assert ann.take_ticket("chess", id="one").state == "cancelled"
