"""A module's config.yml: the four keys that open it, the game's rules, its look and its sounds."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, create_model, model_validator

from stakehall.config import Flag, Layer, Percent, Section, Whole, suggestion, validate
from stakehall.engine.events import Json
from stakehall.engine.rules import Rules

MAX_STAKE = 10**12

VOICES = (
    *("boom", "buzz", "card", "chime", "chips", "click", "dice", "drop"),
    *("flip", "lose", "pop", "splash", "tick", "whoosh", "win"),
)
"""The sounds that the page can synthesise."""


class Sound(Section):
    name: str
    volume: float
    pitch: float


def _number(text: str, name: str, least: float, most: float) -> float:
    if not re.fullmatch(r"\d{0,4}[.,]?\d{1,4}", text, re.ASCII):
        raise ValueError(f'the {name} "{text}" is not a number')
    number = float(text.replace(",", "."))
    if not least <= number <= most:
        raise ValueError(f"the {name} {text} is out of range; write {least:g} to {most:g}")
    return number


def _sound(value: object) -> Sound | None:
    if not value:
        return None
    name, *numbers = (part.strip() for part in str(value).lower().split("|"))
    if name not in VOICES:
        raise ValueError(f'"{name}" is not a sound{suggestion(name, VOICES)}')
    if len(numbers) > 2:
        raise ValueError("has too many parts; write NAME|volume|pitch")
    volume, pitch = (*numbers, "1", "1")[:2]
    return Sound(name=name, volume=_number(volume, "volume", 0, 1), pitch=_number(pitch, "pitch", 0.25, 4))


def _colour(value: object) -> str:
    if value is None:
        raise ValueError('is empty; a colour needs quotes, like "#1f6f4a", since # starts a comment')
    if not (digits := re.fullmatch(r"#?((?:[0-9a-f]{3}){1,2})", str(value).lower())):
        raise ValueError(f'"{value}" is not a colour; write one like "#1f6f4a"')
    return f"#{digits[1]}"


def _size(value: object) -> float:
    return _number(str(value or ""), "size", 0, 1000)


_SoundOrNone = Annotated[Sound | None, BeforeValidator(_sound)]
_Colour = Annotated[str, BeforeValidator(_colour)]
_Size = Annotated[float, BeforeValidator(_size)]
_Types = tuple[tuple[str, object], ...]


class Terms(Section):
    """The four keys that open every config.yml."""

    enabled: Flag
    min_stake: Annotated[Whole, Field(ge=0, le=MAX_STAKE)]
    max_stake: Annotated[Whole, Field(ge=0, le=MAX_STAKE)] | None
    fee_percent: Percent | None

    @model_validator(mode="before")
    @classmethod
    def _quoted_nothing_is_empty(cls, tree: Json) -> Json:
        return tree | {key: None for key in ("max_stake", "fee_percent") if tree.get(key) == ""}

    @model_validator(mode="after")
    def _stakes_in_order(self) -> Self:
        if self.max_stake and self.max_stake < self.min_stake:
            raise ValueError(f"max_stake: {self.max_stake} is below min_stake, {self.min_stake}")
        return self


@dataclass(frozen=True)
class ModuleConfig:
    terms: Terms
    rules: Rules
    look: Json
    sounds: Json

    @classmethod
    def read(cls, rules: type[Rules], layers: Sequence[Layer]) -> Self:
        """The first layer is the module's own file, which also settles the keys of `look` and `sounds`."""
        look = {
            key: _Colour if f"{value}"[:1] == "#" else _Size for key, value in _heading(layers[0], "look")
        }
        sounds = {key: _SoundOrNone for key, _ in _heading(layers[0], "sounds")}
        whole = validate(_config_model(rules, tuple(look.items()), tuple(sounds.items())), layers)
        drawn = whole.model_dump(include={"look", "sounds"})
        return cls(
            terms=Terms.model_construct(**{key: getattr(whole, key) for key in Terms.model_fields}),
            rules=rules.model_construct(**{key: getattr(whole, key) for key in rules.model_fields}),
            look=drawn["look"] or {},
            sounds=drawn["sounds"] or {},
        )

    def resolved(self) -> Json:
        """Every key, with times in milliseconds."""
        keys = self.terms.model_dump() | self.rules.model_dump(mode="json")
        return keys | {"look": self.look, "sounds": self.sounds}


def _heading(layer: Layer, name: str) -> list[tuple[str, object]]:
    keys = layer.tree.get(name)
    return list(keys.items()) if isinstance(keys, Mapping) else []


@cache
def _config_model(rules: Any, look: _Types, sounds: _Types) -> type[Terms]:
    """Making a model takes milliseconds, and every table with options needs one."""
    return create_model(
        "Config", __base__=(Terms, rules), look=_section("Look", look), sounds=_section("Sounds", sounds)
    )


def _section(name: str, types: _Types) -> tuple[Any, None]:
    fields: dict[str, Any] = {key: (kind, ...) for key, kind in types}
    return create_model(name, __base__=Section, **fields) | None, None
