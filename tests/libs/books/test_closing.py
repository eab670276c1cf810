import pytest

from stakehall.books import Books, reversal_of
from stakehall.messages.records import room_stakes, stakes
from stakehall.messages.records.ledger import FEES, HOUSE
from stakehall.messages.records.stakes import account_subject, match_subject
from tests.libs.books.test_refunds import enter, settle

ROOM = match_subject("0-room-main")


def close(books, player):
    return enter(books, account_subject(player), stakes.AccountClosed(player=player))


def proposal(stake):
    return stakes.MatchProposed(
        game="g", table="t", players=("ann", "bob"), stake=stake, fee_bps=0, options={}
    )


def test_the_chips_go_to_the_house_once_and_only_when_none_are_held():
    settle(books := Books(), ("ann", "bob"), (0,), fee_bps=0)
    enter(books, match_subject("0-n"), proposal(10))
    assert close(books, "ann").declined == "chips_held"
    ended = stakes.MatchEnded(players=("ann", "bob"), winners=(0,), reason="won", called_off=False)
    enter(books, match_subject("0-n"), ended, n=2)

    assert close(books, "ann").postings == (("ann", -1110), (HOUSE, 1110))
    assert close(books, "ann").declined == "repeat"


@pytest.mark.parametrize(
    ("subject", "wanted"),
    [
        (account_subject("ann"), stakes.Granted(player="ann", chips=5)),
        (account_subject("ann"), stakes.ToppedUp(player="ann", chips=5)),
        (stakes.adjustment_subject("a"), stakes.Adjusted(player="ann", chips=5, reason="a gift")),
        (match_subject("0-n"), proposal(0)),
        (ROOM, room_stakes.StackBought(player="ann", least=1, most=9, rebuy=False, top_up_to=9)),
    ],
)
def test_a_closed_account_gets_no_chips_and_no_seat(subject, wanted):
    settle(books := Books(), ("ann", "bob"), (0,))
    enter(books, ROOM, room_stakes.RoomOpened(game="g", room="main"))
    close(books, "ann")

    assert enter(books, subject, wanted).declined


@pytest.mark.parametrize(("erased", "other"), [("ann", "bob"), ("bob", "ann")])
def test_in_a_reversal_the_house_stands_in_for_a_closed_account(erased, other):
    settlement = settle(books := Books(), ("ann", "bob"), (0,))
    close(books, erased)

    enter(books, stakes.reversal_subject("0-m"), reversal_of(settlement, "why"))

    assert books.position.balances == {erased: 0, other: 1000, FEES: 0, HOUSE: -1000}
