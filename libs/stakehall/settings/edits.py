"""The admin's edits, laid over the hall's settings or a game's config. They go through the files' checks."""

from collections.abc import Iterator, Mapping
from typing import Any, TypeVar

from stakehall.config import ConfigError, Layer, Problem, Section, Tree, validate
from stakehall.engine import Module
from stakehall.settings.model import Settings

S = TypeVar("S", bound=Section)

SOURCE = "admin"

_EDITABLE = (
    "max_outage",
    "visibility",
    "sign_up",
    "guest_lifetime",
    "starting_chips",
    "fee_percent",
    "house_stakes_bots",
    "bot_pace",
    "table_lifetime",
    "invitation_lifetime",
    "top_up",
    "quick_match",
    "chat_length",
    "banned_words",
    "push_services",
    "rate_limits",
    "limits",
)
"""Those that are read each time they are used. A heading stands for every key under it."""


def is_editable(key: str) -> bool:
    return key.partition(".")[0] in _EDITABLE


def edited_settings(settings: Settings, edits: Mapping[str, object]) -> Settings:
    """Raises ConfigError."""
    fixed = [key for key in edits if key.partition(".")[0] in Settings.model_fields and not is_editable(key)]
    if fixed:
        cause = "cannot change while the hall runs; set it in stakehall.yml and restart"
        raise ConfigError(*(Problem(SOURCE, key, cause) for key in fixed))
    layer = _layer(edits, Settings().model_dump())
    return _with_keys(settings, validate(Settings, [layer]), layer.tree)


def edited_module(module: Module, edits: Mapping[str, object]) -> Module:
    """Raises ConfigError."""
    return module.overlaid(_layer(edits, module.layers[0].tree))


def flattened(tree: Mapping[str, Any], heading: str = "") -> Iterator[tuple[str, Any]]:
    """Every value, by its key with a dot after each heading."""
    for key, value in tree.items():
        if isinstance(value, Mapping):
            yield from flattened(value, f"{heading}{key}.")
        else:
            yield f"{heading}{key}", value


def _layer(edits: Mapping[str, object], known: Mapping[str, Any]) -> Layer:
    keys = [*edits, *dict(flattened(known))]
    tree: Tree = {}
    for key, value in edits.items():
        if under := next((other for other in keys if other.startswith(f"{key}.")), None):
            raise ConfigError(Problem(SOURCE, key, f"is a heading; name a key under it, like {under}"))
        *headings, name = key.split(".")
        branch = tree
        for heading in headings:
            branch = branch.setdefault(heading, {})
        branch[name] = value
    return Layer(SOURCE, tree)


def _with_keys(section: S, source: S, keys: Mapping[str, Any]) -> S:
    """A copy of `section` that takes those keys from `source`."""
    update = {key: getattr(source, key) for key in keys}
    for key, value in update.items():
        if isinstance(value, Section):
            update[key] = _with_keys(getattr(section, key), value, keys[key])
    return section.model_copy(update=update)
