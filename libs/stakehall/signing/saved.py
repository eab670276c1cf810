"""Finds the hall's notes in a file that a person has saved, or in text that they have pasted.

No line of the hall's is blank or padded, so each note can be put back as it was signed.
"""

import json
import re
from contextlib import suppress
from pathlib import Path

from stakehall.signing.notes import DASH, HALL_NAME_START, BadNote, SignedNote
from stakehall.signing.receipts import RECEIPT_HEADING

MAX_SAVED_BYTES = 16 * 2**20

_ORIGIN = re.compile(rf"{HALL_NAME_START}[0-9a-f]{{16}}")
_SIGNATURE = re.compile(rf"\S{{0,8}} ?({_ORIGIN.pattern}) ([A-Za-z0-9+/]{{91}}=)")
"""Whatever an old code page has made of the dash."""
_PADDING = " \t\x1a\xa0\ufeff\udcfe\udcff"


def saved_text(path: Path) -> str:
    """Raises OSError or BadNote."""
    with path.open("rb") as file:
        data = file.read(MAX_SAVED_BYTES + 1)
    if len(data) > MAX_SAVED_BYTES:
        raise BadNote(f"it is over {MAX_SAVED_BYTES // 2**20} MB")
    return data.decode(json.detect_encoding(data), "replace")


def notes_in(text: str) -> list[SignedNote]:
    """Lines between notes are passed over. Raises BadNote at a note that has lost its start or its end."""
    notes: list[SignedNote] = []
    lines: list[str] = []
    for number, padded in enumerate(_unwrapped(text).splitlines(), 1):
        line = padded.strip(_PADDING)
        is_start = line == RECEIPT_HEADING or bool(_ORIGIN.fullmatch(line))
        if signature := _SIGNATURE.fullmatch(line):
            if not lines:
                raise BadNote(
                    f"line {number} is a signature, but the start of its note is missing or changed"
                )
            notes.append(SignedNote.parse("\n".join([*lines, "", f"{DASH} {signature[1]} {signature[2]}\n"])))
            lines = []
        elif is_start and lines:
            raise BadNote(f"the note before line {number} has no signature, or one that was changed")
        elif line and (is_start or lines):
            lines.append(line)
    if lines:
        raise BadNote("its last note has no signature, or one that was changed")
    return notes


def _unwrapped(text: str) -> str:
    """The answer of `GET /v1/hall` may have been saved whole, or its note with the quotes on."""
    with suppress(ValueError, RecursionError):
        match json.loads(text):
            case {"signed_checkpoint": str(note)} | str(note):
                return note
    return text
