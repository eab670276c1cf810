"""The simulation's journals and those on JetStream must behave alike. Each test runs on both."""

import inspect
from unittest.mock import patch

import pytest

from stakehall.messages.records.pages import Damaged, PageRecord
from stakehall.store.journal import Journal
from stakehall.store.streams import Conflict
from stakehall.transport.connection import Connection
from tests.simulation.mishaps import STRAYS
from tests.simulation.store import MemoryJournal, MemoryStream
from tests.support.nats import nats_server


class InMemory:
    def __init__(self, name):
        self._stream = MemoryStream(name)

    def open(self):
        return MemoryJournal(self._stream)

    async def read_on(self, journal):
        return journal.read_on()

    async def put_raw(self, data):
        self._stream.append(data)

    async def append_unchecked(self, journal, *page):
        journal.append(*page, unchecked=True)


class OnJetStream:
    def __init__(self, name, connection):
        self._name, self._connection = name, connection

    def open(self):
        return Journal(self._connection, self._name)

    async def read_on(self, journal):
        return [page async for pages in journal.read_on() for page in pages]

    async def put_raw(self, data):
        stream = self.open().stream
        await stream.append(stream.subjects, data)

    async def append_unchecked(self, journal, *page):
        append = journal.stream.append
        with patch.object(journal.stream, "append", lambda subject, data, _: append(subject, data)):
            await journal.append(*page)


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    with nats_server(tmp_path_factory.mktemp("contract")) as running:
        yield running


@pytest.fixture(params=["memory", "jetstream"])
async def store(request, url, tmp_path):
    name = "".join(filter(str.isalnum, tmp_path.name)).lower()
    if request.param == "memory":
        yield InMemory(name)
        return
    connection = Connection([url], "test")
    async with connection.running():
        await Journal(connection, name).ensure()
        yield OnJetStream(name, connection)


async def done(outcome):
    return await outcome if inspect.isawaitable(outcome) else outcome


def lines(text):
    return [PageRecord("note", 0, text.encode()).encode()]


async def write(journal, text, at=0, batch=0):
    return await done(journal.append(at, lines(text), batch))


async def texts(store, journal=None):
    return [page.records()[0].data.decode() for page in await store.read_on(journal or store.open())]


@pytest.mark.parametrize("count", [0, 3, 60])
async def test_pages_read_back_in_order_and_by_number(store, count):
    writer = store.open()
    written = [await write(writer, str(number), at=number, batch=number % 7) for number in range(count)]

    assert await store.read_on(reader := store.open()) == written
    assert [page.n for page in written] == list(range(1, count + 1))
    assert [page.batch for page in written] == [min(number, 6) for number in range(count)]
    assert [await done(reader.page(n)) for n in range(1, count + 2)] == [*written, None]


async def test_a_reader_goes_on_from_where_it_was_or_from_a_given_page(store):
    writer, reader, late = store.open(), store.open(), store.open()
    first = await write(writer, "a")
    assert await texts(store, reader) == ["a"]
    await write(writer, "b")
    late.go_on_from(first)
    assert await texts(store, reader) == await texts(store, late) == ["b"]


async def test_of_two_writers_the_second_is_refused_until_it_has_read_on(store):
    first, second = store.open(), store.open()
    await write(first, "first")
    with pytest.raises(Conflict):
        await write(second, "second")
    await store.read_on(second)
    await write(second, "third")
    assert await texts(store) == ["first", "third"]


async def test_an_append_that_gets_past_the_check_is_no_page_and_its_writer_finds_out(store):
    first, second, heir = store.open(), store.open(), store.open()
    await write(first, "first")
    with pytest.raises(Conflict):
        await store.append_unchecked(second, 0, lines("second"))
    await store.read_on(heir)

    assert (await write(heir, "next")).n == 3
    assert await texts(store) == ["first", "next"]
    assert await done(heir.page(2)) is None


async def test_strays_cost_a_writer_one_refusal_and_every_reader_skips_them(store):
    writer = store.open()
    first = await write(writer, "before")
    for stray in [*STRAYS, first.data] * 5:
        await store.put_raw(stray)
    with pytest.raises(Conflict):
        await write(writer, "lost")
    assert await store.read_on(writer) == []
    await write(writer, "after")
    assert await texts(store) == ["before", "after"]


async def test_a_page_that_does_not_follow_is_damage(store):
    await write(store.open(), "first")
    forger = store.open()
    forger.chain.seq = 1
    await write(forger, "forged")
    with pytest.raises(Damaged, match="pages before page 2 are missing or changed"):
        await texts(store)


async def test_a_mark_says_when_its_writer_served_until_a_later_page_does(store):
    writer, reader = store.open(), store.open()
    assert await done(reader.checked_mark()) is None
    await write(writer, "a", at=10)
    await done(writer.mark(25))
    await store.read_on(reader)
    assert reader.chain.served_until(await done(reader.checked_mark())) == 25
    await write(writer, "b", at=30)
    await store.read_on(reader)
    assert reader.chain.served_until(await done(reader.checked_mark())) == 30


async def test_a_journal_that_is_shorter_than_its_mark_is_damaged(store):
    writer = store.open()
    await write(writer, "a")
    writer.chain.advance(writer.chain.next_page(0, lines("never stored")))
    await done(writer.mark(0))
    with pytest.raises(Damaged, match="written up to page 2"):
        await done(store.open().checked_mark())
