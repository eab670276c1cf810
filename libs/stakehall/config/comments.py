"""What a yml file's comments say about each of its keys."""

from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path

import yaml

from stakehall.config.errors import ConfigError
from stakehall.config.files import read_text, read_tree


def read_comments(path: Path) -> dict[str, str]:
    """By dotted key: the comment beside it, or else those right above it, or else its heading's.

    They are only a help, so a file that is not plain YAML simply has none.
    """
    try:
        read_tree(path)  # which refuses a file that nests or expands past the limits
        text = read_text(path)
        root = yaml.compose(text, yaml.BaseLoader)
    except (ConfigError, yaml.YAMLError):
        return {}
    return dict(_comments(root, text.split("\n"), "", "")) if root else {}


def _comments(node: yaml.Node, lines: list[str], heading: str, inherited: str) -> Iterator[tuple[str, str]]:
    for name, value in node.value if isinstance(node, yaml.MappingNode) else ():
        end = (value if value.end_mark.line == name.end_mark.line else name).end_mark
        beside = lines[end.line][end.column :].partition("#")[2].strip()
        earlier = (line.strip() for line in reversed(lines[: name.start_mark.line]))
        above = [line[1:].removeprefix(" ") for line in takewhile(lambda line: line.startswith("#"), earlier)]
        comment = beside or "\n".join(reversed(above)) or inherited
        yield f"{heading}{name.value}", comment
        yield from _comments(value, lines, f"{heading}{name.value}.", comment)
