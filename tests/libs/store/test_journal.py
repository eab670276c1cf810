"""What only a real store can do to a journal. tests/simulation/test_store_contract.py has the rest."""

import pytest

from stakehall.messages.base import Head, NewerFormat
from stakehall.messages.records.pages import FULL_PAGE_BYTES, MAX_RECORD_BYTES, Damaged
from stakehall.store.journal import Journal
from stakehall.store.projections import SavedProjection


async def written(connection, count, name="notes"):
    await (journal := Journal(connection, name)).ensure()
    for number in range(count):
        await journal.append(0, [b"note 0 %d" % number])
    await journal.mark(0)
    return journal


async def load(connection, name="notes"):
    await (journal := Journal(connection, name)).checked_mark()
    return [page async for pages in journal.read_on() for page in pages]


@pytest.mark.parametrize(("count", "lost"), [(3, 1), (3, 2), (3, 3), (40, 20), (40, 40)])
async def test_a_lost_page_is_damage_wherever_it_was(connection, count, lost):
    await (await written(connection, count)).stream.erase(lost)
    with pytest.raises(Damaged, match=r"the notes store is damaged.*stakehall repair"):
        await load(connection)


async def test_a_garbled_last_page_is_not_taken_for_a_stray(connection):
    for name, harm in [
        ("cut", lambda data: data[:9]),
        ("beheaded", lambda data: data[1:]),
        ("changed", bytes.upper),
    ]:
        journal = await written(connection, 1, name)
        journal.chain.advance(page := journal.chain.next_page(0, [b"note 0 last"]))
        await journal.stream.append(journal.stream.subjects, harm(page.data))
        await journal.mark(0)
        with pytest.raises(Damaged, match="written up to page 2"):
            await load(connection, name)


async def test_a_page_of_a_newer_format_is_neither_skipped_nor_damage(connection):
    journal = await written(connection, 1)
    newer = journal.chain.next_page(0, []).data.replace(b'"v":2', b'"v":3')
    await journal.stream.append(journal.stream.subjects, newer)
    with pytest.raises(NewerFormat):
        await load(connection)


async def test_the_largest_pages_are_stored_and_read_back(connection):
    journal = await written(connection, 0)
    lines = [b"note 0 " + b"x" * size for size in (FULL_PAGE_BYTES, MAX_RECORD_BYTES)]
    pages = [await journal.append(0, lines) for _ in range(20)]
    assert await load(connection) == pages


async def test_a_saved_state_of_any_size_replaces_the_last(connection):
    saved = SavedProjection(connection, "table.3")
    assert await saved.load() is None
    for n, state in enumerate([b"a b\n" * 800_000, b"{}"]):
        await saved.save(Head(n, "hash"), state)
        assert await saved.load() == (Head(n, "hash"), state)
    assert await SavedProjection(connection, "table.4").load() is None
