"""How the archive is doing, for `status`."""

from stakehall.messages.records.pages import Damaged
from stakehall.messages.refusals import Unavailable
from stakehall.store.archive.archiver import ArchiveTotals
from stakehall.store.archive.reader import is_archived
from stakehall.store.journal import SUBJECT_PREFIX, Journal
from stakehall.store.layout import stream_subjects
from stakehall.transport.connection import Connection


async def archive_state(connection: Connection) -> tuple[ArchiveTotals, list[str]]:
    """What it holds, and its problems. It looks for every segment by name; only an audit reads them all."""
    totals, problems = ArchiveTotals(), []
    try:
        subjects = sorted(
            subject for each in (await stream_subjects(connection)).values() for subject in each
        )
        names = (each.removeprefix(SUBJECT_PREFIX) for each in subjects if each.startswith(SUBJECT_PREFIX))
        readers = [Journal(connection, name).archived for name in names if is_archived(name)]
        for reader in readers:
            await reader.segments.read_on()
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
