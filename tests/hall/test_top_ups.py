import asyncio
from collections import Counter

from stakehall.books import Books
from stakehall.books.top_ups import TOP_UP_EVERY_MS
from stakehall.client import Balance
from stakehall.messages.records.stakes import ToppedUp, WalletRequest, account_subject
from tests.support.hall import refusal_of, start_match
from tests.support.lobby import beat, resign

TOP_UP = "/v1/wallet/top-up"


async def test_a_player_with_nothing_left_is_topped_up_once_a_day(hall):
    ann, bob = await hall.players(2)
    match = await start_match([ann, bob], stake=1000)
    assert (await refusal_of(bob.request("POST", TOP_UP))).code == "not_broke"
    await resign(bob, match)
    assert await bob.request("GET", TOP_UP) == {"chips": 200, "claimable": True, "next_at": None}

    claims = await asyncio.gather(*(bob.request("POST", TOP_UP) for _ in range(4)), return_exceptions=True)

    assert Counter(getattr(claim, "code", "met") for claim in claims) == {"met": 1, "not_broke": 3}
    assert await bob.wallet() == Balance(available=200, held=0)
    await beat(ann, bob, stake=200)
    refusal = await refusal_of(bob.request("POST", TOP_UP))
    claimed = next(line for line in (await bob.statement()).lines if line.kind == "topped_up")
    assert (refusal.code, refusal.facts["next_at"]) == ("too_soon", claimed.at + TOP_UP_EVERY_MS)


def test_the_books_go_by_the_times_in_the_requests():
    books = Books()

    def claim(n, at):
        stake = WalletRequest(n=n, at=at, prev="", request=ToppedUp(player="ann", chips=0))
        return books.enter(n, account_subject("ann"), stake.encode()).declined

    times = [5, 4 + TOP_UP_EVERY_MS, 5 + TOP_UP_EVERY_MS, 6 + TOP_UP_EVERY_MS]
    assert [claim(n, at) for n, at in enumerate(times, 2)] == [None, "too_soon", None, "too_soon"]
