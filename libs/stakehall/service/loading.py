"""Loading a core from what is stored."""

from collections.abc import Callable
from contextlib import aclosing

from stakehall.core.base import Core
from stakehall.messages.base import NewerFormat, Unreadable
from stakehall.messages.records.pages import Damaged
from stakehall.store.journal import Journal
from stakehall.store.projections import SavedProjection


async def load_core(
    core: Core, make_core: Callable[[], Core], journal: Journal, projection: SavedProjection
) -> Core:
    """Folds the journal into a new core, from its saved state if the journal bears that out.

    Returns that core, or another if a saved state that could not be read has spoilt it.
    """
    saved = await projection.load()
    if saved and (page := await journal.page(saved[0].n)) and page.head == saved[0]:
        try:
            core.restore(saved[1])
        except Unreadable:
            core = make_core()
        else:
            core.batch = page.batch
            journal.go_on_from(page)
    try:
        async with aclosing(journal.read_on()) as batches:
            async for pages in batches:
                for page in pages:
                    core.replay(page)
    except (Damaged, NewerFormat):
        raise
    except Unreadable as error:
        raise Damaged(journal.name, f"in a page up to {journal.chain.seq}, {error}") from None
    return core
