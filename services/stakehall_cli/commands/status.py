"""`stakehall status`."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from typer import Exit

from stakehall.backup.folder import BackupFolder
from stakehall.backup.schedule import BackupReport
from stakehall.local import DataFolder
from stakehall.service.context import now_ms
from stakehall.service.logs import configure_logs
from stakehall_cli import hosting
from stakehall_cli.archiving.schedule import archiving_problems
from stakehall_cli.archiving.words import spell_totals
from stakehall_cli.backups.words import backup_lines, backup_problems
from stakehall_cli.options import AsJson, Config, Data, Nats
from stakehall_cli.output import say, say_json, spell_size
from stakehall_cli.source import Source

if TYPE_CHECKING:
    from stakehall.service.status import Status

_NEEDED = ("gateway", "matchmaking", "wallet", "table", "clock")
_CONNECT_S = 5


def status(data: Data = None, nats: Nats = None, config: Config = None, as_json: AsJson = False) -> None:
    """Show replicas, partitions, lag, storage, overdue escrows and backups. Exits 1 if anything is wrong."""
    from stakehall.service.status import take_status

    source = Source.of(data, nats, config=config)

    async def report() -> None:
        async with source.servers() as urls:
            link = hosting.connect(source.settings, "auditor", urls)
            async with link.running():
                await link.ready(_CONNECT_S)
                found = await take_status(link, _NEEDED)
        folder = BackupFolder(DataFolder(source.settings.data_folder))
        backups = BackupReport() if nats else folder.report(now_ms())
        found.problems += backup_problems(backups)
        found.problems += [] if nats else archiving_problems(DataFolder(source.settings.data_folder))
        if as_json:
            say_json(vars(found) | {"backups": backups.model_dump()})
        else:
            say("\n".join(_lines(found, backups)))
        raise Exit(1 if found.problems else 0)

    configure_logs("error")
    hosting.run_until_stopped(report())
    raise Exit(130)


def _lines(found: "Status", backups: BackupReport) -> Iterator[str]:
    replicas = [
        (each.id, each.release, _holdings(found, each.id, each.service), _listed(each.lag))
        for each in found.replicas
    ]
    yield from _table(("Replica", "Release", "Holds", "Lag"), replicas)
    streams = [
        (
            each.name,
            f"{each.messages:,}",
            spell_size(each.bytes),
            f"{each.current_copies}/{each.copies}",
            each.leader,
        )
        for each in found.streams
    ]
    yield from _table(("Stream", "Messages", "Size", "Copies", "Leader"), streams)
    yield f"Storage: {spell_size(found.storage_bytes)} on each node"
    if found.archive.segments:
        yield f"Archive: {spell_totals(found.archive)}"
    if found.escrows is not None:
        yield f"Escrows: {found.escrows:,} open, holding {found.held:,} chips; {len(found.overdue)} overdue"
    if found.entries:
        yield f"Tournaments: holding {found.entries:,} chips in entries"
    if backups.folder:
        yield from backup_lines(backups, listed=1)
    yield from [f"Problem: {problem}" for problem in found.problems] or ["All is well."]


def _holdings(found: "Status", replica: str, own_service: str) -> str:
    held = {
        service: ",".join(str(share) for share, holder in enumerate(holders) if holder == replica)
        for service, holders in found.partitions.items()
        if replica in holders
    }
    needs_a_lease = own_service in found.partitions and own_service != "history"  # whose replicas all answer
    return _listed(held) or ("standing by" if needs_a_lease else "")


def _listed(values: dict[str, int] | dict[str, str]) -> str:
    return "; ".join(f"{name} {value}" for name, value in values.items())


def _table(heading: Sequence[str], rows: Sequence[Sequence[str | None]]) -> Iterator[str]:
    cells = [[cell or "-" for cell in row] for row in (heading, *rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells if rows else ():
        yield "  ".join(map(str.ljust, row, widths)).rstrip()
    yield ""
