"""Checking texts against English, and guides against the rules that they quote."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from stakehall.config import ConfigError, Problem, misnamed, suggestion
from stakehall.texts.library import BORROWS, FALLBACK, Library, condition_key, read_entries
from stakehall.texts.template import placeholders


@dataclass
class TextFindings:
    errors: list[Problem] = field(default_factory=list)
    missing: list[Problem] = field(default_factory=list)
    """The hall runs in spite of these: English, or the bare key, stands in."""


def check_texts(library: Library, games: Mapping[str, Collection[str]]) -> TextFindings:
    """`games` gives the rule keys of each game."""
    findings = TextFindings(errors=_misplaced(library.overlay) if library.overlay else [])
    for language in library.languages:
        for shared in library.paths(language, None):
            findings.errors += _unknown_games(shared.parent / "modules", games)
        for game in (None, *games):
            try:
                _check_file(library, language, game, games.get(game or "", ()), findings)
            except ConfigError as error:
                findings.errors += error.problems
        try:
            _check_page(library, language, findings)
        except ConfigError as error:
            findings.errors += error.problems
    findings.errors = list(dict.fromkeys(findings.errors))
    return findings


def check_game_texts(library: Library, language: str, game: str, rules: Collection[str]) -> TextFindings:
    """One game in one language. Raises ConfigError."""
    findings = TextFindings()
    _check_file(library, language, game, rules, findings)
    return findings


def _misplaced(root: Path) -> list[Problem]:
    cause = "would not be read here; texts go in LANGUAGE/ or LANGUAGE/modules/GAME/, under the lang folder"
    found = [path for depth in range(5) for path in sorted(root.glob("[!._]*/" * depth + "messages.yml"))]
    places = {path: path.parent.relative_to(root).parts for path in found}
    return [
        Problem(str(path), "", cause)
        for path, place in places.items()
        if len(place) != 1 and place[1:-1] != ("modules",)
    ]


def _unknown_games(folder: Path, games: Collection[str]) -> list[Problem]:
    unknown = [path for path in sorted(folder.glob("[!._]*/")) if path.name not in games]
    return [Problem(str(path), "", f"is no known game{suggestion(path.name, games)}") for path in unknown]


def _check_file(
    library: Library, language: str, game: str | None, rules: Collection[str], findings: TextFindings
) -> None:
    original = next((read_entries(path) for path in library.paths(FALLBACK, game) if path.exists()), {})
    # A game's file may also reword a shared text.
    borrowed = library.borrowed(FALLBACK, original.get(BORROWS))
    english = {**(library.own(FALLBACK, None) if game else {}), **borrowed, **original}
    place = str(library.place_for(language, game))
    present: set[str] = set()
    for path in library.paths(language, game):
        findings.errors += misnamed(path)
        for key, text in (read_entries(path) if path.exists() else {}).items():
            present.add(key)
            findings.errors += [
                Problem(str(path), key, cause) for cause in _faults(key, text, english, rules)
            ]
    if language == FALLBACK:
        if game and present and "name" not in present:
            findings.missing.append(Problem(place, "name", "is missing"))
    elif _stands_alone(library, language):
        absent = [key for key in original if key not in present and key != BORROWS]
        findings.missing += [Problem(place, key, "is missing; English stands in") for key in absent]


def _check_page(library: Library, language: str, findings: TextFindings) -> None:
    # The first file of a name is the original: an operator's may only reword it.
    originals = {path.name: path for path in reversed(library.page_paths(FALLBACK))}
    english = {name: read_entries(path) for name, path in sorted(originals.items())}
    present: set[tuple[str, str]] = set()
    for path in library.page_paths(language):
        if path.name not in english:
            cause = f"is no part of the page{suggestion(path.name, english)}"
            findings.errors.append(Problem(str(path), "", cause))
            continue
        for key, text in read_entries(path).items():
            present.add((path.name, key))
            causes = _faults(key, text, english[path.name], ())
            findings.errors += [Problem(str(path), key, cause) for cause in causes]
    if _stands_alone(library, language):
        folder = library.place_for(language, None).parent / "web"
        findings.missing += [
            Problem(str(folder / name), key, "is missing; English stands in")
            for name, entries in english.items()
            for key in entries
            if (name, key) not in present
        ]


def _stands_alone(library: Library, language: str) -> bool:
    """A region leans on its language, so it lacks nothing."""
    return language.partition("-")[0] not in set(library.languages) - {language}


def _faults(key: str, text: str, english: Mapping[str, str], rules: Collection[str]) -> Iterator[str]:
    in_guide = key.startswith(("guide.play.", "guide.win."))
    if key not in english and not in_guide:
        yield f"is not a known key{suggestion(key, english)}"
        return
    try:
        used = placeholders(text)
        allowed = set(rules) if in_guide else placeholders(english[key])
    except ValueError as error:
        yield str(error)
        return
    for name in sorted(used - allowed):
        yield f"{{{name}}} is not a placeholder here{suggestion(name, allowed)}"
    if not in_guide and text and not used - allowed:
        yield from (f"leaves out the placeholder {{{name}}}" for name in sorted(allowed - used))
    if in_guide and (rule := condition_key(key.rpartition(".")[2])) and rule not in rules:
        yield f"depends on {rule}, which is not a rule of this game{suggestion(rule, rules)}"
