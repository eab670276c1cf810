"""The real shell on a real NATS, with a core that only keeps notes."""

import asyncio
import time
from contextlib import asynccontextmanager, suppress

import pytest

from stakehall.core.base import Core
from stakehall.messages.base import Call, Head, Message
from stakehall.messages.refusals import Unavailable
from stakehall.service.leases import Lease
from stakehall.service.shell import Shell, run_cores
from stakehall.store.journal import Journal
from stakehall.store.projections import SavedProjection
from stakehall.store.streams import Stream
from stakehall.transport.waiting import stop_task
from tests.support.hall import Services, eventually, refusal_of


class Notes(Message):
    texts: list[str]


class Jot(Call[Notes]):
    """With no text, it only reads."""

    text: str = ""

    @property
    def address(self):
        return "notes"


class Notebook(Core):
    journal = "notes"
    addresses = ("notes",)

    def __init__(self, hall, random, _share):
        super().__init__(hall, random)
        self.texts, self.folded, self.started_after = [], 0, None
        self.calls = {Jot: self._jot}
        self.save_every = 5
        hall.one(cores).append(self)

    def restore(self, saved):
        self.texts = saved.decode().split()

    def fold(self, page):
        self.texts += [record.data.decode() for record in page.records()]
        self.folded += 1

    def save(self):
        return " ".join(self.texts).encode()

    def start(self, served_until):
        self.started_after = served_until
        self.every(20, lambda: None)

    def has_deadlines(self):
        return True

    def _jot(self, call):
        if call.text and call.text not in self.texts:
            self.texts.append(call.text)
            self.write("note", call.text.encode())
        if call.text == "crash":
            raise KeyError("the ace of spades")
        return Notes(texts=self.texts)


def cores(_context):
    return []


@pytest.fixture
async def services(nats_url, tmp_path):
    made = Services(nats_url, tmp_path)
    yield made
    await made.close()


@pytest.fixture
async def context(services):
    async with services.context() as made:
        await Journal(made.connection, "notes").ensure()
        yield made


@asynccontextmanager
async def replica(context):
    task = asyncio.create_task(run_cores(context, "notes", Notebook))
    try:
        yield
    finally:
        task.cancel()
        await asyncio.wait([task])


async def jot(context, text=""):
    async def answered():
        with suppress(Unavailable):
            return await context.bus.call(Jot(text=text))

    return (await eventually(answered)).texts


async def pages_of(context):
    return [page async for pages in Journal(context.connection, "notes").read_on() for page in pages]


async def test_calls_that_come_together_share_pages_and_a_clean_stop_leaves_an_exact_mark(context):
    async with replica(context):
        await jot(context)
        await asyncio.gather(*(jot(context, str(number)) for number in range(200)))

    pages = await pages_of(context)
    assert sum(len(page.records()) for page in pages) == 200 > 10 * len(pages)
    assert (await Journal(context.connection, "notes").checked_mark()).head == pages[-1].head


async def test_no_answer_leaves_before_its_page_is_stored_and_a_lost_answer_loses_nothing(
    context, monkeypatch
):
    append, is_stored, may_go_on = Journal.append, asyncio.Event(), asyncio.Event()

    async def unanswered(*page):
        await append(*page)
        is_stored.set()
        await may_go_on.wait()
        raise Unavailable("the store did not answer")

    async with replica(context):
        await jot(context)
        monkeypatch.setattr(Journal, "append", unanswered)
        writing = asyncio.create_task(refusal_of(context.bus.call(Jot(text="a"), 60)))
        await is_stored.wait()
        assert "service did not answer" in (await refusal_of(context.bus.call(Jot(), 0.2))).detail
        monkeypatch.undo()
        may_go_on.set()

        assert (await writing).detail == "the store did not answer"
        assert await jot(context) == await jot(context, "a") == ["a"]
    assert (len(await pages_of(context)), len(context.one(cores))) == (1, 2)


async def test_a_core_that_raises_is_replaced_and_what_it_half_did_is_dropped(context):
    async with replica(context):
        await jot(context, "a")
        assert (await refusal_of(context.bus.call(Jot(text="crash"), 60))).detail == "the hall failed"
        assert await jot(context, "b") == ["a", "b"]


async def test_a_stray_costs_one_new_start_and_nothing_else(context):
    async with replica(context):
        await jot(context, "a")
        await Stream(context.connection, "", "").append("journal.notes", b"+ACK")
        assert await jot(context, "b") == ["a", "b"]


@pytest.mark.parametrize(("is_borne_out", "folded"), [(True, 2), (False, 7)])
async def test_a_start_reads_the_saved_state_and_the_tail_if_the_journal_bears_it_out(
    context, is_borne_out, folded
):
    saved = SavedProjection(context.connection, "notes")
    async with replica(context):
        for text in "abcdefg":
            await jot(context, text)
        await eventually(saved.load)
    if not is_borne_out:
        await saved.save(Head(5, "another hall's"), b"x y z")

    async with replica(context):
        assert await jot(context) == [*"abcdefg"]
    assert context.one(cores)[-1].folded == folded


async def test_a_standby_takes_over_and_knows_until_when_the_last_holder_served(services, context):
    async with services.context() as other:
        first = asyncio.create_task(run_cores(context, "notes", Notebook))
        await jot(context, "a")
        async with replica(other):
            (page,), core = await pages_of(context), context.one(cores)[0]
            await eventually(lambda: core.now > page.at + 100)
            first.cancel()
            await asyncio.wait([first])

            assert await jot(context, "b") == ["a", "b"]
            assert other.one(cores)[-1].started_after == core.now


async def test_a_core_whose_lease_has_lapsed_decides_nothing_more(context):
    lease = Lease(0, lambda: None, good_until=time.monotonic() + 3600)
    running = asyncio.create_task(Shell(context, lease, Notebook).run())
    try:
        await jot(context, "a")
        (core,) = context.one(cores)
        core.after(0, lambda: core.write("note", b"late"))
        lease.good_until = 0

        assert "another replica" in (await refusal_of(asyncio.shield(running))).detail
    finally:
        await stop_task(running)
    assert len(await pages_of(context)) == 1


async def test_a_journal_that_is_shorter_than_its_mark_is_not_served(context):
    async with replica(context):
        for text in "ab":
            await jot(context, text)
    await Journal(context.connection, "notes").stream.erase(2)

    async with replica(context):
        assert "written up to page 2" in str(await context.damage)
        assert (await refusal_of(context.bus.call(Jot(text="c"), 0.2))).code == "unavailable"


async def test_a_core_that_only_answers_reads_finds_out_that_another_has_written(context, monkeypatch):
    monkeypatch.setattr("stakehall.service.shell.MARK_EVERY_S", 0.02)
    async with replica(context):
        await jot(context, "a")
        deposed = Journal(context.connection, "notes")
        deposed.go_on_from(await deposed.page(1))
        await deposed.append(0, [b"note 0 late"])

        async def has_read_it():
            return await jot(context) == ["a", "late"]

        await eventually(has_read_it)
    assert len(context.one(cores)) == 2
