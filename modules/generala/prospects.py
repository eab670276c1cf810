"""The points that best play still adds to each scorecard.

All 3,072 take seconds to work out, so they are kept in prospects.json. `write()` makes that file again.
"""

import json
from functools import cache
from pathlib import Path

from .odds import Card, worth_of_a_turn
from .scoring import ROWS

_FILE = Path(__file__).with_name("prospects.json")
_WITH_GENERALA = 1 << len(ROWS)


def prospect(card: Card) -> float:
    return _table()[_place(card)]


def work_out(card: Card, table: list[float]) -> float:
    """From the prospects of the cards with one more row filled."""
    if len(card) == len(ROWS):
        return 0
    return round(worth_of_a_turn(card, lambda row, points: points + table[_place({**card, row: points})]), 2)


def write() -> None:
    table = [0.0] * 2 * _WITH_GENERALA
    for place in reversed(range(len(table))):
        card = {row: int(place >= _WITH_GENERALA) for bit, row in enumerate(ROWS) if place >> bit & 1}
        if _place(card) == place:
            table[place] = work_out(card, table)
    _FILE.write_text(json.dumps(table, separators=(",", ":")) + "\n")


def _place(card: Card) -> int:
    return sum(1 << ROWS.index(row) for row in card) + _WITH_GENERALA * bool(card.get("generala"))


@cache
def _table() -> list[float]:
    return list(json.loads(_FILE.read_text()))
