"""All that a service is given. Each service is a function `async def run(context)` that never returns."""

import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

from stakehall.engine import Catalog, Json, Module, Rules, UnknownGame
from stakehall.engine.module_config import ModuleConfig
from stakehall.events.refusals import Refusal
from stakehall.log import Bus, Lease, Leases, Link
from stakehall.settings import Settings
from stakehall.texts import Library


def now_ms() -> int:
    return time.time_ns() // 1_000_000


@dataclass
class Context:
    settings: Settings
    """Read it where it is needed and keep no copy: an admin may change it while the hall runs."""
    catalog: Catalog
    library: Library
    link: Link
    bus: Bus = field(init=False)

    def __post_init__(self) -> None:
        self.bus = Bus(self.link)

    def module(self, game: str) -> Module:
        try:
            return self.catalog.module(game)
        except UnknownGame as error:
            raise Refusal("not_found", str(error)) from None

    def config(self, game: str) -> ModuleConfig:
        """The one in force for matches that start now."""
        return self.module(game).config

    def rules(self, game: str, options: Json) -> Rules:
        """Those in force, with a host's options. Raises ConfigError."""
        return self.module(game).rules_with(options)

    def fee_percent(self, game: str) -> float:
        own = self.config(game).terms.fee_percent
        return self.settings.fee_percent if own is None else own

    def leases(self, service: str, work: Callable[[Lease], Awaitable[None]], shares: int = 1) -> Leases:
        return Leases(self.link, self.bus, service, work, shares=shares, lease_ms=self.settings.lease_time)
