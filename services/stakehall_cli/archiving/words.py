"""The archive, in a report."""

from typing import TYPE_CHECKING

from stakehall_cli.output import spell_size

if TYPE_CHECKING:
    from stakehall.store.archive.archiver import ArchiveTotals


def spell_totals(totals: "ArchiveTotals") -> str:
    segments = f"{totals.segments:,} segment{'s' * (totals.segments != 1)}"
    before, after = spell_size(totals.page_bytes), spell_size(totals.bytes)
    return f"{totals.pages:,} pages ({before}) as {segments} ({after})"
