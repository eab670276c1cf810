"""Paths as people type them, in a flag, a file or an environment variable."""

from pathlib import Path

from stakehall.config.errors import ConfigError, Problem


def unquoted(variable: str) -> str:
    """An env file may leave its quotes on."""
    text = variable.strip()
    return text[1:-1] if len(text) > 1 and text[0] == text[-1] and text[0] in "\"'" else text


def with_home(path: Path) -> Path:
    """Puts the home folder in place of a leading `~` or `~user`. Raises ValueError."""
    try:
        return path.expanduser()
    except RuntimeError:
        raise ValueError(
            f'"{path.parts[0]}" is not a home folder here; write a full path, or one like ~/hall'
        ) from None


def full_path(text: str, source: str) -> Path:
    """`source` is the flag or variable that gave it. Raises ConfigError."""
    try:
        return with_home(Path(text)).absolute()
    except ValueError as error:
        raise ConfigError(Problem(source, "", str(error))) from None
