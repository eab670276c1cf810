"""A hand in a terminal."""

from collections.abc import Sequence

from stakehall.holdem.view import HandView, Player
from stakehall.rules.sketch import sketch_seats


def sketch_hand(view: HandView, names: Sequence[str]) -> list[str]:
    """`names` has one for each seat of the table."""
    rabbit = f" (rabbit: {' '.join(view.rabbit)})" if view.rabbit else ""
    return [
        f"Hand {view.number}, blinds {view.blinds[0]}/{view.blinds[1]}, {view.street}",
        f"Board: {' '.join(view.board) or '-'}{rabbit}   Pot: {' + '.join(map(str, view.pots))}",
        *sketch_seats(
            [names[one.seat] for one in view.players], [_details(view, one) for one in view.players]
        ),
    ]


def _details(view: HandView, player: Player) -> str:
    winner = next((winner for winner in view.winners if winner.seat == player.seat), None)
    notes = [
        "button" if player.seat == view.positions.button else None,
        f"bet {player.bet}" if player.bet else None,
        {"all_in": "all-in", "folded": "folded"}.get(player.status),
        None if player.equity is None else f"{player.equity}%",
        f"wins {winner.amount}" if winner else None,
        winner.name if winner else player.name,
    ]
    cards = player.cards or (("--", "--") if player.status == "folded" else ("??", "??"))
    return f"{' '.join(cards)} {player.stack:>7}  {'; '.join(filter(None, notes))}"
