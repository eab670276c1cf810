"""The lot that decides a knockout pairing whose every match was drawn.

It follows from the last match's seed and moves. The hall fixed that seed before the players moved, and the
players moved without knowing it, so neither side alone can steer the lot.
"""

import hashlib
from collections.abc import Iterable, Sequence

from stakehall.engine.random import RandomStream
from stakehall.messages.records.commits import Commit, Moved, Opened


def lot_share(commits: Iterable[Commit]) -> str:
    """What a match gives to a lot. It leaves out times and hashes, which the hall could vary at the end."""
    lines = []
    for commit in commits:
        if isinstance(commit.input, Opened):
            lines.append(f"lot {commit.input.seed}\n")
        elif isinstance(commit.input, Moved):
            lines.append(f"{commit.input.move}\n")
    return hashlib.sha256("".join(lines).encode()).hexdigest()


def draw(share: str, level: Sequence[str]) -> str:
    """One of the level players, who are given in their order of seats in the last match."""
    return RandomStream(bytes.fromhex(share), "lot").choice(level)
