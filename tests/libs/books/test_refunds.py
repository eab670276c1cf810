import random

from stakehall.books import Books, reversal_of
from stakehall.messages.records.ledger import FEES, HOUSE
from stakehall.messages.records.stakes import (
    Adjusted,
    Granted,
    MatchEnded,
    MatchProposed,
    WalletRequest,
    account_subject,
    adjustment_subject,
    match_subject,
    reversal_subject,
)


def enter(books, subject, request, n=1, v=2):
    return books.enter(1, subject, WalletRequest(v=v, n=n, at=0, prev="", request=request).encode())


def settle(books, players, winners, stake=100, fee_bps=500):
    for player in players:
        if not player.startswith("bot:"):
            enter(books, account_subject(player), Granted(player=player, chips=1000))
    proposal = MatchProposed(game="g", table="t", players=players, stake=stake, fee_bps=fee_bps, options={})
    enter(books, match_subject("0-m"), proposal)
    ended = MatchEnded(players=players, winners=winners, reason="won", called_off=False)
    return enter(books, match_subject("0-m"), ended, n=2)


def test_a_reversal_undoes_any_settlement_and_only_the_house_goes_short():
    chance = random.Random(7)
    for _ in range(200):
        books, players = Books(), ("ann", "bob", "bot:Cog", "dee")[: chance.randint(2, 4)]
        winners = tuple(chance.sample(range(len(players)), chance.randint(1, len(players) - 1)))
        settlement = settle(books, players, winners, chance.randint(10, 1000), chance.randint(0, 2000))
        balances = books.position.balances
        spent = chance.randint(0, balances["ann"])
        enter(books, adjustment_subject("spent"), Adjusted(player="ann", chips=-spent, reason="spent"))

        entry = enter(books, reversal_subject("0-m"), reversal_of(settlement, "why"))

        assert (balances["ann"], balances["bob"], balances.get(FEES, 0)) == (max(0, 1000 - spent), 1000, 0)
        assert entry.covered == ((("ann", spent - 1000),) if spent > 1000 else None)
        assert sum(balances.values()) == 0
        assert {account for account, chips in balances.items() if chips < 0} == {HOUSE}


def test_a_reversal_counts_only_as_the_first_request_of_its_own_subject():
    books = Books()
    reversal = reversal_of(settle(books, ("ann", "bob"), (0,)), "why")
    places = [("0-other", 1), ("0-m", 2), ("0-m", 1), ("0-m", 1)]
    # From format 2 the wallet answers a repeat itself, and the books never see it.
    outcomes = [enter(books, reversal_subject(match), reversal, n, v=1).declined for match, n in places]
    assert outcomes == ["malformed", "malformed", None, "repeat"]


def test_a_draw_is_reversed_with_no_chips_and_a_call_off_not_at_all():
    books = Books()
    drawn = settle(books, ("ann", "bob"), ())
    entry = enter(books, reversal_subject("0-m"), reversal_of(drawn, "why"))
    assert (entry.declined, entry.postings) == (None, ())
    called_off = drawn.request.model_copy(update={"called_off": True})
    assert reversal_of(drawn.model_copy(update={"request": called_off}), "why") is None
