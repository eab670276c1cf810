import asyncio
import gzip
import io

import orjson
import pytest

from stakehall.backup.file import BackupReader, Header, Shape, writing
from stakehall.backup.restore import check_backup, restore_backup
from stakehall.backup.target import restoring
from stakehall.format1.gate import Stage, read_stage, wait_until_ready
from stakehall.messages.base import NewerFormat, Unreadable, Versioned
from stakehall.messages.records.accounts import Account, Login
from stakehall.messages.records.notes import OUTAGE_KEY, Outage
from stakehall.messages.records.pages import LEDGER, LOBBY, Damaged, PageRecord, table_journal
from stakehall.messages.records.registry import ACCOUNTS, REGISTRIES
from stakehall.messages.refusals import Refusal, Unavailable
from stakehall.service.context import now_ms
from stakehall.store import layout
from stakehall.store.buckets import Bucket
from stakehall.store.journal import Journal
from stakehall.store.registry import read_entries, write_entries
from stakehall.store.streams import Stream
from tests.support.audit import assert_clean_audit
from tests.support.backups import backup_of, connected
from tests.support.memory_journals import MemoryJournals
from tests.support.nats import nats_server
from tests.support.paper import PaperHall
from tests.support.stored import records_of

HOUR_MS = 3600_000
JOURNALS = (LEDGER, LOBBY, *map(table_journal, range(8)))


@pytest.fixture
async def connection(nats_url):
    async with connected(nats_url) as connection:
        yield connection


@pytest.fixture
def paper():
    """With every journal that a first start makes, and all its matches in the first partition."""
    paper = PaperHall()
    paper.partitions = 1
    for name in (*JOURNALS, *REGISTRIES):
        paper.journals.stored.setdefault(name, [])
    return paper


def handmade(*notes, keep_ms=0):
    """A backup with one page, and a stream that no release knows."""
    flags = dict(deny_delete=True, deny_purge=False, allow_rollup_hdrs=False, max_msgs_per_subject=-1)
    shape = Shape(subjects=["notes.*"], discard="new", max_age=keep_ms * 10**6, **flags)
    header = Header(
        at=now_ms(),
        batch=0,
        journals=dict.fromkeys(JOURNALS),
        registries=REGISTRIES,
        streams={"NOTES": shape},
    )
    with writing(file := io.BytesIO(), header) as writer:
        page = MemoryJournals().append(LOBBY, 1, [PageRecord("key", 0, b"{}")])
        writer.add("JOURNAL_LOBBY", "journal.lobby", page.data)
        for note in notes:
            writer.add("NOTES", "notes.a", note)
    return file


async def saved_of(url, stream="NOTES"):
    return [saved.data for saved in BackupReader(await backup_of(url)) if saved.stream == stream]


async def test_a_file_cut_short_or_changed_anywhere_is_refused():
    whole = handmade(b"one", b"two\nlines").getvalue()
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


async def test_pages_keep_their_numbers_and_logins_end(paper, nats_url, connection, tmp_path):
    paper.play()
    for name in (LEDGER, "table.0"):
        paper.journals.stored[name] += [b"a stray", b"another"]
    paper.open("uno")
    await paper.copy_to(nats_url)
    account = Account(id="a", name="ann", created_at=0, password_hash="secret")
    login = Login(player="a", epoch=0, expires_at=2 * now_ms())
    await write_entries(connection, ACCOUNTS, {"account.a": account, "login.x": login})
    before = await assert_clean_audit(nats_url, matches=2, live=1, note_count=4)
    file = await backup_of(nats_url)

    (folder := tmp_path / "new").mkdir()
    with nats_server(folder) as url:
        async with connected(url) as new:
            await restore_backup(new, file)
            assert await assert_clean_audit(url) == before
            assert await read_entries(new, ACCOUNTS) == {"account.a": account}
            assert await records_of(new, "table.0", OUTAGE_KEY) == [Outage(lost_ms=0, restored=True).encode()]
            assert (await Journal(new, LEDGER).checked_mark()).head == paper.journals.marked[LEDGER].head
            assert (await Journal(new, "table.0").checked_mark()).at == paper.at


async def test_a_hall_in_its_first_start_is_not_backed_up(paper, nats_url, connection):
    with pytest.raises(Refusal, match="no hall has run there"):
        await backup_of(nats_url)
    await MemoryJournals({name: [] for name in paper.journals.stored if name != LOBBY}).copy_to(nats_url)
    with pytest.raises(Refusal, match="first start"):
        await backup_of(nats_url)
    await Journal(connection, LOBBY).ensure()
    with pytest.raises(Refusal, match="stored nothing"):
        await backup_of(nats_url)


@pytest.mark.parametrize("is_marked", [True, False])
async def test_a_damaged_store_is_not_backed_up(paper, nats_url, is_marked):
    paper.play()
    del paper.journals.stored["table.0"][-2:]
    if not is_marked:  # as after a crash, when only the ledger knows how far it went
        del paper.journals.marked["table.0"]
    await paper.copy_to(nats_url)
    with pytest.raises(Damaged, match="stakehall repair"):
        await backup_of(nats_url)


async def test_any_stream_comes_back_byte_for_byte_and_is_never_restored_over(connection, nats_url):
    notes = [b"one", b"", b"two\nlines \xff", *(b"%d" % number for number in range(300))]
    await restore_backup(connection, handmade(*notes))
    with pytest.raises(Refusal, match="has left data"):
        await restore_backup(connection, handmade(b"other"))
    assert await saved_of(nats_url) == notes


async def test_what_has_expired_since_the_backup_stays_forgotten(connection, nats_url):
    old, fresh = (orjson.dumps({"at": now_ms() - age_ms}) for age_ms in (2 * HOUR_MS, 0))
    await restore_backup(connection, handmade(old, fresh, keep_ms=HOUR_MS))
    assert await saved_of(nats_url) == [fresh]
    assert (await Stream(connection, "NOTES", "").info()).config.max_age == 3600


async def test_a_restore_that_fails_midway_leaves_nothing(connection):
    cut_short = io.BytesIO(handmade(*[b"note"] * 200).getvalue()[:-4])
    with pytest.raises(Unreadable):
        await restore_backup(connection, cut_short)
    assert await layout.stream_subjects(connection) == {}


async def test_no_service_starts_on_a_restore_that_lost_its_store_until_it_is_run_again(connection, nats_url):
    with pytest.raises(Unavailable):
        async with connected(nats_url) as lost, restoring(lost):
            await (journal := Journal(lost, LOBBY)).ensure()
            await journal.append(1, [b"half 0 {}"])
            await lost.client.close()
            await journal.append(1, [b"never 0 {}"])
    starting = asyncio.create_task(wait_until_ready(connection))
    with pytest.raises(Refusal, match="a restore has not finished"):
        await backup_of(nats_url)
    assert (starting.done(), await read_stage(connection)) == (False, Stage.RESTORING)
    await restore_backup(connection, handmade(b"whole"))
    await starting
    assert await saved_of(nats_url) == [b"whole"]


async def test_a_value_that_is_replaced_while_its_bucket_is_read_is_not_lost(
    connection, nats_url, monkeypatch
):
    await restore_backup(connection, handmade())
    bucket, keys, end = Bucket(connection, "THINGS", Versioned), ["a", "b", "c"], Stream.end
    await bucket.stream.ensure()
    for key in keys:
        await bucket.put(key, Versioned())

    async def end_and_then_a_change(stream):
        if (seq := await end(stream)) == len(keys) and stream.name == bucket.stream.name:
            await bucket.put(keys[0], Versioned())
        return seq

    monkeypatch.setattr(Stream, "end", end_and_then_a_change)
    assert len(await saved_of(nats_url, "KV_THINGS")) == len(keys)
