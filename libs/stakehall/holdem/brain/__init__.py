"""The poker bots. They know only what a player in their seat is shown."""

from stakehall.holdem.brain.decide import decide
from stakehall.holdem.brain.styles import Persona, Style, persona_of

__all__ = ["Persona", "Style", "decide", "persona_of"]
