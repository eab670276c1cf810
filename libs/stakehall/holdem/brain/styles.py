"""The styles of play, and which bot has which."""

import hashlib
from dataclasses import dataclass


@dataclass(frozen=True)
class Style:
    """A range is a share of all starting hands, best first, before position widens or narrows it."""

    name: str
    percent_of_bots: int
    opens: float
    """Raises with this range when nobody has raised."""
    limps: float
    """Failing that, calls the big blind with this one."""
    reraises: float
    defends: float
    """Does not fold this range to one raise."""
    opening_blinds: float
    value_edge: float
    """How far from an even share towards certainty its equity must be for a bet."""
    caution: float
    """The equity that it wants beyond the pot odds."""
    bluffs: float
    pot_share: float
    """The size of its bets."""
    think_ms: int
    pushes_below: int = 10
    """With so few big blinds, it opens all-in."""


TAG = Style(
    "tag", 40, opens=0.24, limps=0, reraises=0.05, defends=0.16, opening_blinds=2.5,
    value_edge=0.28, caution=0.03, bluffs=0.12, pot_share=0.66, think_ms=1600,
)  # fmt: skip
ROCK = Style(
    "rock", 25, opens=0.18, limps=0, reraises=0.025, defends=0.11, opening_blinds=2,
    value_edge=0.45, caution=0.09, bluffs=0.03, pot_share=0.5, think_ms=2300,
)  # fmt: skip
LAG = Style(
    "lag", 25, opens=0.34, limps=0, reraises=0.1, defends=0.25, opening_blinds=3,
    value_edge=0.16, caution=0, bluffs=0.3, pot_share=0.8, think_ms=1000,
)  # fmt: skip
STATION = Style(
    "station", 10, opens=0.1, limps=0.45, reraises=0.02, defends=0.35, opening_blinds=2,
    value_edge=0.55, caution=-0.1, bluffs=0.02, pot_share=0.45, think_ms=2300,
)  # fmt: skip
STYLES = (TAG, ROCK, LAG, STATION)

TIMID = Style(
    "timid", 0, opens=0.02, limps=0.3, reraises=0.005, defends=0.05, opening_blinds=2,
    value_edge=0.9, caution=0.4, bluffs=0, pot_share=0.3, think_ms=1600,
)  # fmt: skip
"""The easy bot's: it limps, seldom bets, and gives up to any pressure."""
PRESSING = Style(
    "pressing", 0, opens=0.4, limps=0, reraises=0.12, defends=0.24, opening_blinds=3.2,
    value_edge=0.25, caution=0.15, bluffs=0.5, pot_share=0.7, think_ms=1300, pushes_below=14,
)  # fmt: skip
"""The hard bot's before the flop, against few rivals: it takes the blinds that nobody fights for."""

_BY_PERCENTILE = [style for style in STYLES for _ in range(style.percent_of_bots)]
_PERCENT_THOROUGH = 40


@dataclass(frozen=True)
class Persona:
    style: Style
    thorough: bool = False
    """Takes a larger sample when a call is close."""
    even_pace: bool = False
    """Waits about as long whatever the decision."""


def persona_of(bot: str, *, styles_enabled: bool = True) -> Persona:
    """The same for one id in every process."""
    if not styles_enabled:
        return Persona(TAG, even_pace=True)
    rest, percentile = divmod(int.from_bytes(hashlib.sha256(bot.encode()).digest()), 100)
    return Persona(_BY_PERCENTILE[percentile], thorough=rest % 100 < _PERCENT_THOROUGH)
