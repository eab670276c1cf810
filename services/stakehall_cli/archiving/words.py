"""The archive, in a report."""

from typing import TYPE_CHECKING

from stakehall_cli.output import spell_count, spell_size

if TYPE_CHECKING:
    from stakehall.store.archive.archiver import ArchiveTotals


def spell_totals(totals: "ArchiveTotals") -> str:
    segments = spell_count(totals.segments, "segment")
    before, after = spell_size(totals.page_bytes), spell_size(totals.bytes)
    return f"{totals.pages:,} pages ({before}) as {segments} ({after})"
