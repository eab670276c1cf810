"""The settings and games in force: those that the process started with, under the admin's edits."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import structlog

from stakehall.config import ConfigError
from stakehall.engine import Catalog, Json, Module, RoomRules, Rules, UnknownGame
from stakehall.engine.module_config import ModuleConfig
from stakehall.engine.terms.options import choose
from stakehall.messages.names import room_id
from stakehall.messages.records.admin import Edits
from stakehall.messages.refusals import Refusal
from stakehall.settings import Settings
from stakehall.settings.edits import edited_module, edited_settings

HALL = "hall"
"""The scope of the admin's edits to the hall's own settings. Any other scope is a game."""

_log = structlog.get_logger()


@dataclass(frozen=True)
class ListedRoom:
    game: str
    name: str


class Configuration:
    def __init__(self, settings: Settings, catalog: Catalog) -> None:
        self.settings = settings
        """Read it where it is needed and keep no copy: an admin may change it while the hall runs."""
        self.started_with = settings
        self.catalog = catalog
        self.unfit_edits: dict[str, str] = {}
        """Why a scope's edits are set aside: the files, or the release, have changed under them."""
        self._edited_modules: dict[str, Module] = {}

    def module(self, game: str) -> Module:
        """A game with the config in force. Raises Refusal."""
        try:
            return self._edited_modules.get(game) or self.catalog.module(game)
        except UnknownGame as error:
            raise Refusal("not_found", str(error), cause="no_such_game") from None

    def config(self, game: str) -> ModuleConfig:
        """The config for matches that start now."""
        return self.module(game).config

    def rules(self, game: str, options: Json) -> Rules:
        """The rules in force, with a host's options. Raises ConfigError."""
        return choose(self.module(game), options).rules

    def fee_percent(self, game: str) -> float:
        own = self.config(game).terms.fee_percent
        return self.settings.fee_percent if own is None else own

    @cached_property
    def rooms(self) -> dict[str, ListedRoom]:
        """The rooms that are listed, by match id, the default room first."""
        rooms: dict[str, ListedRoom] = {}
        for module in self.catalog:
            if module.is_room and (config := self.config(module.id)).terms.enabled:
                assert isinstance(config.rules, RoomRules)
                for name in (config.rules.default_room, *config.rules.rooms):
                    rooms.setdefault(room_id(name), ListedRoom(module.id, name))
        return rooms

    def edited(self, scope: str, edits: Mapping[str, object]) -> Settings | Module:
        """What these edits would put in force. Raises ConfigError."""
        if scope == HALL:
            return edited_settings(self.started_with, edits)
        return edited_module(self.catalog.module(scope), edits)

    def apply_edits(self, scope: str, edits: Edits | None) -> None:
        """Puts a scope's stored edits in force."""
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
            vars(self).pop("rooms", None)
