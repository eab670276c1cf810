"""The ledger's head, written so that an auditor can keep it and ask about it later."""

import re

from stakehall.config import ConfigError, Problem
from stakehall.messages.base import Head


def spell(head: Head) -> str | None:
    return f"{head.n}:{head.hash}" if head.n else None


def typed_hash(text: str) -> str:
    """Without the spaces, line end and byte-order mark that `$(cat FILE)` brings from a Windows file."""
    return re.sub("^[\ufeff\udcfe\udcff]+", "", text).strip().lower()


def parse(text: str) -> Head:
    """The batch's number may be left out, and is then 0."""
    if not (parts := re.fullmatch(r"(?:([0-9]{1,15}):)?([0-9a-f]{64})", typed_hash(text))):
        cause = "is not a checkpoint; give one that `stakehall audit` printed, like 42:9f86d0… in full"
        raise ConfigError(Problem("--checkpoint", "", cause))
    return Head(int(parts[1] or 0), parts[2])
