"""Printing, in such a way that nobody's text can steer the terminal."""

import re
import sys
from datetime import UTC, datetime

import orjson

_CONTROLS = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def inert(text: str) -> str:
    """Control characters spelt out, but for the line feed."""
    return _CONTROLS.sub(lambda control: control[0].encode("unicode_escape").decode(), text)


def say(text: str = "") -> None:
    """A letter that the terminal's encoding lacks is spelt out, as standard error does by itself."""
    encoding = sys.stdout.encoding
    print(inert(text).encode(encoding, "backslashreplace").decode(encoding), flush=True)


def complain(text: str) -> None:
    print(inert(text), file=sys.stderr, flush=True)


def say_json(report: object) -> None:
    """In UTF-8, whatever the locale."""
    sys.stdout.buffer.write(
        orjson.dumps(report, option=orjson.OPT_INDENT_2 | orjson.OPT_NON_STR_KEYS) + b"\n"
    )
    sys.stdout.flush()


def spell_time(at: int) -> str:
    return f"{datetime.fromtimestamp(at / 1000, UTC):%Y-%m-%d %H:%M:%SZ}"


def spell_count(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def spell_size(size: float) -> str:
    for unit in ("B", "kB", "MB", "GB"):
        if size < 1000:
            return f"{size:.0f} {unit}"
        size /= 1000
    return f"{size:.1f} TB"
