"""Archiving one journal on a real NATS, and reading it afterwards."""

import asyncio
import hashlib
import hmac
import json
import shutil
from contextlib import aclosing
from pathlib import Path

import pytest
import zstandard
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from stakehall.messages.records.pages import Damaged, PageRecord
from stakehall.repair.segments import SegmentSalvager
from stakehall.store.archive import archiver, segments
from stakehall.store.archive.archiver import ArchiveTotals, JournalArchiver
from stakehall.store.archive.keys import limited_key
from stakehall.store.archive.listing import SEGMENTS, SegmentList, segments_stream
from stakehall.store.archive.storage import FolderStorage, OutOfReach
from stakehall.store.journal import Journal
from stakehall.store.management import delete_stream
from stakehall.transport.access import ArchivePlace
from tests.support.s3 import s3_bucket

KEY = "an-archive-key-that-is-only-for-tests"
NAME = "table.0"


class Killed(Exception):
    pass


@pytest.fixture(autouse=True)
def small_segments(monkeypatch):
    monkeypatch.setattr(archiver, "SEGMENT_BYTES", 2000)
    monkeypatch.setattr(segments, "BLOCK_BYTES", 500)


@pytest.fixture
def folder(connection, tmp_path):
    connection.archive = ArchivePlace(str(tmp_path / "archive"), KEY)
    return tmp_path / "archive"


@pytest.fixture
def bucket(tmp_path, monkeypatch):
    with s3_bucket(tmp_path / "s3", monkeypatch) as made:
        yield made


async def written(connection, name=NAME, count=40):
    """Pages dated 1, 2, 3 and so on, with a stray after the fifth."""
    await (journal := Journal(connection, name)).ensure()
    await segments_stream(connection).ensure()
    pages = []
    for at in range(1, count + 1):
        pages.append(
            await journal.append(at, [PageRecord("match.x", 0, b'{"card":"ace of spades"}').encode()])
        )
        if at == 5:
            journal.chain.seq = await journal.stream.append(journal.stream.subjects, b"a stray about ann")
    return pages


async def archive(connection, name=NAME, through=10**6):
    async def confirm():
        pass

    mover = JournalArchiver(journal := Journal(connection, name), totals := ArchiveTotals(), confirm)
    await mover.check_archive()
    if await mover.has_work(is_old := lambda page: page.at <= through):
        await mover.move(is_old, await journal.stream.end())
    return totals


async def pages_of(connection, name=NAME):
    return [page async for pages in Journal(connection, name).read_on() for page in pages]


async def first_in_nats(connection, name=NAME):
    return (await Journal(connection, name).stream.info()).state.first_seq


def files_in(folder):
    return sorted(folder.rglob("*.segment"))


async def test_old_pages_leave_nats_and_are_read_by_the_same_calls(connection, folder):
    pages, early = await written(connection), Journal(connection, NAME)

    assert (await archive(connection, through=20)).pages == 21
    assert await first_in_nats(connection) == pages[20].n
    assert await early.page(1) == pages[0]
    assert (await archive(connection, through=20)).pages == 0
    await archive(connection)

    assert await first_in_nats(connection) == pages[-1].n
    assert await pages_of(connection) == pages
    assert [await early.page(page.n) for page in reversed(pages)] == pages[::-1]
    assert [await early.page(n) for n in (6, 99)] == [None, None]
    assert len(files_in(folder)) > 2
    assert not any(b"ace of spades" in file.read_bytes() for file in files_in(folder))


async def test_the_manual_is_enough_to_read_a_segment_and_no_stray_is_in_it(connection, folder):
    pages, messages, prev = await written(connection), [], ""
    await archive(connection)
    cipher = AESGCM(hmac.digest(KEY.encode(), b"stakehall archive journal table.0", "sha256"))

    for file in map(Path.read_bytes, files_in(folder)):
        _, line, rest = file.split(b"\n", 2)
        header = json.loads(line)
        assert header["prev"] == prev
        first, prev = header["first"], hashlib.sha256(file).hexdigest()
        for last, length in header["blocks"]:
            label = f"{NAME} {first} {last} {header['last_page']}".encode()
            plain = zstandard.decompress(cipher.decrypt(rest[:12], rest[12:length], label))
            rest, first = rest[length:], last + 1
            while plain:
                end = 4 + int.from_bytes(plain[:4], "big")
                messages.append(plain[4:end])
                plain = plain[end:]

    assert messages == [page.data for page in pages[:5]] + [b""] + [page.data for page in pages[5:-1]]


async def test_a_reader_that_is_overtaken_by_the_archiver_misses_nothing(connection, folder):
    pages, read = await written(connection, count=80), []
    async with aclosing(Journal(connection, NAME).read_on()) as batches:
        read += await anext(batches)
        await archive(connection, through=60)
        read += [page async for batch in batches for page in batch]

    assert read == pages


async def test_a_kill_before_or_after_any_step_loses_nothing(connection, folder, monkeypatch):
    pages, steps, dies_at = await written(connection), 0, 0

    def deadly(step):
        async def run(*arguments):
            nonlocal steps
            if (steps := steps + 1) == dies_at:
                raise Killed
            await step(*arguments)
            if (steps := steps + 1) == dies_at:
                raise Killed

        return run

    for owner, name in ((FolderStorage, "write"), (SegmentList, "propose"), (archiver, "empty_stream")):
        monkeypatch.setattr(owner, name, deadly(getattr(owner, name)))
    for dies_at in range(1, 7):
        steps = 0
        with pytest.raises(Killed):
            await archive(connection, through=5 * dies_at)
        assert await pages_of(connection) == pages
    dies_at = 0
    await archive(connection)

    assert await first_in_nats(connection) == pages[-1].n
    assert await pages_of(connection) == pages


async def test_archivers_that_run_at_once_and_cut_differently_do_no_harm(connection, folder):
    pages = await written(connection)
    await asyncio.gather(*(archive(connection, through=through) for through in (3, 17, 99, 99)))

    assert await first_in_nats(connection) == pages[-1].n
    assert await pages_of(connection) == pages


async def test_nothing_leaves_nats_unless_its_copy_and_its_chain_are_sound(connection, folder, monkeypatch):
    await written(connection)
    write = FolderStorage.write
    with monkeypatch.context() as patch, pytest.raises(Damaged, match="is altered"):
        patch.setattr(FolderStorage, "write", lambda self, name, data: write(self, name, data[:-1]))
        await archive(connection)
    await Journal(connection, NAME).stream.erase(3)
    with pytest.raises(Damaged, match="before page 4 are missing"):
        await archive(connection)

    assert await first_in_nats(connection) == 1


async def assert_damage_is_named(connection, pages, name, replace):
    """`replace` puts other bytes, or none, in the place of the first segment."""
    whole = await Journal(connection, NAME).archived.storage.read(name)
    for data, word in (
        (whole[:-1] + bytes([whole[-1] ^ 1]), "altered"),
        (b"x", "altered"),
        (None, "missing"),
    ):
        await replace(data)
        with pytest.raises(Damaged, match=f"segment {name}, with pages 1 to .* is {word}"):
            await pages_of(connection)
        with pytest.raises(Damaged, match=word):
            await Journal(connection, NAME).page(int(name.split("-")[1]))
        assert await Journal(connection, NAME).page(pages[-2].n) == pages[-2]


async def test_a_missing_or_altered_segment_is_damage(connection, folder):
    pages = await written(connection)
    await archive(connection)
    file = files_in(folder)[0]

    async def replace(data):
        file.write_bytes(data) if data else file.unlink()

    await assert_damage_is_named(connection, pages, str(file.relative_to(folder)), replace)


async def test_an_archive_out_of_reach_is_no_damage_and_gets_no_more_segments(connection, folder, tmp_path):
    pages = await written(connection)
    await archive(connection, through=20)
    (unmounted := tmp_path / "mount").mkdir()
    (plain_file := tmp_path / "file").touch()
    places = [ArchivePlace(str(path), KEY) for path in (tmp_path / "gone", unmounted, plain_file)]
    places += [ArchivePlace(str(folder), key) for key in (None, KEY + "x", limited_key(KEY))]

    for connection.archive in (*places, ArchivePlace()):
        for attempt in (pages_of(connection), Journal(connection, NAME).page(1), archive(connection)):
            with pytest.raises(OutOfReach):
                await attempt
        assert await Journal(connection, NAME).page(pages[20].n) == pages[20]
    assert not files_in(unmounted)


async def test_the_limited_key_opens_the_ledger(connection, folder):
    pages = await written(connection, "ledger", 8)
    await archive(connection, "ledger")
    connection.archive = ArchivePlace(str(folder), limited_key(KEY))

    assert await pages_of(connection, "ledger") == pages


async def salvaged(connection, *, is_lost=False):
    journal, notes = Journal(connection, NAME), []
    journal.archived = SegmentSalvager(journal, notes.append, is_lost=is_lost)
    await journal.archived.find_segments()
    batches = journal.messages(0, await journal.stream.end())
    return [each.data async for batch in batches for each in batch if each.data], notes


async def test_a_repair_finds_unlisted_segments_and_every_sound_block(connection, folder):
    stored = [page.data for page in await written(connection)]
    await archive(connection, through=20)
    await archive(connection)
    file = files_in(folder)[0]

    file.write_bytes((whole := file.read_bytes())[:-1])
    found, [note] = await salvaged(connection)
    assert "is altered" in note
    assert 0 < len(set(stored) - set(found)) <= 4

    file.write_bytes(whole)
    shutil.move(folder, away := folder.with_name("away"))
    with pytest.raises(OutOfReach, match="--archive-lost"):
        await salvaged(connection)
    assert await salvaged(connection, is_lost=True) == (stored[-1:], [])

    shutil.move(away, folder)
    await delete_stream(connection, SEGMENTS)
    with pytest.raises(Damaged):
        await pages_of(connection)
    found, [note] = await salvaged(connection)
    assert (found, "lost the record" in note) == (stored, True)

    await segments_stream(connection).ensure()
    for connection.archive in (ArchivePlace(str(away), KEY), ArchivePlace(str(folder), KEY + "x")):
        with pytest.raises(OutOfReach, match="--archive-lost"):
            await salvaged(connection)


async def test_a_bucket_holds_an_archive_as_a_folder_does(connection, bucket):
    connection.archive = ArchivePlace(f"s3://{bucket.name}/hall", KEY)
    pages = await written(connection)
    await archive(connection)
    assert await first_in_nats(connection) == pages[-1].n
    assert await pages_of(connection) == pages
    assert await Journal(connection, NAME).page(3) == pages[2]

    await (listed := SegmentList(connection, NAME)).read_on()
    name = listed.all()[0].name
    await assert_damage_is_named(connection, pages, name, lambda data: bucket.replace(f"hall/{name}", data))

    for url in (f"s3://{bucket.name}/other", "s3://no-such-bucket/hall"):
        connection.archive = ArchivePlace(url, KEY)
        with pytest.raises(OutOfReach):
            await Journal(connection, NAME).page(1)
    connection.archive = ArchivePlace(f"s3://{bucket.name}/hall", KEY)
    bucket.stop()
    with pytest.raises(OutOfReach, match="does not answer"):
        await Journal(connection, NAME).page(pages[-2].n)
