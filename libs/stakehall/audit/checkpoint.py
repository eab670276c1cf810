"""The ledger's head, written so that an auditor can keep it and ask about it later."""

import os
import re
from pathlib import Path

from stakehall.config import ConfigError, Problem
from stakehall.messages.base import Head
from stakehall.signing.checkpoints import read_checkpoint
from stakehall.signing.notes import BadNote, SignedNote
from stakehall.signing.saved import notes_in, saved_text


def spell(head: Head) -> str | None:
    return f"{head.n}:{head.hash}" if head.n else None


def typed_hash(text: str) -> str:
    """Without the spaces, line end and byte-order mark that `$(cat FILE)` brings from a Windows file."""
    return re.sub("^[\ufeff\udcfe\udcff]+", "", text).strip().lower()


def parse(text: str) -> Head | SignedNote:
    """A printed one, whose number may be left out and is then 0; a signed one; or a file of either."""
    cause = (
        "is not a checkpoint; give one that `stakehall audit` printed, like 42:9f86d0… in full, "
        "or the signed_checkpoint of GET /v1/hall, or a file that holds either"
    )
    try:
        if os.path.exists(text):  # noqa: PTH110 - Path.exists raises for a name that is too long
            text = saved_text(Path(text))
        if parts := re.fullmatch(r"(?:([0-9]{1,15}):)?([0-9a-f]{64})", typed_hash(text)):
            return Head(int(parts[1] or 0), parts[2])
        if len(notes := notes_in(text)) == 1:
            read_checkpoint(notes[0].text)
            return notes[0]
    except (BadNote, OSError) as error:
        cause = f"cannot be used: {error}"
    raise ConfigError(Problem("--checkpoint", "", cause))
