"""Settings as an editor needs them: each key as it would be written in its file."""

import os
import re
from collections.abc import Mapping
from pathlib import Path

from pydantic import BaseModel, Field

from stakehall.bundle import bundled
from stakehall.config import merge, read_tree, spell_duration
from stakehall.config.comments import read_comments
from stakehall.engine import Module
from stakehall.messages.records.admin import Written
from stakehall.settings import FILE_NAME, Settings
from stakehall.settings.edits import SOURCE, flattened, is_editable

_A_TIME = re.compile(r"[\d.]+(ms|[smhd])")


class Key(BaseModel):
    key: str = Field(description="With a dot after each heading.")
    value: Written = Field(description="The one in force.")
    default: Written = Field(description="What it goes back to when reset.")
    source: str = Field(description="`admin`, `default`, or the variable or file that sets it.")
    comment: str


def hall_keys(settings: Settings, edits: Mapping[str, Written]) -> list[Key]:
    """Those that can change while the hall runs. `settings` are the ones that this process started with."""
    file = bundled("stakehall.yml")
    comments, examples = read_comments(file), dict(flattened(read_tree(file)))
    defaults = dict(flattened(Settings().model_dump()))
    keys = []
    for key, value in flattened(settings.model_dump()):
        if is_editable(key):
            variable = f"STAKEHALL_{key.replace('.', '_').upper()}"
            by_file = "default" if value == defaults.get(key) else FILE_NAME
            source = variable if os.environ.get(variable) else by_file
            is_time = isinstance(value, int) and _A_TIME.fullmatch(str(examples.get(key)))
            keys.append(_key(key, spell_duration(value) if is_time else value, source, comments, edits))
    return keys


def game_keys(module: Module, edits: Mapping[str, Written]) -> list[Key]:
    own, *overlays = module.layers
    comments = read_comments(Path(own.source))
    sources = {key: layer.source for layer in overlays for key, _ in flattened(layer.tree)}
    values = dict(flattened(merge(module.layers)))
    return [
        _key(key, values.get(key), sources.get(key, "default"), comments, edits)
        for key in {**values, **edits}
    ]


def written(value: object) -> Written:
    """As reading it from a yml file would give it."""
    if isinstance(value, list | tuple):
        return [str(written(item)) for item in value]
    if isinstance(value, bool):
        return str(value).lower()
    return None if value is None else str(value).strip() or None


def _key(
    key: str, default: object, source: str, comments: Mapping[str, str], edits: Mapping[str, Written]
) -> Key:
    return Key(
        key=key,
        value=edits.get(key, written(default)),
        default=written(default),
        source=SOURCE if key in edits else source,
        comment=comments.get(key, ""),
    )
