"""Paths as people type them."""

from pathlib import Path


def with_home(path: Path) -> Path:
    """Puts the home folder in place of a leading `~` or `~user`. Raises ValueError."""
    try:
        return path.expanduser()
    except RuntimeError:
        raise ValueError(
            f'"{path.parts[0]}" is not a home folder here; write a full path, or one like ~/hall'
        ) from None
