"""The power is cut after each write in a match's life, before even its acknowledgement gets back."""

import asyncio

import pytest

from stakehall.client import Balance, Unavailable
from stakehall.messages.names import is_room
from stakehall.store.streams import Stream
from stakehall_cli.hosting import SERVICES
from tests.support.folders import lay_out
from tests.support.hall import eventually, services_on
from tests.support.stored import commits_of, entries_of

WRITES = {
    "proposed": ("journal.lobby", b'"match_proposed"'),
    "held": ("journal.ledger", b'"match_proposed"'),
    "opened": ("journal.table.", b'"type":"opened"'),
    "started": ("journal.lobby", b'"change":"started"'),
    "ended": ("journal.table.", b'"match_ended"'),
    "settled": ("journal.ledger", b'"match_ended"'),
}


class Fuse:
    """Blows once a certain write is stored. No log can then be written until it is mended."""

    def __init__(self, monkeypatch, prefix, mark):
        self.blown = asyncio.Event()
        self.mend = monkeypatch.undo
        append = Stream.append

        async def fused(stream, subject, data, *rest):
            if self.blown.is_set() and not subject.startswith("$KV.HOLDERS."):
                raise Unavailable("the power is off")
            if subject.startswith(prefix) and mark in data:
                self.blown.set()
                await append(stream, subject, data, *rest)
                raise Unavailable("the power is off")
            return await append(stream, subject, data, *rest)

        monkeypatch.setattr(Stream, "append", fused)


@pytest.mark.parametrize("write", WRITES)
async def test_the_match_is_paid_or_refunded_once_with_nobody_asking(write, nats_url, tmp_path, monkeypatch):
    modules = lay_out(tmp_path / "modules", {"four_in_a_row/config.yml": "turn_time: 10ms"})
    async with services_on(nats_url, tmp_path, modules=modules) as (services, hall):
        ann, bob = await hall.players(2)
        table = await ann.open_table("four_in_a_row", 100)
        fuse = Fuse(monkeypatch, *WRITES[write])
        joining = asyncio.create_task(bob.join(table.id))
        await eventually(fuse.blown.is_set)
        joining.cancel()
        await services.stop(*SERVICES)
        await asyncio.gather(joining, return_exceptions=True)
        fuse.mend()
        await services.start(*SERVICES)

        async def is_over():
            return (await ann.table(table.id)).state == "ended"

        await eventually(is_over)
        match = (await ann.table(table.id)).match
        result = (await ann.match(match)).result
        assert [await ann.wallet(), await bob.wallet()] == [
            Balance(available=900 + payout, held=0) for payout in result.payouts
        ]
        assert sum(result.payouts) + result.fee == 200
        async with services.context() as context:
            entries = [
                entry
                for entry in await entries_of(context.connection)
                if entry.match and not is_room(entry.match)
            ]
            commits = await commits_of(context.connection, match)
        assert [(entry.match, entry.request.type, entry.declined) for entry in entries] == [
            (match, "match_proposed", None),
            (match, "match_ended", None),
        ]
        assert [commit.input.type for commit in commits].count("opened") == 1


async def test_a_move_whose_acknowledgement_was_lost_is_found_by_its_retry(nats_url, tmp_path, monkeypatch):
    async with services_on(nats_url, tmp_path) as (_, hall):
        match, mover = await hall.match_and_mover()
        fuse = Fuse(monkeypatch, "journal.table.", b'"type":"moved"')
        moving = asyncio.create_task(mover.move(match, "d"))
        await eventually(fuse.blown.is_set)
        fuse.mend()

        after = await moving

        assert after.moves == 1
        assert [event["type"] for event in after.events] == ["resumed"]
