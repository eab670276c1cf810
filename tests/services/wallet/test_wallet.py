"""The wallet's core alone: each request of each sender is booked once."""

import pytest

from stakehall.books import Books
from stakehall.messages.calls.wallet import MAX_UNBOOKED, Book, BookOnce, SentRequest
from stakehall.messages.records.pages import FULL_PAGE_BYTES, LEDGER
from stakehall.messages.records.stakes import (
    Granted,
    MatchProposed,
    WalletRequest,
    account_subject,
    match_subject,
)
from tests.simulation.hall import VirtualHall, refusal


@pytest.fixture
def hall():
    return VirtualHall(save_every=20).start("wallet")


def proposal(player, number, stake=10):
    proposed = MatchProposed(
        game="chess", table="t", players=(player.name,), stake=stake, fee_bps=0, options={}
    )
    return SentRequest(
        match_subject(f"0-m{number}"), WalletRequest(n=1, at=0, request=proposed).encode().decode(), 0
    )


def book(first, *requests, booked=0, batch=0):
    return Book(sender="lobby", first=first, booked=booked, batch=batch, requests=list(requests))


def grant(player, chips=7):
    return BookOnce(subject=account_subject(player), request=Granted(player=player, chips=chips))


def test_junk_is_declined_and_stops_nothing(hall):
    ann = hall.player()
    answer = hall.call(book(1, SentRequest("stakes.match.0-x", "\x00 junk", 0), proposal(ann, 2)))
    assert [receipt.declined for receipt in answer.receipts] == ["malformed", None]
    hall.restart("wallet")
    assert ann.wallet() == (990, 10)


def test_a_number_that_comes_again_gets_its_first_receipt_even_from_another_replica(hall):
    ann = hall.player()
    first = hall.call(book(1, proposal(ann, 1), proposal(ann, 2, stake=5000)))
    hall.restart("wallet", cleanly=False)
    ann.adjust(10_000)

    again = hall.call(book(1, proposal(ann, 1), proposal(ann, 2, stake=5000), proposal(ann, 3)))

    assert again.receipts[:2] == first.receipts
    assert [receipt.declined for receipt in again.receipts] == [None, "insufficient_funds", None]
    assert ann.wallet() == (10_980, 20)


def test_only_the_next_number_is_taken(hall):
    ann = hall.player()
    assert refusal(hall.call, book(2, proposal(ann, 2))).code == "unavailable"
    assert ann.wallet() == (1000, 0)


@pytest.mark.parametrize(
    ("stake", "claims", "store"), [(11, {}, "lobby"), (10, {"booked": 2}, LEDGER), (10, {"batch": 9}, LEDGER)]
)
def test_a_sender_at_odds_with_the_ledger_is_damage_that_outlasts_a_restart(hall, stake, claims, store):
    ann = hall.player()
    hall.call(book(1, proposal(ann, 1)))

    assert refusal(hall.call, book(1, proposal(ann, 1, stake), **claims)).code == "unavailable"

    hall.restart("wallet")
    assert hall.shares["wallet", 0][0].failure.store == store
    assert refusal(ann.wallet).code == "unavailable"


def test_a_deposed_wallet_that_is_behind_reports_no_damage(hall):
    ann = hall.player()
    deposed = hall.core("wallet")
    hall.start("wallet", replica=1)
    servers = hall.network.servers["wallet.matches"]
    behind = servers.pop(0)
    hall.call(book(1, proposal(ann, 1)))
    servers[:] = [behind]

    assert refusal(hall.call, book(2, proposal(ann, 2), booked=1)).code == "unavailable"

    assert deposed not in [shell.core for shell in hall.shells("wallet")]
    assert not any(page.records_of("damage") for page in hall.stream(LEDGER).pages())


def test_a_grant_and_a_correction_count_once(hall):
    ann = hall.player()
    first = ann.adjust(-100, id="fine")
    hall.restart("wallet")
    assert (ann.grant(1000).declined, ann.adjust(-100, id="fine")) == ("repeat", first)
    assert (ann.wallet(), len(hall.entries())) == ((900, 0), 2)


def test_a_backlog_goes_in_few_pages_of_bounded_size(hall):
    ann = hall.player(10**6)
    requests = [proposal(ann, number) for number in range(3000)]
    hall.together(
        *(book(start + 1, *requests[start : start + MAX_UNBOOKED]) for start in range(0, 3000, MAX_UNBOOKED))
    )

    sizes = list(map(len, hall.stream(LEDGER).messages))
    assert ann.wallet() == (970_000, 30_000)
    assert 3 < len(sizes) < 10
    assert FULL_PAGE_BYTES < max(sizes) < 2**20


def test_a_restart_reads_only_what_came_after_the_saved_books(hall, monkeypatch):
    players = [hall.player(number) for number in range(30)]
    folded, fold = [], Books.fold
    monkeypatch.setattr(Books, "fold", lambda books, entry: fold(books, entry) or folded.append(entry))

    hall.restart("wallet")

    assert [player.wallet()[0] for player in players] == list(range(30))
    assert len(folded) <= 10


def test_a_standby_takes_over_and_each_request_counts_once(hall):
    players = [f"p{number}" for number in range(200)]
    sent = [hall.send(grant(player)) for player in players]
    hall.wait(2)
    hall.stop("wallet", cleanly=False)
    hall.start("wallet", replica=1)
    hall.wait(1000)

    assert all(sent)
    hall.together(*map(grant, players))
    assert sorted(entry.request.player for entry in hall.entries()) == sorted(players)
