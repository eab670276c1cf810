"""YAML files, whatever editor saved them.

Every value is read as text and left to the key's own type. YAML's guesses (`no` is false, `010` is eight,
`1:30` is ninety) therefore never apply.
"""

import codecs
import re
from pathlib import Path
from typing import Any

import yaml

from stakehall.config.errors import ConfigError, Problem

Tree = dict[str, Any]
"""Nested dicts and lists whose leaves are text, or None where the value was left empty."""

MAX_BYTES = 256 * 1024
MAX_DEPTH = 8
MAX_VALUES = 20_000

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_EMPTY = {"", "~", "null", "Null", "NULL"}
_QUOTE_PAIRS = {"“”", "‘’", "„“"}
_INDENT = re.compile(r"^[ \t\u00a0]+", re.MULTILINE)
_TIGHT_COLON = re.compile(r"^( *[A-Za-z_][\w-]*) *:(?:[\t\u00a0]+|(?=[^\s/]))", re.MULTILINE)
_PARSER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


def read_tree(path: Path) -> Tree:
    """The file's keys, in lower case with `_` between words, and their values."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise ConfigError(Problem(str(path), "", f"cannot be read: {error.strerror}")) from None
    if len(data) > MAX_BYTES:
        raise ConfigError(Problem(str(path), "", f"is larger than {MAX_BYTES // 1024} KB"))
    return _Reader(str(path)).read(data)


def misnamed(path: Path) -> list[Problem]:
    """Files that were surely meant to be this one, and would silently go unread."""
    pattern = re.compile(rf"{re.escape(path.stem)}\.ya?ml(\.txt)?", re.IGNORECASE)
    strays = [other for other in path.parent.glob("*") if pattern.fullmatch(other.name) and other != path]
    return [Problem(str(stray), "", f"would not be read; name it {path.name}") for stray in sorted(strays)]


def _decode(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding)
    if b"\0" in data[:64]:
        return data.decode("utf-16-be" if data[0] == 0 else "utf-16-le")
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data.decode("cp1252")


def _tidy(text: str) -> str:
    """Mends what looks right in an editor but is not YAML: tabs, hard spaces, `key:value`."""
    text = text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")
    text = _INDENT.sub(lambda indent: indent[0].replace("\u00a0", " ").expandtabs(4), text)
    return _TIGHT_COLON.sub(r"\1: ", text)


class _Reader:
    def __init__(self, source: str) -> None:
        self._source = source
        self._values = 0

    def read(self, data: bytes) -> Tree:
        try:
            text = _tidy(_decode(data))
            self._check_nesting(text)
            root = yaml.compose(text, _PARSER)
        except UnicodeDecodeError:
            raise self._refusal("", "is not text in a known encoding; save it as UTF-8") from None
        except yaml.MarkedYAMLError as error:
            mark = error.problem_mark
            raise self._refusal(f"line {mark.line + 1}" if mark else "", f"{error.problem}") from None
        except yaml.YAMLError:
            raise self._refusal("", "holds control characters; save it as plain UTF-8 text") from None
        tree = None if root is None else self._convert(root, ())
        if tree is not None and not isinstance(tree, dict):
            raise self._refusal("", "must hold lines of the form `key: value`")
        return tree or {}

    def _check_nesting(self, text: str) -> None:
        """Composing recurses, so depth is refused before it starts."""
        depth = 0
        for event in yaml.parse(text, _PARSER):
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            if depth > MAX_DEPTH:
                raise self._refusal("", f"is nested more than {MAX_DEPTH} deep")

    def _convert(self, node: yaml.Node, path: tuple[str, ...]) -> Any:
        self._values += 1
        if self._values > MAX_VALUES or len(path) > MAX_DEPTH:
            raise self._refusal("", f"expands to over {MAX_VALUES} values or {MAX_DEPTH} levels")
        if isinstance(node, yaml.MappingNode):
            return self._mapping(node, path)
        if isinstance(node, yaml.SequenceNode):
            return [self._convert(item, (*path, str(index))) for index, item in enumerate(node.value)]
        text = str(node.value).strip()
        if getattr(node, "style", None):
            return text
        if len(text) > 1 and text[0] + text[-1] in _QUOTE_PAIRS:
            return text[1:-1].strip()
        return None if text in _EMPTY else text

    def _mapping(self, node: yaml.MappingNode, path: tuple[str, ...]) -> Tree:
        tree: Tree = {}
        lines: dict[str, int] = {}
        for name, value in node.value:
            line = name.start_mark.line + 1
            if not isinstance(name, yaml.ScalarNode):
                raise self._refusal(f"line {line}", "a text that starts with { or [ needs quotes around it")
            key = re.sub(r"[\s-]+", "_", name.value.strip().lower())
            if key in tree:
                cause = f"is set twice, on lines {lines[key]} and {line}; keep one"
                raise self._refusal(".".join((*path, key)), cause)
            tree[key], lines[key] = self._convert(value, (*path, key)), line
        return tree

    def _refusal(self, key: str, cause: str) -> ConfigError:
        return ConfigError(Problem(self._source, key, cause))
