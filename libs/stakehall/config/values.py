"""The types of config values. Each reads the ways in which a person might reasonably type it."""

import re
from decimal import Decimal
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, ValidationInfo

STORED = {"stored": True}
"""Validation context for values that were resolved earlier: times are then whole milliseconds."""

MAX_DURATION_MS = 30 * 86_400_000
MAX_VALUE_LENGTH = 100
MAX_ITEMS = 2000

_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
"""ASCII as a Chinese or Japanese keyboard types it."""
_SEPARATORS = str.maketrans(dict.fromkeys(",;，；、", " "))

_UNIT_MS = {
    spelling: unit_ms
    for spellings, unit_ms in (
        ("ms msec millisecond milliseconds", 1),
        ("s sec secs second seconds seg segundo segundos", 1000),
        ("m min mins minute minutes minuto minutos", 60_000),
        ("h hr hrs hour hours hora horas", 3_600_000),
        ("d day days dia dias día días", 86_400_000),
    )
    for spelling in spellings.split()
}
_DECIMAL = r"(?:\d{1,12}(?:[.,]\d{1,6})?|\.\d{1,6})"
_TIME_PART = re.compile(rf"({_DECIMAL})\s*([a-zí]+)\s*", re.ASCII)
_FLAGS = dict.fromkeys(["true", "yes", "y", "on", "1"], True) | dict.fromkeys(
    ["false", "no", "n", "off", "0"], False
)


class Section(BaseModel):
    """A frozen group of keys that refuses any other."""

    model_config = ConfigDict(extra="forbid", frozen=True)


def _text(value: object, wanted: str) -> str:
    if value is None or value == "":
        raise ValueError(f"is empty; write {wanted}")
    if isinstance(value, dict | list | tuple):
        raise ValueError(f"takes one value; write {wanted}")
    text = " ".join(str(value).translate(_FULL_WIDTH).lower().split())
    if len(text) > MAX_VALUE_LENGTH:
        raise ValueError(f"is longer than {MAX_VALUE_LENGTH} characters; write {wanted}")
    return text


def _decimal(text: str) -> Decimal:
    if re.fullmatch(r"[1-9]\d{0,2},\d{3}", text):
        either = f"{text.replace(',', '')} or {text.replace(',', '.')}"
        raise ValueError(f'"{text}" is ambiguous; write {either}')
    return Decimal(text.replace(",", "."))


def _whole(value: object) -> int:
    text = _text(value, "a whole number")
    if re.fullmatch(r"[1-9]\d{0,2}(?:([,_ '])\d{3})(?:\1\d{3}){0,3}", text, re.ASCII):
        return int(re.sub(r"\D", "", text))
    if plain := re.fullmatch(r"([+-]?\d{1,15})(?:\.00?)?", text, re.ASCII):
        return int(plain[1])
    raise ValueError(f'"{text}" is not a whole number; write digits only, like 1000')


def _flag(value: object) -> bool:
    text = _text(value, "true or false")
    if text not in _FLAGS:
        raise ValueError(f'"{text}" is neither true nor false; write one of those, or yes, no, on or off')
    return _FLAGS[text]


def _percent(value: object) -> int | float:
    text = _text(value, "a percentage like 5 or 2.5").removesuffix("%").strip()
    if not re.fullmatch(r"\d{1,3}([.,]\d{1,2})?", text, re.ASCII) or (number := _decimal(text)) > 100:
        raise ValueError(f'"{text}" is not a percentage from 0 to 100 with at most two decimals')
    return int(number) if number % 1 == 0 else float(number)


def _duration(value: object, info: ValidationInfo) -> int:
    return value if info.context == STORED and type(value) is int else read_duration(value)


def read_duration(value: object, least_ms: int = 1, most_ms: int = MAX_DURATION_MS) -> int:
    """A time with a unit, in milliseconds. Raises ValueError."""
    text = _text(value, "a time like 20s or 1500ms")
    if re.fullmatch(_DECIMAL, text, re.ASCII):
        raise ValueError(f'"{text}" has no unit; write {text}s or {text}ms')
    parts = _TIME_PART.findall(text)
    if _TIME_PART.sub("", text) or any(unit not in _UNIT_MS for _, unit in parts):
        raise ValueError(f'"{text}" is not a time; write one like 1500ms, 20s, 1.5s, 2m or 1h')
    total_ms = sum(_decimal(number) * _UNIT_MS[unit] for number, unit in parts)
    if total_ms % 1 or not least_ms <= total_ms <= most_ms:
        span = f"from {spell_duration(least_ms)} to {spell_duration(most_ms)}"
        raise ValueError(f'"{text}" is out of range; write whole milliseconds, {span}')
    return int(total_ms)


def read_age(value: object) -> int:
    """Like `read_duration`, from nothing to a hundred years."""
    return read_duration(value, 0, 36_500 * 86_400_000)


def _age(value: object, info: ValidationInfo) -> int:
    return value if info.context == STORED and type(value) is int else read_age(value)


def _seconds(value: object, info: ValidationInfo) -> int:
    bare = info.context != STORED and re.fullmatch(_DECIMAL, str(value).strip(), re.ASCII)
    return _duration(f"{value}s" if bare else value, info)


def _word(value: object) -> str:
    return _text(value, "a word")


def _items(value: object) -> object:
    if value is None:
        return ()
    if isinstance(value, str):
        items = () if value.lower() == "none" else value.translate(_SEPARATORS).split()
        if len(items) > MAX_ITEMS:
            raise ValueError(f"has too many entries; the most is {MAX_ITEMS}")
        return items
    return value


Whole = Annotated[int, BeforeValidator(_whole)]
Flag = Annotated[bool, BeforeValidator(_flag)]
Percent = Annotated[int | float, BeforeValidator(_percent)]
Word = Annotated[str, BeforeValidator(_word)]
"""Text whose letter case does not matter."""
Duration = Annotated[int, BeforeValidator(_duration)]
"""Milliseconds, above zero, written with a unit."""
Age = Annotated[int, BeforeValidator(_age)]
Seconds = Annotated[int, BeforeValidator(_seconds)]
"""A Duration for which a bare number means seconds."""

listed: Any = BeforeValidator(_items)
"""Lets `Annotated[tuple[T, ...], listed]` also be written `a, b`, or left empty."""


def one_of(*words: str) -> AfterValidator:
    """Limits a Word: `Annotated[Word, one_of("red", "blue")]`."""

    def check(word: str) -> str:
        if word not in words:
            raise ValueError(f'"{word}" is not known; choose from {", ".join(words)}')
        return word

    return AfterValidator(check)


def spell_duration(time_ms: int) -> str:
    """The shortest way to write a time in a config file."""
    for unit, unit_ms in (("d", 86_400_000), ("h", 3_600_000), ("m", 60_000), ("s", 1000)):
        if time_ms and time_ms % unit_ms == 0:
            return f"{time_ms // unit_ms}{unit}"
    return f"{time_ms}ms"
