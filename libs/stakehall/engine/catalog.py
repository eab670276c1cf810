"""Finding games. A game is a folder, loaded by its path."""

import copy
import hashlib
import importlib
import inspect
import os
import re
import sys
import traceback
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import is_dataclass
from functools import cache, cached_property
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec
from pathlib import Path
from types import ModuleType
from typing import Any, get_args

from pydantic import BaseModel

from stakehall.bundle import bundled
from stakehall.config import STORED, ConfigError, Layer, Problem, misnamed, read_tree, suggestion, validate
from stakehall.config.paths import full_path, unquoted
from stakehall.engine.bot import FUNCTIONS, Brain, Level
from stakehall.engine.events import Json
from stakehall.engine.game import Game
from stakehall.engine.module_config import ModuleConfig
from stakehall.engine.room import Room
from stakehall.engine.rules import Rules

GAME_ID = r"[a-z][a-z0-9_]{0,31}"


class UnknownGame(LookupError):
    pass


class Module:
    """One game. Its folders are laid over one another, the last on top."""

    def __init__(self, game_id: str, folders: Sequence[Path]) -> None:
        self.id = game_id
        self._folders = folders

    @cached_property
    def game(self) -> type[Game[Any]]:
        code = self.code("rules")
        games = [
            member
            for _, member in inspect.getmembers(code, inspect.isclass)
            if issubclass(member, Game) and member.__module__ == code.__name__
        ]
        if len(games) != 1:
            raise self._problem("rules.py", f"must define one subclass of Game, not {len(games)}")
        if inspect.isabstract(games[0]):
            raise self._problem("rules.py", f"lacks {', '.join(sorted(games[0].__abstractmethods__))}")
        listed = games[0].event_types
        if not isinstance(listed, tuple) or not all(
            inspect.ismodule(each) or is_dataclass(each) for each in listed
        ):
            raise self._problem("rules.py", "event_types must be a tuple of dataclasses, such as (Took,)")
        return games[0]

    @cached_property
    def is_room(self) -> bool:
        """A room is always there, and has no matches or lobby tables."""
        return issubclass(self.game, Room)

    @cached_property
    def rules_type(self) -> type[Rules]:
        """The `R` of the game's `Game[R]`."""
        for ancestor in self.game.__mro__:
            for base in vars(ancestor).get("__orig_bases__", ()):
                for argument in get_args(base):
                    if inspect.isclass(argument) and issubclass(argument, Rules):
                        return argument
        raise self._problem("rules.py", "must name its keys: class MyGame(Game[MyRules])")

    @cached_property
    def layers(self) -> list[Layer]:
        paths = [path for folder in self._folders if (path := folder / "config.yml").exists()]
        if not paths:
            raise self._problem("config.yml", "is missing")
        return [Layer(str(path), read_tree(path)) for path in paths]

    @cached_property
    def config(self) -> ModuleConfig:
        return self.config_with()

    @cached_property
    def brain(self) -> Brain | None:
        return self.code("bot").choose if self.file("bot.py") else None

    @cached_property
    def brains(self) -> dict[Level, Brain]:
        """The bot at each level that the game offers, weakest first."""
        code = vars(self.code("bot")) if self.brain else {}
        return {level: code[name] for level, name in FUNCTIONS.items() if name in code}

    def thinks_long(self, level: Level) -> bool:
        """Whether that bot must think apart from the others, so as not to keep them waiting."""
        return level == "hard" and bool(self.brain and getattr(self.code("bot"), "HARD_THINKS_LONG", False))

    def overlaid(self, layer: Layer) -> "Module":
        """The same game with one more layer of config. Raises ConfigError."""
        module = copy.copy(self)
        module.layers, module.config = [*self.layers, layer], self.config_with(layer)
        return module

    def config_with(self, *layers: Layer) -> ModuleConfig:
        return ModuleConfig.read(self.rules_type, [*self.layers, *layers])

    def rules_with(self, options: Mapping[str, object]) -> Rules:
        """The configured rules with some keys, or a host's options, set as config.yml would set them.

        A host's option that is left empty keeps the configured value.
        """
        offered = self.rules_type.host_keys()
        keys = {
            offered.get(name, name): value
            for name, value in options.items()
            if name not in offered or value not in (None, "", [], ())
        }
        return self.config_with(Layer("options", keys)).rules if keys else self.config.rules

    def stored_rules(self, resolved: Json) -> Rules:
        """The rules that a log holds, read by today's keys. Raises ConfigError.

        A key that has been dropped is ignored. One that has been added takes its default, or without a
        default its value in the config.yml that came with the rules.
        """
        keys = _with_todays_keys(self.rules_type, resolved, lambda: self._shipped_rules)
        layer = Layer(f"the stored rules of {self.id}", keys)
        return validate(self.rules_type, [layer], context=STORED)

    def stored_keys(self, resolved: Json) -> Json:
        """The same as JSON, for a bot or a guide. Keys that no longer fit the rules are left as they are."""
        try:
            return self.stored_rules(resolved).model_dump(mode="json")
        except ConfigError:
            return resolved

    @cached_property
    def _shipped_rules(self) -> Rules:
        """Without an operator's changes, which would alter old replays."""
        rules_file = self.file("rules.py")
        own = self._folders[: self._folders.index(rules_file.parent) + 1] if rules_file else self._folders
        count = sum((folder / "config.yml").exists() for folder in own)
        return ModuleConfig.read(self.rules_type, self.layers[: count or 1]).rules

    def file(self, name: str) -> Path | None:
        return next((path for folder in self._folders[::-1] if (path := folder / name).is_file()), None)

    def files(self) -> dict[str, Path]:
        """By name. An operator's file stands in place of the bundled one."""
        return {path.name: path for folder in self._folders for path in folder.iterdir() if path.is_file()}

    def code(self, name: str) -> ModuleType:
        """Imports one of the game's files. They may import one another: `from .rules import View`."""
        if not self.file(f"{name}.py"):
            raise self._problem(f"{name}.py", "is missing")
        paths = [str(folder.resolve()) for folder in self._folders[::-1]]
        package = f"stakehall_game_{self.id}_{hashlib.sha256(repr(paths).encode()).hexdigest()[:8]}"
        if package not in sys.modules:
            spec = ModuleSpec(package, None, is_package=True)
            spec.submodule_search_locations = paths
            sys.modules[package] = module_from_spec(spec)
        try:
            return importlib.import_module(f"{package}.{name}")
        except Exception as error:
            frames = traceback.extract_tb(error.__traceback__)
            lines = [frame.lineno for frame in frames if Path(frame.filename).name == f"{name}.py"]
            place = f"line {lines[-1]}: " if lines else ""
            raise self._problem(f"{name}.py", f"{place}{type(error).__name__}: {error}") from error

    def _problem(self, name: str, cause: str) -> ConfigError:
        return ConfigError(Problem(str(self.file(name) or self._folders[-1] / name), "", cause))


def _with_todays_keys(section: type[BaseModel], stored: Json, shipped: Callable[[], Any]) -> Json:
    keys = {}
    for key, field in section.model_fields.items():
        inner = field.annotation
        if key not in stored and field.is_required():
            keys[key] = shipped().model_dump(mode="json", include={key})[key]
        elif key not in stored:
            continue
        elif isinstance(stored[key], dict) and inspect.isclass(inner) and issubclass(inner, BaseModel):
            keys[key] = _with_todays_keys(inner, stored[key], lambda key=key: getattr(shipped(), key))  # type: ignore[misc]
        else:
            keys[key] = stored[key]
    return keys


class Catalog:
    """The bundled games, with an operator's folder laid over them file by file and key by key."""

    def __init__(self, overlay: Path | None = None) -> None:
        if overlay and not overlay.is_dir():
            raise ConfigError(Problem(str(overlay), "", "is not a folder of game modules"))
        if overlay and any((overlay / name).exists() for name in ("config.yml", "rules.py")):
            raise ConfigError(Problem(str(overlay), "", "is one game's folder; name the folder above it"))
        self.overlay = overlay
        self._folders: dict[str, list[Path]] = {}
        for root in filter(None, (bundled("modules"), overlay)):
            for folder in sorted(root.iterdir()):
                if folder.is_dir() and folder.name[0] not in "._":
                    self._folders.setdefault(folder.name.lower(), []).append(folder)
        self._modules = {name: Module(name, folders) for name, folders in sorted(self._folders.items())}

    @staticmethod
    @cache
    def bundled() -> "Catalog":
        return Catalog()

    @staticmethod
    def installed() -> "Catalog":
        """With the folder that STAKEHALL_MODULES names, if it names one."""
        if not (named := unquoted(os.environ.get("STAKEHALL_MODULES", ""))):
            return Catalog.bundled()
        folder = full_path(named, "STAKEHALL_MODULES")
        return Catalog._with_games(folder, frozenset(folder.glob("*/")))

    @staticmethod
    @cache
    def _with_games(folder: Path, _games: frozenset[Path]) -> "Catalog":
        return Catalog(folder)

    def __iter__(self) -> Iterator[Module]:
        return iter(self._modules.values())

    def __contains__(self, game_id: str) -> bool:
        return game_id in self._modules

    def module(self, game_id: str) -> Module:
        if game_id not in self._modules:
            raise UnknownGame(f"there is no such game{suggestion(game_id, self._modules)}")
        return self._modules[game_id]

    def problems(self) -> list[Problem]:
        """Loads every game, and lists all that is wrong."""
        return [problem for module in self for problem in self.problems_of(module)]

    def problems_of(self, module: Module) -> Sequence[Problem]:
        folder = self._folders[module.id][-1]
        if not re.fullmatch(GAME_ID, module.id):
            return [Problem(str(folder), "", "a game's folder is named with up to 32 of a-z, 0-9 and _")]
        if not module.file("rules.py"):
            games = [other.id for other in self if other.file("rules.py")]
            return [
                Problem(
                    str(folder), "", f"has no rules.py and is no known game{suggestion(module.id, games)}"
                )
            ]
        try:
            _ = module.config, module.brain
        except ConfigError as error:
            return error.problems
        return misnamed(folder / "config.yml")
