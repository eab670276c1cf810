"""SOURCE: where a command that only reads finds a hall's messages."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

from typer import Exit, Option

from stakehall.config import ConfigError, Problem
from stakehall.format1.gate import Stage, read_stage, refuse_unless
from stakehall.local import DataFolder, LocalError, find_nats_server, reach_server
from stakehall.local.errors import explained
from stakehall.service.logs import configure_logs
from stakehall.settings import Settings, load_settings
from stakehall.store.streams import patiently
from stakehall_cli import hosting

if TYPE_CHECKING:
    from stakehall.audit.evidence import Evidence

T = TypeVar("T")

File = Annotated[Path | None, Option("--file", metavar="FILE", help="A jsonl export, instead of a hall.")]

_INTERRUPTED = 130


@dataclass(frozen=True)
class Source:
    settings: Settings
    file: Path | None
    urls: tuple[str, ...]
    """With neither a file nor these, it is the data folder."""

    @classmethod
    def of(cls, data: Path | None, nats: str | None, file: Path | None = None, **flags: object) -> "Source":
        """A flag names the source. With none, it is the settings' NATS, or else their data folder."""
        given = [flag for flag, value in (("--data", data), ("--nats", nats), ("--file", file)) if value]
        if len(given) > 1:
            raise ConfigError(Problem(" and ".join(given), "", "each name a source; give only one"))
        settings = load_settings({"data": data, "nats": nats, **flags})
        return cls(settings, file, () if data else settings.nats)

    def read(self, work: Callable[["Evidence"], Awaitable[T]], *, even_damaged: bool = False) -> T:
        """Runs `work` on the open evidence. A signal stops it, and any server that was started for it."""

        async def run() -> T:
            async with self.evidence() as evidence:
                if evidence.damage and not even_damaged:
                    raise LocalError(f"{self.file}: {evidence.damage[0]}; `stakehall audit --file` says more")
                return await work(evidence)

        return run_to_end(run())

    @asynccontextmanager
    async def servers(self) -> AsyncIterator[tuple[str, ...]]:
        """The URLs of the hall's NATS. A data folder that has no server running gets one meanwhile."""
        if self.urls:
            yield self.urls
            return
        program = partial(find_nats_server, self.settings.nats_server)
        async with reach_server(DataFolder(self.settings.data_folder), program) as url:
            yield (url,)

    @asynccontextmanager
    async def evidence(self) -> AsyncIterator["Evidence"]:
        from stakehall.audit.journals.evidence import JournalEvidence
        from stakehall.audit.journals.source import PATIENCE_S, NatsJournals
        from stakehall.audit.jsonl import FileEvidence
        from stakehall.format1.evidence import Format1Evidence

        if self.file:
            with explained(f"cannot read {self.file}", "give --file a jsonl export"):
                exported = await FileEvidence.surveyed(self.file)
            yield exported
            return
        async with self.servers() as urls:
            connect = partial(hosting.connect, self.settings, "auditor", urls)
            async with NatsJournals(connect).opened() as store:
                stage = await patiently(partial(read_stage, store.connection), PATIENCE_S)
                refuse_unless(stage, Stage.EMPTY, Stage.FORMAT_1, Stage.READY)
                yield await (Format1Evidence if stage is Stage.FORMAT_1 else JournalEvidence)(
                    store
                ).take_positions()


def run_to_end(work: Awaitable[T]) -> T:
    """A signal cancels the work, and then ends the command."""
    results: list[T] = []

    async def run() -> None:
        results.append(await work)

    configure_logs("error")
    hosting.run_until_stopped(run())
    if not results:
        raise Exit(_INTERRUPTED)
    return results[0]
