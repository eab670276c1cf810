"""The cash room in a terminal."""

from collections.abc import Sequence

from stakehall.holdem import sketch_hand

from .view import View


def sketch(view: View, names: Sequence[str | None]) -> list[str]:
    """Seats change hands, so the names are taken from the view."""
    if not view.is_open:
        return ["The room is closed."]
    idle = [
        f"Seat {number}: {seat.player}, {seat.stack}, {seat.status}"
        for number, seat in enumerate(view.seats)
        if seat and seat.player != view.dealt[number]
    ]
    if not view.hand:
        return [f"Waiting for players, blinds {view.blinds[0]}/{view.blinds[1]}", *idle]
    return sketch_hand(view.hand, [name or "" for name in view.dealt]) + idle
