"""From the bytes that an editor saved to text that YAML accepts. Every line keeps its number."""

import codecs
import re
import unicodedata

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_TAB_WIDTHS = (4, 2, 8)
_FENCE = re.compile(r"^```[\w ]*$", re.MULTILINE)
_INDENT = re.compile(r"^[ \t\u00a0]+", re.MULTILINE)
_TAB_INDENT = re.compile(r"^[ \u00a0]*\t[ \t\u00a0]*[^\s#]", re.MULTILINE)
_BLOCK_TEXT = r"^( *)\w[\w-]*:[ \t]+[|>][-+\d]*[ \t]*(?:#.*)?(?:\n(?:\1 .*| *)$)*"
_TIGHT_COLON = r"^( *[A-Za-z_][\w-]*)[ \u00a0]*:(?:[\t\u00a0]+|(?=[^\s/]))"
_KEY_OR_BLOCK_TEXT = re.compile(f"{_BLOCK_TEXT}|{_TIGHT_COLON}", re.MULTILINE)
# Signs of another code page: four accented letters in a row, or a byte that Windows-1252 leaves unused.
_OTHER_SCRIPT = re.compile(rb"[\x80-\xff]{4}|[\x81\x8d\x8f\x90\x9d]")


class UnknownEncoding(ValueError):
    def __init__(self, line: int | None = None) -> None:
        self.line = line


def decode(data: bytes) -> str:
    """UTF-8, UTF-16 or UTF-32, with or without a byte-order mark, or else Windows-1252."""
    encoding = next((encoding for mark, encoding in _MARKS if data.startswith(mark)), None)
    if not encoding and b"\0" in data[:64]:
        encoding = "utf-16-be" if data[0] == 0 else "utf-16-le"
    if not encoding:
        # Line by line, since a file that two editors have touched may hold two encodings.
        lines = data.removeprefix(codecs.BOM_UTF8).splitlines()
        return "\n".join(_decode_line(line, number) for number, line in enumerate(lines, 1))
    try:
        return data.decode(encoding).replace("\r\n", "\n").replace("\r", "\n")
    except UnicodeDecodeError:
        raise UnknownEncoding from None


def readings(text: str) -> list[str]:
    """The text with code fences, hard spaces and `key:value` mended: once for each width a tab may have."""
    text = _FENCE.sub("", unicodedata.normalize("NFC", text).replace("\ufeff", "").rstrip("\x1a"))
    return [_mend(text, width) for width in _TAB_WIDTHS[: None if first_tab(text) else 1]]


def first_tab(text: str) -> int | None:
    """The number of the first line that is indented with a tab."""
    found = _TAB_INDENT.search(text)
    return text.count("\n", 0, found.start()) + 1 if found else None


def _decode_line(line: bytes, number: int) -> str:
    try:
        return line.decode()
    except UnicodeDecodeError:
        if _OTHER_SCRIPT.search(re.split(rb"(?:^|\s)#", line)[0]):
            raise UnknownEncoding(number) from None
        return line.decode("cp1252", "replace")


def _mend(text: str, tab_width: int) -> str:
    text = _INDENT.sub(lambda indent: indent[0].replace("\u00a0", " ").expandtabs(tab_width), text)
    return _KEY_OR_BLOCK_TEXT.sub(lambda found: f"{found[2]}: " if found[2] else found[0], text)
