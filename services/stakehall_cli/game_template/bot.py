"""Keeps a die that beats an average throw."""

from stakehall.engine import Sight

from .rules import View


def choose(sight: Sight) -> str:
    face = sight.view_as(View).faces[sight.seat]
    return "keep" if face and face >= 4 else "throw"
