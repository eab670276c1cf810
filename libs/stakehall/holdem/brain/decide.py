"""A bot's move, and how long it seems to think."""

from collections.abc import Sequence
from random import Random

from stakehall.engine import Choice, Json
from stakehall.holdem.brain import postflop, preflop, reading
from stakehall.holdem.brain.spot import Plan, Spot
from stakehall.holdem.brain.styles import PRESSING, TAG, Persona
from stakehall.holdem.view import HandView

_EVEN_PACE_MS = (1500, 2800)
_FREE_CHECK_MS = (250, 500)
_CLOSE_CALL_MS = 1100


def decide(view: HandView, seat: int, persona: Persona, random: Random, turn_ms: int) -> Choice:
    """For the seat that is to act in its own `view`. It waits 4 s at most, and half its turn at most."""
    spot = Spot.of(view, seat)
    plan = postflop.plan(spot, persona, random) if view.board else preflop.plan(spot, persona.style)
    return Choice(plan.move, min(_wait_ms(plan, persona, random), turn_ms // 2))


def decide_well(view: HandView, seat: int, log: Sequence[Json], random: Random, turn_ms: int) -> Choice:
    """The hard bot's move. Its pace gives nothing away."""
    spot = Spot.of(view, seat)
    style = PRESSING if len(spot.rivals) <= 2 else TAG
    plan = reading.plan(spot, log, random) if view.board else preflop.plan(spot, style)
    return Choice(plan.move, min(random.randint(*_EVEN_PACE_MS), turn_ms // 2))


def _wait_ms(plan: Plan, persona: Persona, random: Random) -> int:
    if persona.even_pace:
        return random.randint(*_EVEN_PACE_MS)
    if plan.move == "check":
        return random.randint(*_FREE_CHECK_MS)
    return round(persona.style.think_ms * random.uniform(0.75, 1.25)) + _CLOSE_CALL_MS * plan.close
