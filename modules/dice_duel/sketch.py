"""Dice Duel in a terminal."""

from collections.abc import Sequence

from stakehall.rules.sketch import sketch_seats

from .rules import View


def sketch(view: View, names: Sequence[str]) -> list[str]:
    sums = [f"{throw.dice[0]} + {throw.dice[1]} = {throw.total}" if throw else "" for throw in view.throws]
    details = [f"{wins} won  {sums[seat]}" for seat, wins in enumerate(view.wins)]
    return [f"round {view.round}", *sketch_seats(names, details)]
