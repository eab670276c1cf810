"""From the bytes that an editor saved to text that YAML accepts. Every line keeps its number."""

import re
import unicodedata
from contextlib import suppress

_SPELT_IN_ASCII = ("utf-7", "hz")
"""Encodings that no editor saves, and for which plain ASCII can be mistaken."""
_CONTROL = re.compile(rb"[\x00-\x08\x0b\x0c\x0e-\x1f]")
"""With one of these, bytes that pass for UTF-8 may be UTF-16, ISO 2022 or no text."""
_TAB_WIDTHS = (4, 2, 8)
_FENCE = re.compile(r"^```[\w ]*$", re.MULTILINE)
_INDENT = re.compile(r"^[ \t\u00a0]+", re.MULTILINE)
_TAB_INDENT = re.compile(r"^[ \u00a0]*\t[ \t\u00a0]*[^\s#]", re.MULTILINE)
_BLOCK_TEXT = r"^( *)\w[\w-]*:[ \t]+[|>][-+\d]*[ \t]*(?:#.*)?(?:\n(?:\1 .*| *)$)*"
_TIGHT_COLON = r"^( *[A-Za-z_][\w-]*)[ \u00a0]*:(?:[\t\u00a0]+|(?=[^\s/]))"
_KEY_OR_BLOCK_TEXT = re.compile(f"{_BLOCK_TEXT}|{_TIGHT_COLON}", re.MULTILINE)


def decode(data: bytes) -> str:
    """The text, from any encoding. Raises ValueError if the bytes are no text."""
    return re.sub(r"\r\n?", "\n", data.decode(_encoding_of(data)))


def _encoding_of(data: bytes) -> str:
    """chardet loads 30 MB of language models even for ASCII, so it is not asked about plain UTF-8."""
    with suppress(UnicodeError):
        if not _CONTROL.search(data):
            data.decode()
            return "utf-8-sig"
    import chardet

    encoding = chardet.detect(data, max_bytes=len(data) + 1, exclude_encodings=_SPELT_IN_ASCII)["encoding"]
    if not encoding:
        raise ValueError("not text")
    return encoding


def readings(text: str) -> list[str]:
    """The text with code fences, hard spaces and `key:value` mended: once for each width a tab may have."""
    text = _FENCE.sub("", unicodedata.normalize("NFC", text).replace("\ufeff", "").rstrip("\x1a"))
    return [_mend(text, width) for width in _TAB_WIDTHS[: None if first_tab(text) else 1]]


def first_tab(text: str) -> int | None:
    """The number of the first line that is indented with a tab."""
    found = _TAB_INDENT.search(text)
    return text.count("\n", 0, found.start()) + 1 if found else None


def _mend(text: str, tab_width: int) -> str:
    text = _INDENT.sub(lambda indent: indent[0].replace("\u00a0", " ").expandtabs(tab_width), text)
    return _KEY_OR_BLOCK_TEXT.sub(lambda found: f"{found[2]}: " if found[2] else found[0], text)
