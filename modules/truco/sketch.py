"""Truco in a terminal."""

from collections.abc import Sequence

from stakehall.rules.sketch import sketch_seats

from .view import View


def sketch(view: View, names: Sequence[str]) -> list[str]:
    plays = [play for trick in view.tricks for play in trick]
    details = [
        " ".join(
            [f"{view.scores[seat % 2]:>2} ", *(play.card for play in plays if play.seat == seat), *"#" * held]
        )
        for seat, held in enumerate(view.held)
    ]
    return [
        f"hand {view.number}, worth {view.worth}, playing to {view.target}; {names[view.mano]} is mano",
        *sketch_seats(names, details),
        *(f"{names[bet.caller]} calls {', '.join(bet.calls)}" for bet in view.bets),
        *([f"hand: {' '.join(view.hand)} (envido {view.envido})"] if view.hand else []),
    ]
