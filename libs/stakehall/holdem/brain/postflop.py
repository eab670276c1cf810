"""From the flop on: sampled equity against the pot odds."""

from random import Random

from stakehall.holdem.brain.spot import Plan, Spot
from stakehall.holdem.brain.styles import Persona
from stakehall.holdem.equity import share_against_random

_SAMPLES = 200
_THOROUGH_SAMPLES = 800
_CLOSE = 0.07
_HEADS_UP_BOLDNESS = 1.4


def plan(spot: Spot, persona: Persona, random: Random) -> Plan:
    style = persona.style
    boldness = _HEADS_UP_BOLDNESS if spot.heads_up else 1
    equity = _equity(spot, _SAMPLES, random)
    close = spot.offer.to_call > 0 and abs(equity - spot.pot_odds) < _CLOSE
    if close and persona.thorough:
        equity = _equity(spot, _THOROUGH_SAMPLES, random)

    even = 1 / (1 + len(spot.rivals))
    edge = (equity - even) / (1 - even)
    bets = len(spot.view.raisers)
    # A bluff must get past every rival, and seldom works against one who has bet.
    bluffs = random.random() < style.bluffs * boldness / len(spot.rivals) ** 2 * 0.15**bets
    if spot.offer.raises and (bluffs or edge > style.value_edge / boldness + 0.25 * min(bets, 1)):
        return Plan(spot.raise_to(spot.view.price + style.pot_share * (spot.pot + spot.offer.to_call)))
    # In proportion, so that not even the loosest style calls with no chance at all.
    needed = spot.pot_odds * (1 + 3 * style.caution)
    return Plan(spot.stay if equity >= needed else spot.give_up, close)


def _equity(spot: Spot, samples: int, random: Random) -> float:
    """Rivals who bet hold better than random cards: the more they bet, the more so."""
    share = share_against_random(spot.hole, spot.view.board, len(spot.rivals), samples, random)
    return float(share ** (1 + 2.5 * spot.pot_odds * len(spot.view.raisers)))
