"""What the archive holds, lacks and could do without."""

from stakehall.messages.records.pages import Damaged
from stakehall.messages.refusals import Unavailable
from stakehall.store.archive.archiver import ArchiveTotals
from stakehall.store.archive.reader import ArchiveReader, is_archived
from stakehall.store.archive.segments import first_page_in
from stakehall.store.journal import SUBJECT_PREFIX, Journal
from stakehall.store.layout import stream_subjects
from stakehall.transport.connection import Connection


async def archive_state(connection: Connection) -> tuple[ArchiveTotals, list[str]]:
    """What it holds, and its problems. It looks for every segment by name; only an audit reads them all."""
    totals, problems = ArchiveTotals(), []
    try:
        for reader in (readers := await _readers(connection)):
            for segment in reader.segments.all():
                totals.add(segment)
        for reader in readers:
            if latest := reader.segments.latest:
                reader.key(latest)
                present = set(await reader.storage.names(f"{latest.header.key}/{reader.journal}") or ())
                try:
                    for segment in reader.segments.all():
                        if segment.name not in present:
                            await reader.fetch(segment)
                except Damaged as damage:
                    problems.append(str(damage))
    except Unavailable as error:
        problems.append(str(error))
    return totals, problems


async def unused_segments(connection: Connection) -> list[str]:
    """The files that are not listed and never can be, since a listed segment has taken their first page.

    One that begins later is left out: an archiver may be about to list it.
    """
    unused = []
    for reader in await _readers(connection):
        if latest := reader.segments.latest:
            folder, listed = (
                f"{latest.header.key}/{reader.journal}",
                {each.name for each in reader.segments.all()},
            )
            names = set(await reader.storage.names(folder) or ())
            if not listed <= names:  # an unlisted file may then be the only copy of some pages
                await reader.fetch(next(each for each in reader.segments.all() if each.name not in names))
            unused += [
                name
                for name in sorted(names - listed)
                if (first := first_page_in(name)) and first <= reader.segments.end
            ]
    return unused


async def _readers(connection: Connection) -> list[ArchiveReader]:
    """One for each journal that may be archived, with its list of segments read."""
    subjects = sorted(subject for each in (await stream_subjects(connection)).values() for subject in each)
    names = (each.removeprefix(SUBJECT_PREFIX) for each in subjects if each.startswith(SUBJECT_PREFIX))
    readers = [Journal(connection, name).archived for name in names if is_archived(name)]
    for reader in readers:
        await reader.segments.read_on()
    return readers
