"""Who may set which blinds, when a raise lapses, and where the big blind falls for a player who dodges it."""

from stakehall.holdem import Lineup, Positions

from .state import Raise, State

STACK_IN_BIG_BLINDS = 5
"""A player who raises the big blind has at least this many of it."""
DODGERS_KEPT = 64


def most_big_blind(state: State, stack: int) -> int:
    """The highest that a player with this stack may set, whatever the room's own cap."""
    return max(state.blinds[1], stack // STACK_IN_BIG_BLINDS)


def least_buy_in(state: State) -> int:
    """One big blind. A raise by somebody who has left does not count, since it will lapse."""
    pending = state.pending_raise
    is_lapsing = pending and state.seat_of(pending.player) is None
    return (pending.before if pending and is_lapsing else state.blinds)[1]


def raise_after(state: State, player: str, stack: int, small: int, big: int) -> Raise | None:
    """The raise that is pending once a player has set these blinds."""
    pending = state.pending_raise
    before = pending.before if pending else state.blinds
    if (big, small) <= (before[1], before[0]):
        return None
    # Trimming another's raise to a level that they could not set themselves leaves it the other's.
    return pending if pending and not can_back(stack, big, before) else Raise(player, before)


def can_back(stack: int, big: int, before: tuple[int, int]) -> bool:
    """Whether a stack is enough for a raise of the big blind from `before`."""
    return big <= max(before[1], stack // STACK_IN_BIG_BLINDS)


def against_dodging(state: State, positions: Positions, seats: list[int], limit: int) -> Positions:
    """Moves the big blind to the person furthest behind with their blinds, once that is `limit` chips."""
    behind = {number: state.dodged.get(state.seats[number].player, 0) for number in seats}
    worst = max(seats, key=behind.__getitem__)
    if behind[worst] < limit or worst == positions.big:
        return positions
    place = seats.index(worst)
    return Positions(seats[place - 1 if len(seats) == 2 else place - 2], seats[place - 1], worst)


def count_dodged(state: State, lineup: Lineup) -> None:
    """Adds what each person's blind in this hand is below an even share, or takes off what it is above."""
    stacks, positions = dict(zip(lineup.seats, lineup.stacks, strict=True)), lineup.positions
    small, big = lineup.blinds
    posts = lineup.posts if len(stacks) > 2 else ()
    blinds = {positions.small: small, positions.big: big} | dict.fromkeys(posts, big)
    posted = {number: min(blinds.get(number, 0), stack) for number, stack in stacks.items()}
    for number, stack in stacks.items():
        if not (seat := state.seats[number]).is_bot:
            share = sum(min(chips, stack) for chips in posted.values()) // len(stacks)
            state.dodged[seat.player] = state.dodged.get(seat.player, 0) + share - posted[number]
    ranked = sorted(state.dodged.items(), key=lambda each: (-each[1], each[0]))
    state.dodged = {player: chips for player, chips in ranked[:DODGERS_KEPT] if chips > 0}
