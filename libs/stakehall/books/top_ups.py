"""When the house tops a player up."""

from stakehall.books.position import Holdings

TOP_UP_EVERY_MS = 86_400_000


def next_top_up(position: Holdings, player: str) -> int | None:
    """A day after their last; None if they have had none."""
    last = position.topped_up.get(player)
    return None if last is None else last + TOP_UP_EVERY_MS


def top_up_obstacle(position: Holdings, player: str, at: int) -> str | None:
    if player in position.closed:
        return "closed"
    if position.balances.get(player, 0) > 0 or position.held.get(player):
        return "not_broke"
    return "too_soon" if at < (next_top_up(position, player) or 0) else None
