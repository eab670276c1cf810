"""Where settings come from."""

import difflib
import os
from collections.abc import Iterator, Mapping
from pathlib import Path

from stakehall.config import ConfigError, Layer, Problem, Section, Tree, misnamed, read_tree, validate
from stakehall.config.paths import full_path, unquoted
from stakehall.settings.model import Settings

FILE_NAME = "stakehall.yml"
_PREFIX = "STAKEHALL_"


def load_settings(flags: Mapping[str, object], environ: Mapping[str, str] = os.environ) -> Settings:
    """`flags` are by setting, None where not given; the flag `config` names the file. Raises ConfigError."""
    path = settings_file(flags, environ)
    if strays := [] if path.exists() else misnamed(Path(FILE_NAME)) + misnamed(path):
        raise ConfigError(*strays)
    is_named = _named_path("config", flags, environ)
    file = Layer(str(path), read_tree(path) if is_named or path.exists() else {})
    given = [Layer(f"--{key}", {key: value}) for key, value in flags.items() if value is not None]
    return validate(
        Settings, [file, *_variables(environ), *(flag for flag in given if "config" not in flag.tree)]
    )


def settings_file(flags: Mapping[str, object], environ: Mapping[str, str] = os.environ) -> Path:
    """The one named, or else the working folder's if it has one, or else the data folder's."""
    if named := _named_path("config", flags, environ):
        return named
    if Path(FILE_NAME).exists():
        return Path(FILE_NAME).absolute()
    return (_named_path("data", flags, environ) or Settings().data_folder.absolute()) / FILE_NAME


def _named_path(key: str, flags: Mapping[str, object], environ: Mapping[str, str]) -> Path | None:
    """The flag's path, or else the variable's. Raises ConfigError."""
    if flags.get(key):
        return full_path(str(flags[key]), f"--{key}")
    variable = _PREFIX + key.upper()
    return full_path(named, variable) if (named := unquoted(environ.get(variable, ""))) else None


def _variables(environ: Mapping[str, str]) -> Iterator[Layer]:
    known = {_PREFIX + "_".join(path).upper(): path for path in _paths(Settings)}
    for name, text in sorted(environ.items()):
        if name in known and (value := unquoted(text)):
            tree: Tree = {known[name][-1]: value}
            for heading in reversed(known[name][:-1]):
                tree = {heading: tree}
            yield Layer(name, tree)
        elif name.startswith(_PREFIX) and name not in known:
            # Only a near miss is refused: orchestrators set variables of their own under this prefix.
            keys = [other.removeprefix(_PREFIX) for other in known]
            if near := difflib.get_close_matches(name.removeprefix(_PREFIX).upper(), keys, n=1, cutoff=0.85):
                raise ConfigError(Problem(name, "", f"is not a setting; did you mean {_PREFIX}{near[0]}?"))


def _paths(section: type[Section]) -> Iterator[tuple[str, ...]]:
    for key, field in section.model_fields.items():
        if isinstance(field.default, Section):
            yield from ((key, *path) for path in _paths(type(field.default)))
        else:
            yield (key,)
