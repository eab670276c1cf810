"""The wallet alone, through its streams and calls."""

import asyncio

import pytest

from stakehall.store import layout
from stakehall.log import read
from stakehall.messages.calls.wallet import AskBalance, AwaitReceipt
from stakehall.messages.records.ledger import SUBJECT
from stakehall.messages.records.stakes import Granted, WalletRequest, account_subject
from stakehall_wallet import bookkeeper
from tests.support.hall import Services, eventually
from tests.support.stored import entries_of


@pytest.fixture
async def services(nats_url, tmp_path):
    started = Services(nats_url, tmp_path)
    yield started
    await started.close()


@pytest.fixture
async def context(services):
    async with services.context() as made:
        await layout.stakes(made.connection).ensure()
        yield made


async def grant(context, player, chips=7):
    stake = WalletRequest(n=1, at=0, prev="", request=Granted(player=player, chips=chips))
    return await layout.stakes(context.connection).append(account_subject(player), stake.encode(), 0)


async def grant_many(context, players):
    for start in range(0, len(players), 50):
        await asyncio.gather(*(grant(context, player) for player in players[start : start + 50]))


async def available(context, player):
    return (await context.bus.call(AskBalance(player=player), 60)).available


async def test_junk_in_the_stream_is_declined_and_stops_nothing(services, context):
    await services.start("wallet")
    junk = await layout.stakes(context.connection).append("stakes.match.0-x", b"\x00 junk", None)
    await grant(context, "ann")

    assert await available(context, "ann") == 7
    assert (await context.bus.call(AwaitReceipt(seq=junk))).entry.declined == "malformed"


async def test_a_backlog_goes_in_full_batches_of_bounded_size(services, context, monkeypatch):
    monkeypatch.setattr(bookkeeper, "MAX_BATCH_BYTES", 64 * 1024)
    await grant_many(context, [f"p{number}" for number in range(300)])

    await services.start("wallet")

    assert await available(context, "p299") == 7
    sizes = [
        len(stored.data) async for some in read(layout.ledger(context.connection), SUBJECT) for stored in some
    ]
    assert 3 < len(sizes) < 30
    assert max(sizes) <= 64 * 1024


async def test_a_restart_reads_only_what_came_after_the_saved_books(services, context, monkeypatch):
    monkeypatch.setattr(bookkeeper, "SAVE_EVERY", 20)
    monkeypatch.setattr(bookkeeper, "_RECENT_ENTRIES", 2)
    await services.start("wallet")
    seqs = [await grant(context, f"p{number}", number) for number in range(30)]
    await available(context, "p29")
    await eventually(bookkeeper.Blobs(context.connection, "WALLET", bookkeeper.SavedBooks).load)
    await services.stop("wallet")
    folded = []
    fold = bookkeeper.Books.fold
    monkeypatch.setattr(
        bookkeeper.Books, "fold", lambda books, entry: fold(books, entry) or folded.append(entry)
    )

    await services.start("wallet")

    assert [await available(context, f"p{number}") for number in range(30)] == list(range(30))
    assert len(folded) <= 10
    receipts = [await context.bus.call(AwaitReceipt(seq=seq)) for seq in seqs]
    assert [receipt.entry.request.chips for receipt in receipts] == list(range(30))


async def test_a_standby_takes_over_and_each_request_counts_once(services, context):
    await services.start("wallet")
    await available(context, "nobody")
    await services.start("wallet:2")
    players = [f"p{number}" for number in range(200)]

    await asyncio.gather(grant_many(context, players), services.stop("wallet"))

    assert await available(context, players[-1]) == 7
    assert sorted(entry.request.player for entry in await entries_of(context.connection)) == sorted(players)
