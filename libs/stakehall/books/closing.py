"""Closing the wallet of an account that is being erased."""

from stakehall.books.position import Declined, Holdings
from stakehall.messages.records.ledger import HOUSE, Posting


def closing_obstacle(position: Holdings, player: str) -> str | None:
    if player in position.closed:
        return "repeat"
    return "chips_held" if position.held.get(player) else None


def close_account(position: Holdings, player: str) -> list[Posting]:
    """Raises Declined."""
    if obstacle := closing_obstacle(position, player):
        raise Declined(obstacle)
    chips = position.balances.get(player, 0)
    return [(player, -chips), (HOUSE, chips)]
