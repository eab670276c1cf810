import asyncio
import gzip
import io
from contextlib import aclosing

import orjson
import pytest

from stakehall.audit.cut import StreamPositions
from stakehall.backup.file import BackupReader, Header, Shape, writing
from stakehall.backup.moment import BackupPoint
from stakehall.backup.restore import check_backup, restore_backup
from stakehall.backup.take import take_backup
from stakehall.store.buckets import Bucket
from stakehall.transport.connection import Connection
from stakehall.store.mirror import Mirror
from stakehall.store.streams import Stored
from stakehall.store.streams import Stream
from stakehall.store import layout
from stakehall.log import refill
from stakehall.messages.base import NewerFormat, Unreadable, Versioned
from stakehall.messages.names import partition_of, room_id
from stakehall.messages.records.commits import Commit, Expired, commit_subject
from stakehall.messages.records.lobby import Table, TableChange
from stakehall.messages.records.stakes import Granted, WalletRequest
from stakehall.messages.records.tickets import Ticket, TicketChanges
from stakehall.messages.refusals import Refusal, Unavailable
from stakehall.service.context import now_ms

HOUR_MS = 3600_000


@pytest.fixture
async def link(nats_url):
    connection = Connection([nats_url], "hall")
    async with connection.running():
        await connection.ready()
        yield connection


def shape(subject, keep_ms=0):
    flags = dict(deny_delete=True, deny_purge=False, allow_rollup_hdrs=False)
    return Shape(subjects=[subject], discard="new", max_age=keep_ms * 10**6, max_msgs_per_subject=-1, **flags)


def backup_of(*notes, keep_ms=0):
    """With a stream that no release knows."""
    streams = {refill.GATE: shape("$KV.SETTINGS.>"), "NOTES": shape("notes.*", keep_ms)}
    file = io.BytesIO()
    with writing(file, Header(at=now_ms(), batch=0, streams=streams)) as writer:
        writer.add("NOTES", [Stored(0, "notes.a", note) for note in notes])
    return file


async def contents(connection):
    file = io.BytesIO()
    await take_backup(connection, file)
    return [saved.data for saved in BackupReader(file)]


async def drained(batches):
    async with aclosing(batches):
        return [stored async for messages in batches for stored in messages]


async def test_a_file_cut_short_or_changed_anywhere_is_refused():
    whole = backup_of(b"one", b"two\nlines").getvalue()
    await check_backup(io.BytesIO(whole))
    plain = gzip.decompress(whole)
    damaged = [whole[:size] for size in range(len(whole))] + [whole + b"more", whole + whole]
    damaged += [gzip.compress(plain[:size]) for size in range(len(plain))]
    damaged += [
        gzip.compress(plain[:at] + bytes([plain[at] ^ 1]) + plain[at + 1 :]) for at in range(len(plain))
    ]
    for data in damaged:
        with pytest.raises(Unreadable):
            await check_backup(io.BytesIO(data))
    with pytest.raises(NewerFormat, match="later release"):
        await check_backup(io.BytesIO(gzip.compress(plain.replace(b'"v":2', b'"v":3'))))


async def test_any_stream_comes_back_byte_for_byte_and_is_never_restored_over(connection):
    notes = [b"one", b"", b"two\nlines \xff"]
    await restore_backup(connection, backup_of(*notes))
    with pytest.raises(Refusal, match="holds data"):
        await restore_backup(connection, backup_of(b"other"))
    assert await contents(connection) == notes


async def test_what_has_expired_since_the_backup_stays_forgotten(connection):
    old, fresh = (orjson.dumps({"at": now_ms() - age_ms}) for age_ms in (2 * HOUR_MS, 0))
    await restore_backup(connection, backup_of(old, fresh, keep_ms=HOUR_MS))
    assert await contents(connection) == [fresh]


async def test_a_restore_that_fails_midway_leaves_nothing(connection):
    cut_short = io.BytesIO(backup_of(*[b"note"] * 200).getvalue()[:-4])
    with pytest.raises(Unreadable):
        await restore_backup(connection, cut_short)
    assert await layout.stream_names(connection) == []


async def test_no_service_starts_on_a_restore_that_lost_its_store_until_it_is_run_again(connection, nats_url):
    lost = Connection([nats_url], "hall")
    configs = {name: dict(each) for name, each in BackupReader(backup_of()).header.streams.items()}
    with pytest.raises(Unavailable):
        async with lost.running():
            await lost.ready()
            async with refill.refilling(lost, configs) as half:
                await half.append([("NOTES", "notes.a", b"half")])
                await lost.client.close()
                await half.append([("NOTES", "notes.a", b"never")])
    settings = Mirror(Bucket(connection, "SETTINGS", Versioned), print)
    starting = asyncio.create_task(settings.run())
    with pytest.raises(Refusal, match="did not finish"):
        await contents(connection)
    assert not settings.loaded.is_set()
    await restore_backup(connection, backup_of(b"whole"))
    await settings.loaded.wait()
    starting.cancel()
    assert await contents(connection) == [b"whole"]


async def test_a_value_that_is_replaced_while_its_bucket_is_read_is_not_lost(connection):
    bucket = Bucket(connection, "THINGS", Versioned)
    await bucket.stream.ensure()
    keys = [f"k{number}" for number in range(3)]
    for key in keys:
        await bucket.put(key, Versioned())

    class Busy(Stream):
        async def end(self):
            end = await super().end()
            if end == len(keys):
                await bucket.put(keys[0], Versioned())
            return end

    moment = await BackupPoint.take(connection)
    found = await drained(
        moment.read(Busy(connection, bucket.stream.name, bucket.stream.subjects), overwrites=True)
    )
    assert {bucket.item_in(stored)[0] for stored in found} == set(keys)


async def test_of_what_follows_the_cut_only_grants_are_kept_and_no_record_names_a_later_match(connection):
    stakes, lobby, tickets = layout.stakes(connection), layout.lobby(connection), layout.tickets(connection)
    for stream in (stakes, lobby, tickets):
        await stream.ensure()
    first, terms = dict(n=1, at=1, prev=""), dict(game="chess", stake=1, seats=2)
    grant = WalletRequest(**first, request=Granted(player="ann", chips=5)).encode()
    other = Versioned().encode()
    for subject, data in (("match.early", other), ("match.late", other), ("account.ann", grant)):
        await stakes.append(f"stakes.{subject}", data, None)
    for table, match in (("a", None), ("b", None), ("b", "late"), ("a", "early"), ("b", None)):
        state = Table(id=table, state="open", players=(), options={}, opened_at=1, match=match, **terms)
        await lobby.append(
            f"lobby.{table}", TableChange(**first, change="joined", table=state).encode(), None
        )
    for match in ("early", "late", None):
        times = dict(queued_at=1, expires_at=2)
        ticket = Ticket(id="t", state="matched", player="ann", rating=0, match=match, **times, **terms)
        await tickets.append("tickets", TicketChanges(**first, tickets=(ticket,)).encode(), None)

    moment = BackupPoint(
        connection, StreamPositions({"STAKES": 1}, 1, 2), dict(LOBBY=0, TICKETS=0), dict(LOBBY=5, TICKETS=3)
    )
    assert [each.seq for each in await drained(moment.read(lobby, overwrites=False))] == [1, 2, 4]
    assert [each.seq for each in await drained(moment.read(tickets, overwrites=False))] == [1]
    assert [each.data for each in await drained(moment.late_grants(3))] == [grant]


async def test_a_list_of_hands_stops_where_its_room_does(connection):
    room = room_id("Nice")
    log, hands = layout.matches(connection, partition_of(room)), Bucket(connection, "HANDS", Versioned).stream
    for stream in (log, hands, Bucket(connection, "SETTINGS", Versioned).stream):
        await stream.ensure()
    in_third_hand = Commit(n=1, at=25, prev="", input=Expired(), events=[], hand=3).encode()
    await log.append(commit_subject(room), in_third_hand, None)

    def listed(*numbers):
        return orjson.dumps({"v": 1, "hands": [{"hand": number, "at": 10 * number} for number in numbers]})

    await hands.append(f"$KV.HANDS.{room}.ann", listed(4, 3, 2, 1), None)
    await hands.append(f"$KV.HANDS.{room}.bob", listed(3), None)
    assert await contents(connection) == [in_third_hand, listed(2, 1), b""]
