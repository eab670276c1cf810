"""The poker bots. They know only what a player in their seat is shown."""

from stakehall.holdem.brain.decide import decide
from stakehall.holdem.brain.styles import Persona, persona_of

__all__ = ["Persona", "decide", "persona_of"]
