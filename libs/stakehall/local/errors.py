"""The one error this package raises."""

from collections.abc import Iterator
from contextlib import contextmanager


class LocalError(Exception):
    """Something on this machine is in the way. The message is one line: the cause, then the remedy."""

    def __init__(self, message: str) -> None:
        # Paths and other programs' output may hold line breaks and terminal escapes.
        super().__init__("".join(char if char.isprintable() else " " for char in message))


@contextmanager
def explained(problem: str, remedy: str) -> Iterator[None]:
    """Turn a refusal by the operating system into a `LocalError`."""
    try:
        yield
    except OSError as error:
        raise LocalError(f"{problem} ({error.strerror or error}); {remedy}") from error
