"""YAML files, whatever editor saved them.

Every value is read as text and left to the key's own type. YAML's guesses (`no` is false, `010` is eight,
`1:30` is ninety) therefore never apply.
"""

import re
from copy import deepcopy
from functools import lru_cache
from pathlib import Path
from typing import Any

import yaml

from stakehall.config.errors import ConfigError, Problem
from stakehall.config.saved import decode, first_tab, readings

Tree = dict[str, Any]
"""Nested dicts and lists whose leaves are text, or None where the value was left empty."""

MAX_BYTES = 256 * 1024
MAX_DEPTH = 8
MAX_VALUES = 20_000
MAX_CHARACTERS = 2 * MAX_BYTES
"""Of all keys and values, counting each alias as what it stands for."""
MAX_KEY_LENGTH = 100

_EMPTY = {"", "~", "null", "Null", "NULL"}
_CURLY_QUOTED = re.compile("“([^“”]*)”|‘([^‘]*)’|„([^„“]*)“")
_TIGHT_COMMENT = re.compile(r"[ \t]+#[^\s#]")
_PARSER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_NOT_TEXT = "holds control characters, or is not text; save it as plain UTF-8 text"
_NEEDS_QUOTES = "a value that starts with a sign such as {, [, * or ! needs quotes around it"
_SLIPS = {
    r"---": "only one block of keys is read; remove this line",
    r"\s*[\w-]+\s*=": "write `key: value`, with a colon",
    r"""\s*[\w-]+: +["']""": "quotes must enclose the whole value; inside '...', write an apostrophe twice",
    r"\s*[\w-]+: +[-{\[*&!%@`|>?,]": _NEEDS_QUOTES,
    r"\s*[\w-]+: +[^#]*:(?:\s|$)": "a value that holds a colon needs quotes around it",
}
"""What a line that YAML rejects may look like, and how to mend it."""


def read_tree(path: Path, *, prose: bool = False) -> Tree:
    """The file's keys, in lower case with `_` between words, and their values.

    With `prose`, the values are sentences, and one that YAML would silently cut or drop is refused.
    """
    return deepcopy(_only_reading(str(path), read_text(path), prose))


def read_text(path: Path) -> str:
    source = str(path)
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise ConfigError(Problem(source, "", f"cannot be read: {error.strerror}")) from None
    if len(data) > MAX_BYTES:
        raise ConfigError(Problem(source, "", f"is larger than {MAX_BYTES // 1024} KB"))
    try:
        return decode(data)
    except ValueError:
        raise ConfigError(Problem(source, "", _NOT_TEXT)) from None


def misnamed(path: Path) -> list[Problem]:
    """Files that were surely meant to be this one, and would silently go unread."""
    pattern = re.compile(rf"{re.escape(path.stem)}\.ya?ml(\.txt)?", re.IGNORECASE)
    strays = [other for other in path.parent.glob("*") if pattern.fullmatch(other.name) and other != path]
    return [Problem(str(stray), "", f"would not be read; name it {path.name}") for stray in sorted(strays)]


@lru_cache(maxsize=256)  # a start asks for some files once for every game and language
def _only_reading(source: str, text: str, prose: bool) -> Tree:
    """Nothing says how wide the editor drew a tab, so every width that parses must give the same keys."""
    trees, errors = [], []
    for reading in readings(text):
        try:
            trees.append(_Reader(source, reading, prose).read())
        except ConfigError as error:
            errors.append(error)
    if not trees:
        raise errors[0]
    if any(tree != trees[0] for tree in trees):
        cause = "is indented with a tab among spaces, so its level is unclear; indent with spaces only"
        raise ConfigError(Problem(source, f"line {first_tab(text)}", cause))
    return trees[0]


class _Reader:
    def __init__(self, source: str, text: str, prose: bool) -> None:
        self._source = source
        self._text = text
        self._prose = prose
        self._values = 0
        self._characters = 0

    def read(self) -> Tree:
        try:
            self._check_events()
            root = yaml.compose(self._text, _PARSER)
        except yaml.MarkedYAMLError as error:
            raise self._explain(error) from None
        except yaml.YAMLError:
            raise self._refusal("", _NOT_TEXT) from None
        tree = None if root is None else self._convert(root, ())
        if tree is not None and not isinstance(tree, dict):
            raise self._refusal("", "must hold lines of the form `key: value`")
        return tree or {}

    def _check_events(self) -> None:
        """Composing recurses, so depth is refused before it starts. It would also drop a leading `!word`."""
        depth = 0
        for event in yaml.parse(self._text, _PARSER):
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            if depth > MAX_DEPTH:
                raise self._refusal("", f"is nested more than {MAX_DEPTH} deep")
            if getattr(event, "tag", None) and event.start_mark:
                raise self._refusal(f"line {event.start_mark.line + 1}", _NEEDS_QUOTES)

    def _explain(self, error: yaml.MarkedYAMLError) -> ConfigError:
        lines = self._text.split("\n")
        # An unclosed quote or bracket is noticed further on; the context then says where it began.
        began = error.context_mark if re.search("quoted|flow|simple key", error.context or "") else None
        mark = began or error.problem_mark
        number = min(mark.line if mark else 0, len(lines) - 1)
        slips = (advice for shape, advice in _SLIPS.items() if re.match(shape, lines[number]))
        advice = "write `key: value`, and indent the keys under one heading alike"
        return self._refusal(f"line {number + 1}", f"{error.problem}; {next(slips, advice)}")

    def _convert(self, node: yaml.Node, path: tuple[str, ...]) -> Any:
        self._values += 1
        if self._values > MAX_VALUES or len(path) > MAX_DEPTH:
            raise self._refusal("", f"expands to over {MAX_VALUES} values or {MAX_DEPTH} levels")
        if isinstance(node, yaml.MappingNode):
            return self._mapping(node, path)
        if isinstance(node, yaml.SequenceNode):
            return [self._convert(item, (*path, str(index))) for index, item in enumerate(node.value)]
        text = self._counted(node.value).strip()
        if getattr(node, "style", None):
            return text
        if self._prose and _TIGHT_COMMENT.match(self._text, node.end_mark.index):
            cause = "# would cut this text short; put quotes around the text, or a space after a comment's #"
            raise self._refusal(".".join(path), cause)
        if quoted := _CURLY_QUOTED.fullmatch(text):
            return quoted[0][1:-1].strip()
        return None if text in _EMPTY else text

    def _mapping(self, node: yaml.MappingNode, path: tuple[str, ...]) -> Tree:
        tree: Tree = {}
        lines: dict[str, int] = {}
        for name, value in node.value:
            line = name.start_mark.line + 1
            is_placeholder = self._prose and node.flow_style and not value.value
            if is_placeholder or not isinstance(name, yaml.ScalarNode):
                raise self._refusal(f"line {line}", _NEEDS_QUOTES)
            if len(self._counted(name.value)) > MAX_KEY_LENGTH:
                raise self._refusal(f"line {line}", f"has a key of over {MAX_KEY_LENGTH} characters")
            key = re.sub(r"[\s-]+", "_", name.value.replace("\u200b", "").strip().lower())
            if key in tree:
                cause = f"is set twice, on lines {lines[key]} and {line}; keep one"
                raise self._refusal(".".join((*path, key)), cause)
            tree[key], lines[key] = self._convert(value, (*path, key)), line
        return tree

    def _counted(self, text: str) -> str:
        self._characters += len(text)
        if self._characters > MAX_CHARACTERS:
            raise self._refusal("", f"expands to over {MAX_CHARACTERS:,} characters; use fewer aliases")
        return text

    def _refusal(self, key: str, cause: str) -> ConfigError:
        return ConfigError(Problem(self._source, key, cause))
