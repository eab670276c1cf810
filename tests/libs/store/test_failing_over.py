"""What a cluster answers while it changes leader or replaces a copy is neither damage nor a long wait."""

import asyncio
from contextlib import aclosing

import pytest

from stakehall.messages.records.pages import Damaged
from stakehall.store.journal import Journal
from stakehall.store.streams import Stream
from stakehall.transport.waiting import first_answer

PAGES = 5


@pytest.fixture
async def lost(connection, monkeypatch):
    """The pages that the answering copy lacks. It is replaced after a few questions, unless `for_good`."""
    journal = Journal(connection, "trial")
    await journal.ensure()
    for at in range(PAGES):
        await journal.append(at, [b"key 0 {}"])
    get, state = Stream._get, {"pages": set(), "for_good": False, "misses": 0}

    async def get_from_damaged_copy(stream, **question):
        stored = await get(stream, **question)
        while stored and stored.seq in state["pages"] and (state["for_good"] or state["misses"] < 3):
            state["misses"] += 1
            stored = await get(stream, **question | {"seq": stored.seq + 1}) if "next" in question else None
        return stored

    monkeypatch.setattr(Stream, "_get", get_from_damaged_copy)
    monkeypatch.setattr(Stream, "is_replicated", property(lambda _: True, lambda *_: None), raising=False)
    monkeypatch.setattr("stakehall.store.streams._RETRY_S", 0)
    return state


async def numbers_read(connection):
    async with aclosing(Journal(connection, "trial").read_on()) as batches:
        return [page.n async for pages in batches for page in pages]


@pytest.mark.parametrize("n", [1, 3, PAGES])
async def test_a_page_that_one_copy_lacks_is_waited_for(connection, lost, n):
    lost["pages"] = {n}
    assert await numbers_read(connection) == list(range(1, PAGES + 1))
    assert lost["misses"] == 3

    lost["misses"] = 0
    assert (await Journal(connection, "trial").page(n)).n == n


@pytest.mark.parametrize("n", [1, 3, PAGES])
async def test_a_page_that_stays_missing_is_damage(connection, lost, monkeypatch, n):
    monkeypatch.setattr("stakehall.store.streams.DOUBT_S", 0.02)
    lost.update(pages={n}, for_good=True)

    with pytest.raises(Damaged):
        await numbers_read(connection)


async def test_a_question_that_was_dropped_is_asked_again():
    delays_s = iter([60, 60, 0])

    assert await first_answer(lambda: asyncio.sleep(next(delays_s, 60), "here"), 0.001) == "here"
