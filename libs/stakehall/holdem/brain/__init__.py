"""The poker bots. They know only what a player in their seat is shown."""

from stakehall.holdem.brain.decide import decide, decide_well
from stakehall.holdem.brain.styles import Persona, persona_of

__all__ = ["Persona", "decide", "decide_well", "persona_of"]
