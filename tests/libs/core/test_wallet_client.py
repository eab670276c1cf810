"""A sender's requests are booked once, wherever the exchange with the wallet is cut."""

import pytest

from stakehall.messages.calls.table import Move
from stakehall.messages.records.stakes import MatchEnded
from tests.simulation.hall import SECOND


@pytest.mark.parametrize("victim", ["table", "wallet"])
@pytest.mark.parametrize("after_ms", range(1, 10))
def test_a_payout_is_made_once_whenever_either_side_is_killed(virtual_hall, victim, after_ms):
    hall = virtual_hall
    match, (ann, bob) = hall.match(stake=100)
    ann.look(match)
    hall.send(Move(match=match, player=ann.name, id="last", move="resign"))
    hall.wait(after_ms)

    hall.restart(victim, cleanly=False)
    hall.wait(SECOND)

    assert (ann.wallet(), bob.wallet()) == ((900, 0), (1090, 0))
    assert sum(isinstance(entry.request, MatchEnded) for entry in hall.entries()) == 1
    assert hall.core("table").index.unbooked.requests == []


def test_requests_wait_out_a_long_absence_of_the_wallet_and_go_a_window_at_a_time(virtual_hall, monkeypatch):
    monkeypatch.setattr("stakehall.core.wallet_client.MAX_UNBOOKED", 2)
    hall = virtual_hall
    matches = [hall.match_and_mover(stake=100) for _ in range(5)]
    hall.stop("wallet")
    for match, loser in matches:
        loser.move(match, "resign")
    hall.restart("table", after_ms=60 * SECOND)

    hall.start("wallet")

    paid = [entry.match for entry in hall.entries() if isinstance(entry.request, MatchEnded)]
    assert paid == [match for match, _ in matches]
