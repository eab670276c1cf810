import random

import orjson
import pytest

from stakehall.books import Books, share_out
from stakehall.messages.base import NewerFormat
from stakehall.messages.records.ledger import FEES, HOUSE
from stakehall.messages.records.stakes import (
    Granted,
    MatchEnded,
    MatchProposed,
    StakeAdded,
    StakeReturned,
    WalletRequest,
    account_subject,
    match_subject,
)

MATCH = match_subject("0-m")


class Desk:
    def __init__(self, v=2, **chips):
        self.v = v
        self.books = Books()
        self.entries = []
        for player, amount in chips.items():
            self.ask(account_subject(player), 1, Granted(player=player, chips=amount))

    def ask(self, subject, n, request):
        data = WalletRequest(v=self.v, n=n, at=0, prev="", request=request).encode()
        self.entries.append(self.books.enter(len(self.entries) + 1, subject, data))
        return self.entries[-1]

    def propose(self, players, stake, subject=MATCH):
        proposal = MatchProposed(game="g", table="t", players=players, stake=stake, fee_bps=500, options={})
        return self.ask(subject, 1, proposal)

    def end(self, n, players, winners, subject=MATCH):
        return self.ask(
            subject, n, MatchEnded(players=players, winners=winners, reason="r", called_off=False)
        )

    def chips(self, *accounts):
        return [self.books.position.balances.get(account, 0) for account in accounts]


@pytest.mark.parametrize(
    ("stakes", "winners", "fee_bps", "chips", "fee"),
    [
        ([100, 100], [1], 500, [0, 190], 10),
        ([9, 9], [0], 500, [18, 0], 0),
        ([10, 10, 10, 10], [3, 1], 250, [0, 20, 0, 19], 1),
        ([100, 100], [], 500, [100, 100], 0),
        ([100, 100], [0], 10_000, [0, 0], 200),
        ([50, 50], [0], 2900, [71, 0], 29),
    ],
)
def test_a_pot_is_shared_less_the_fee_with_odd_chips_to_the_lowest_seats(
    stakes, winners, fee_bps, chips, fee
):
    payout = share_out(stakes, winners, fee_bps)
    assert (payout.chips, payout.fee) == (chips, fee)


def test_stakes_are_held_together_or_not_at_all():
    desk = Desk(ann=100, bob=99, cyd=0)
    entry = desk.propose(("ann", "bob", "cyd"), 100)
    assert (entry.declined, entry.short, entry.postings) == ("insufficient_funds", ("bob", "cyd"), ())
    assert desk.books.position.escrows == {}


def test_an_escrow_closes_once():
    desk = Desk(v=1, ann=100, bob=100)  # from format 2 the wallet takes each sender's number once
    desk.propose(("ann", "bob"), 100)
    desk.end(2, ("ann", "bob"), (0,))
    again = [
        desk.end(2, ("ann", "bob"), (0,)),
        desk.end(3, ("ann", "bob"), (1,)),
        desk.propose(("ann", "bob"), 0),
    ]
    assert [entry.declined for entry in again] == ["repeat", "no_escrow", "repeat"]
    assert desk.chips("ann", "bob", FEES) == [190, 0, 10]


def test_a_late_stake_whose_owner_was_never_dealt_in_goes_back_whole():
    desk = Desk(ann=100, bob=100, cyd=100, dee=100)
    desk.propose(("ann", "bob"), 100)
    desk.ask(MATCH, 2, StakeAdded(player="cyd"))
    desk.ask(MATCH, 3, StakeAdded(player="dee"))
    desk.ask(MATCH, 4, StakeReturned(player="dee"))
    assert desk.books.position.held == {"ann": 100, "bob": 100, "cyd": 100}
    desk.end(5, ("ann", "bob"), (1,))
    assert desk.chips("ann", "bob", "cyd", "dee") == [0, 190, 100, 100]


def test_a_bot_stakes_and_wins_for_the_house():
    desk = Desk(ann=100)
    desk.propose(("ann", "bot:Cog"), 100)
    desk.end(2, ("ann", "bot:Cog"), (1,))
    assert desk.books.position.balances == {"ann": 0, HOUSE: -10, FEES: 10}


@pytest.mark.parametrize(
    ("players", "winners"),
    [(("ann", "eve"), (1,)), (("ann", "ann"), (0,)), (("ann", "bob"), (2,)), (("ann", "bob"), (0, 0))],
)
def test_an_ending_that_does_not_fit_its_escrow_moves_nothing(players, winners):
    desk = Desk(ann=100, bob=100)
    desk.propose(("ann", "bob"), 100)
    assert desk.end(2, players, winners).declined == "malformed"
    assert desk.books.position.held == {"ann": 100, "bob": 100}


def test_a_grant_counts_only_as_the_first_request_of_its_own_account():
    desk = Desk(ann=100)
    grant = Granted(player="ann", chips=5)
    entries = [desk.ask(account_subject("ann"), 2, grant), desk.ask(account_subject("bob"), 1, grant)]
    assert [entry.declined for entry in entries] == ["malformed"] * 2


@pytest.mark.parametrize(
    "request_",
    [
        {"type": "granted", "player": "ann", "chips": -5},
        {"type": "granted", "player": "ann", "chips": 5.0},
        {"type": "granted", "player": "ann", "chips": "5"},
        {"type": "granted", "player": HOUSE, "chips": 5},
        {"type": "granted", "player": "0-m/ann", "chips": 5},
        {"type": "minted"},
        None,
    ],
)
def test_a_malformed_request_is_recorded_as_declined(request_):
    data = orjson.dumps({"v": 1, "n": 1, "at": 0, "prev": "", "request": request_})
    for stored in (data, data[:-1], b"", b"\xff"):
        entry = Books().enter(1, account_subject("ann"), stored)
        assert (entry.declined, entry.request, entry.postings) == ("malformed", None, ())


def test_a_request_of_a_newer_format_is_left_for_a_newer_wallet():
    with pytest.raises(NewerFormat):
        Books().enter(1, MATCH, b'{"v": 3, "request": "of a new kind"}')


def test_whatever_is_asked_chips_are_conserved_and_the_ledger_alone_gives_the_books():
    chance = random.Random(7)
    names = ["ann", "bob", "cyd", "dee", "bot:Cog"]
    desk = Desk(**dict.fromkeys(names[:-1], 500))
    for _ in range(3000):
        subject, n = match_subject(f"0-{chance.randrange(150)}"), chance.randrange(2, 40)
        players = tuple(chance.sample(names, chance.randint(1, 3)))
        match chance.randrange(4):
            case 0:
                desk.propose(players, chance.randrange(60), subject)
            case 1:
                desk.ask(subject, n, chance.choice([StakeAdded, StakeReturned])(player=players[0]))
            case _:
                desk.end(n, players, tuple(chance.sample(range(3), chance.randrange(3))), subject)
        position = desk.books.position
        in_escrow = sum(sum(escrow.holds.values()) for escrow in position.escrows.values())
        assert sum(position.balances.values()) + in_escrow == 0
        assert sum(position.held.values()) == in_escrow
        assert all(chips >= 0 for account, chips in position.balances.items() if account != HOUSE)

    assert desk.chips(FEES) > [0]
    folded = Books()
    for entry in desk.entries:
        folded.fold(entry)
    assert folded.position == desk.books.position
