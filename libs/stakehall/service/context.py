"""All that a running service is given."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

from stakehall.core.configuration import Configuration
from stakehall.engine import Catalog
from stakehall.messages.records.admin import Edits
from stakehall.messages.records.pages import Damaged
from stakehall.messages.records.registry import SETTINGS
from stakehall.service.leases import Lease, Leases
from stakehall.settings import Settings
from stakehall.settings.model import HistoryPart
from stakehall.store.registry import Registry
from stakehall.texts import Library
from stakehall.transport.bus import Bus
from stakehall.transport.connection import Connection

T = TypeVar("T")


def now_ms() -> int:
    return time.time_ns() // 1_000_000


class Context(Configuration):
    def __init__(
        self, settings: Settings, catalog: Catalog, library: Library, connection: Connection
    ) -> None:
        super().__init__(settings, catalog)
        self.library = library
        self.connection = connection
        self.bus = Bus(connection)
        self.edits = self.registry(SETTINGS)
        """Whoever makes the context runs it."""
        self.edits.follow(Edits, lambda scope, _, edits: self.apply_edits(scope, edits))
        self.damage: asyncio.Future[Damaged] = asyncio.get_running_loop().create_future()
        """The first damage that any service in this process has found."""
        self.key_fault: str | None = None
        """Why this process's gateway cannot sign."""
        self.kept_history: tuple[HistoryPart, ...] = ()
        """The parts of history that this process keeps."""
        self._ones: dict[object, Any] = {}

    def one(self, make: Callable[["Context"], T]) -> T:
        """The same thing for every service in this process."""
        if make not in self._ones:
            self._ones[make] = make(self)
        one: T = self._ones[make]
        return one

    def registry(self, name: str) -> Registry:
        return Registry(self.connection, self.bus, name, self.note_damage)

    def note_damage(self, damage: Damaged) -> None:
        if not self.damage.done():
            self.damage.set_result(damage)

    def leases(self, service: str, work: Callable[[Lease], Awaitable[None]], shares: int = 1) -> Leases:
        lease_ms = self.settings.lease_time
        return Leases(
            self.connection, self.bus, service, work, self.note_damage, shares=shares, lease_ms=lease_ms
        )
