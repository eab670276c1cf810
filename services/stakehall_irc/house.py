"""A channel's house rules: the hall's config for Uno, under the channel's own settings."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from stakehall.config import ConfigError, Layer, Problem, spell_duration, suggestion
from stakehall.engine import Catalog, Json, Module
from stakehall.settings.irc import ChannelSettings, Irc
from stakehall.texts import Library

GAME = "uno"
MOVES = {"play": "pl", "draw": "pe", "pass": "pa", "choose": "co", "challenge": "ch"}
"""Each command that is a move, with the hall's word for it."""
MAX_COMMAND_LENGTH = 120

_TRIGGER = "trigger_"
_TAKE_WORDS = ("create", "join", "play", "choose", "signup")
_NEED_PREFIX = ("create", "resign", "signup")
_FIXED = {"resign": "resign", "signup": "signup"}
"""The commands that have no trigger to set."""
_FORMATTING = re.compile(r"\x03(?:\d{1,2}(?:,\d{1,2})?)?|[\x00-\x08\x0e-\x1f]")


@dataclass(frozen=True)
class Command:
    name: str
    """Its trigger's key without `trigger_`, or `resign` or `signup`."""
    words: str
    has_prefix: bool


class House:
    def __init__(self, play: ChannelSettings, module: Module, hall_config: Json) -> None:
        """`hall_config` is kept up to date by its owner, since an admin may change it."""
        self.play = play
        self._hall_config = hall_config
        own = module.config_with(Layer(GAME, play.uno)).resolved()
        self._own = {key: own[key] for key in play.uno}

    @property
    def seats(self) -> int:
        return int(self._hall_config["players"])

    @property
    def start_delay_ms(self) -> int:
        hall_ms: int = self._hall_config["start_delay"]
        return min(hall_ms, int(self._own.get("start_delay", hall_ms)))

    @property
    def triggers(self) -> dict[str, str]:
        """By command. The channel's own come last, and so win any clash."""
        kept = {key: word for key, word in self._hall_config.items() if key not in self._own}
        keys = (kept | self._own).items()
        return {key.removeprefix(_TRIGGER): word for key, word in keys if key.startswith(_TRIGGER)}

    def variations(self, asked: str) -> list[str]:
        """The host's option `rules`. Empty leaves it to the hall."""
        if asked or "default_rules" not in self._own:
            return asked.replace(",", " ").split()
        return list(self._own["default_rules"]) or ["strict"]

    def read(self, text: str) -> Command | None:
        """None for mere talk, such as `ca va?`."""
        text = _FORMATTING.sub("", text).strip().lower()
        prefix = self.play.prefix.lower()
        word, *words = text.removeprefix(prefix).split() or [""]
        name = ({trigger: name for name, trigger in self.triggers.items()} | _FIXED).get(word)
        if not name or len(text) > MAX_COMMAND_LENGTH or (words and name not in _TAKE_WORDS):
            return None
        if name in _NEED_PREFIX and not text.startswith(prefix):
            return None
        return Command(name, " ".join(words), has_prefix=bool(prefix) and text.startswith(prefix))

    def spell(self, move: str) -> str:
        """One of the hall's moves, as it is typed here."""
        word, space, rest = move.partition(" ")
        name = next(name for name, usual in MOVES.items() if usual == word)
        return self.triggers[name] + space + rest


def check_houses(irc: Irc, catalog: Catalog, library: Library, source: str) -> None:
    """Finds the mistakes that only the game and the texts can show. `source` is the settings file."""
    module = catalog.module(GAME)
    problems: dict[tuple[str, str], Problem] = {}
    for path, play in _levels(irc):
        for key, cause in _faults(play, module, library):
            # What a channel inherits is blamed on the level that set it.
            problems.setdefault((key, cause), Problem(source, f"{path}.{key}".rstrip("."), cause))
    if problems:
        raise ConfigError(*problems.values())


def _levels(irc: Irc) -> Iterator[tuple[str, ChannelSettings]]:
    yield "irc", irc
    for name, network in irc.all_networks().items():
        yield f"irc.networks.{name}", network
        for index, channel in enumerate(network.channels):
            yield f"irc.networks.{name}.channels.{index}", channel


def _faults(play: ChannelSettings, module: Module, library: Library) -> Iterator[tuple[str, str]]:
    if not library.nearest(play.language).startswith(play.language.replace("_", "-").partition("-")[0]):
        yield (
            "language",
            f'there are no texts in "{play.language}"{suggestion(play.language, library.languages)}',
        )
    hall = module.config.resolved()
    allowed = [key for key in hall if key.startswith(_TRIGGER) or key in ("start_delay", "default_rules")]
    for key in play.uno:
        if key not in allowed:
            yield f"uno.{key}", f"is not a key that a channel may set{suggestion(key, allowed)}"
    try:
        keys = {key: value for key, value in play.uno.items() if key in allowed}
        own = module.config_with(Layer(GAME, keys)).resolved()
    except ConfigError as error:
        yield from ((f"uno.{problem.key}".rstrip("."), problem.cause) for problem in error.problems)
        return
    if own["start_delay"] > hall["start_delay"]:
        most = spell_duration(hall["start_delay"])
        yield "uno.start_delay", f"is longer than the hall's {most}; raise that in modules/uno/config.yml"
