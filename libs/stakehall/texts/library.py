"""The `lang` folders: shared texts and each game's, with English wherever a translation is missing."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from stakehall.bundle import bundled
from stakehall.config import ConfigError, Problem, Tree, read_tree
from stakehall.texts.template import fill

FALLBACK = "en"
BORROWS = "borrows"
"""The key by which a game's English file names a game whose log lines, words and labels it shares."""
_CONDITION = re.compile(r"(if|unless)_([a-z0-9_]+?)(?:_has_([a-z0-9_]+))?")


@dataclass(frozen=True)
class Guide:
    """Paragraphs, parted by blank lines."""

    play: str
    win: str


@dataclass(frozen=True)
class Texts:
    """One language's texts by dotted key: a game's own, over the shared ones."""

    entries: Mapping[str, str]

    def say(
        self, key: str, values: Mapping[str, object] | None = None, players: Sequence[str | None] = ()
    ) -> str:
        return fill(self.entries.get(key, key), values or {}, players, self.word)

    def word(self, word: str) -> str:
        return self.entries.get(f"words.{word.lower().replace(' ', '_')}", word)

    def log_line(self, event: Mapping[str, object], players: Sequence[str | None]) -> str:
        """The event in words; empty for one that the game log leaves out."""
        key = f"log.{event['type']}"
        return self.say(key, event, players) if key in self.entries else ""

    def guide(self, rules: Mapping[str, object], clock: str | None = None) -> Guide:
        """The paragraphs that apply under these rules, with their values filled in.

        `clock` takes the place of the paragraph about a turn's time, at a table that has its own.
        """
        instead = {"guide.play.clock": clock}

        def part(prefix: str) -> str:
            keys = [key for key in self.entries if key.startswith(prefix)]
            said = [
                instead.get(key) or self.say(key, rules)
                for key in keys
                if _applies(key.removeprefix(prefix), rules)
            ]
            return "\n\n".join(filter(None, said))

        return Guide(part("guide.play."), part("guide.win."))


def condition_key(paragraph: str) -> str | None:
    """The rule that a paragraph named `if_RULE`, `unless_RULE` or `if_RULE_has_ITEM` depends on."""
    condition = _CONDITION.fullmatch(paragraph)
    return condition[2] if condition else None


def _applies(paragraph: str, rules: Mapping[str, object]) -> bool:
    if not (condition := _CONDITION.fullmatch(paragraph)):
        return True
    sense, key, item = condition.groups()
    value = rules.get(key)
    holds = item in (value if isinstance(value, list | tuple) else [value]) if item else bool(value)
    return holds == (sense == "if")


class Library:
    """The bundled texts, under those in a game's own folder, under an operator's, key by key."""

    def __init__(self, overlay: Path | None = None, modules: Path | None = None) -> None:
        if overlay and not overlay.is_dir():
            raise ConfigError(Problem(str(overlay), "", "is not a folder of languages"))
        self.overlay = overlay
        self._folders: dict[str, list[Path]] = {}
        for root in filter(None, (bundled("lang"), overlay)):
            for folder in sorted(root.iterdir()):
                if folder.is_dir() and folder.name[0] not in "._":
                    self._folders.setdefault(_tag(folder.name), []).append(folder)
        self._games = (
            {folder.name.lower(): folder for folder in sorted(modules.glob("*/"))} if modules else {}
        )
        self._texts: dict[tuple[str, str | None], Texts] = {}
        self._pages: dict[str, dict[str, str]] = {}

    @property
    def languages(self) -> list[str]:
        return sorted(self._folders)

    def nearest(self, language: str) -> str:
        """`es-AR` is answered in `es` unless it has its own folder, and an unknown language in English."""
        tag = _tag(language)
        return next((known for known in (tag, tag.partition("-")[0]) if known in self._folders), FALLBACK)

    def texts(self, language: str, game: str | None = None) -> Texts:
        language = self.nearest(language)
        if (language, game) not in self._texts:
            shared = {**self.texts(language).entries, **_stand_ins(game)} if game else {}
            self._texts[language, game] = Texts({**shared, **self.own(language, game)})
        return self._texts[language, game]

    def own(self, language: str, game: str | None) -> dict[str, str]:
        """A game's texts without the shared ones, or the shared ones for no game."""
        entries = self._written(language, game)
        return self.borrowed(language, entries.pop(BORROWS, None)) | entries

    def borrowed(self, language: str, lender: str | None) -> dict[str, str]:
        """The log lines, words and labels that a game takes from another."""
        entries = self._written(language, lender) if lender else {}
        return {key: text for key, text in entries.items() if key.startswith(("log.", "words.", "ui."))}

    def _written(self, language: str, game: str | None) -> dict[str, str]:
        entries: dict[str, str] = {}
        for source in _sources(language):
            for path in self.paths(source, game):
                entries |= read_entries(path) if path.exists() else {}
        return entries

    def page(self, language: str) -> Mapping[str, str]:
        """The web page's texts. Each key starts with the name of its file."""
        language = self.nearest(language)
        if language not in self._pages:
            self._pages[language] = {
                f"{path.stem}.{key}": text
                for source in _sources(language)
                for path in self.page_paths(source)
                for key, text in read_entries(path).items()
            }
        return self._pages[language]

    def page_paths(self, language: str) -> list[Path]:
        """Every file in the language's `web` folders, the bundled ones first."""
        folders = self._folders.get(language, [])
        return [path for folder in folders for path in sorted(folder.glob("web/[!._]*.yml"))]

    def paths(self, language: str, game: str | None) -> list[Path]:
        """Where these texts may be, the bundled file first."""
        paths = [_messages_in(folder, game) for folder in self._folders.get(language, [])]
        if own := self._in_games_folder(language, game):
            is_bundled = bundled("lang") in paths[0].parents if paths else False
            paths.insert(is_bundled, own)
        return paths

    def _in_games_folder(self, language: str, game: str | None) -> Path | None:
        folder = self._games.get(game) if game else None
        return folder / "lang" / f"{language}.yml" if folder else None

    def place_for(self, language: str, game: str | None) -> Path:
        """The file to add a text to: the operator's if they have a folder, though it may not exist yet."""
        if (own := self._in_games_folder(language, game)) and (own.parent.is_dir() or not self.overlay):
            return own
        folder = self._folders[language][-1]
        return _messages_in(self.overlay / folder.name if self.overlay else folder, game)


def _messages_in(folder: Path, game: str | None) -> Path:
    return (folder / "modules" / game if game else folder) / "messages.yml"


def read_entries(path: Path) -> dict[str, str]:
    def flatten(tree: Tree, prefix: str) -> Iterator[tuple[str, str]]:
        for key, value in tree.items():
            if isinstance(value, dict):
                yield from flatten(value, f"{prefix}{key}.")
            elif isinstance(value, list):
                raise ConfigError(Problem(str(path), prefix + key, "a text that starts with [ needs quotes"))
            elif value is not None:
                yield prefix + key, value

    entries: dict[str, str] = {}
    for key, text in flatten(read_tree(path, prose=True), ""):
        if key in entries:
            raise ConfigError(Problem(str(path), key, "is set twice, once with dots in its name; keep one"))
        entries[key] = text
    return entries


def _sources(language: str) -> list[str]:
    """Each is laid over those before it."""
    return list(dict.fromkeys((FALLBACK, language.partition("-")[0], language)))


def _stand_ins(game: str) -> dict[str, str]:
    """Enough to list a game that has no texts at all."""
    return {"name": game.replace("_", " ").title(), "tagline": ""}


def _tag(language: str) -> str:
    return language.strip().lower().replace("_", "-")
