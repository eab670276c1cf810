"""All that a service is given. Each service is a function `async def run(context)` that never returns."""

import time
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

import structlog

from stakehall.config import ConfigError
from stakehall.engine import Catalog, Json, Module, Rules, UnknownGame
from stakehall.engine.module_config import ModuleConfig
from stakehall.log import Bucket, Bus, Lease, Leases, Link, Mirror
from stakehall.messages.records.admin import Edits
from stakehall.messages.refusals import Refusal
from stakehall.settings import Settings
from stakehall.settings.edits import edited_module, edited_settings
from stakehall.texts import Library

T = TypeVar("T")

HALL = "hall"
"""The scope of the admin's edits to the hall's own settings. Any other scope is a game."""

_log = structlog.get_logger()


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
        self.started_with = self.settings
        self.edits = Mirror(Bucket(self.link, "SETTINGS", Edits), self._on_edits)
        """By scope. Whoever makes the context runs it."""
        self.unfit_edits: dict[str, str] = {}
        """Why a scope's edits are set aside: the files, or the release, have changed under them."""
        self._edited_modules: dict[str, Module] = {}
        self._ones: dict[object, Any] = {}

    def one(self, make: Callable[["Context"], T]) -> T:
        """The same thing for every service in this process."""
        if make not in self._ones:
            self._ones[make] = make(self)
        one: T = self._ones[make]
        return one

    def module(self, game: str) -> Module:
        """With the config in force."""
        try:
            return self._edited_modules.get(game) or self.catalog.module(game)
        except UnknownGame as error:
            raise Refusal("not_found", str(error), cause="no_such_game") from None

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

    def edited(self, scope: str, edits: Mapping[str, object]) -> Settings | Module:
        """What these edits would put in force. Raises ConfigError."""
        if scope == HALL:
            return edited_settings(self.started_with, edits)
        return edited_module(self.catalog.module(scope), edits)

    def _on_edits(self, scope: str, edits: Edits | None) -> None:
        self.unfit_edits.pop(scope, None)
        try:
            edited = self.edited(scope, edits.values if edits else {})
        except UnknownGame:
            return
        except ConfigError as error:
            _log.error("the admin's edits no longer fit, and are set aside", scope=scope, error=str(error))
            self.unfit_edits[scope] = str(error)
            edited = self.edited(scope, {})
        if isinstance(edited, Settings):
            self.settings = edited
        else:
            self._edited_modules[scope] = edited
