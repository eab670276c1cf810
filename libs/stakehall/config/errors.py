"""What is wrong with a file that a person wrote, said so that they can mend it."""

import difflib
from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Problem:
    source: str
    """A file's path, or the name of a variable or argument."""
    key: str
    cause: str

    def __str__(self) -> str:
        return ": ".join(part for part in (self.source, self.key, self.cause) if part)


class ConfigError(ValueError):
    """One or more problems, a line each."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


def suggestion(word: str, known: Iterable[str]) -> str:
    """The tail of a refusal: the nearest right spelling, or else a short list of them all."""
    choices = sorted(known)
    if nearest := difflib.get_close_matches(word[:100].lower(), choices, n=1):
        return f"; did you mean {nearest[0]}?"
    return f"; choose from {', '.join(choices)}" if 0 < len(choices) <= 30 else ""
