"""Who is paired with whom in a quick match. Pure."""

from collections.abc import Callable, Container, Iterable, Iterator, Sequence

from stakehall.messages.records.tickets import Ticket
from stakehall.settings.model import QuickMatchSettings
from stakehall_matchmaking.pace import Pace


def parties(tickets: Iterable[Ticket], now: int, policy: QuickMatchSettings) -> Iterator[list[Ticket]]:
    """Of one line's tickets. No party could be made of those left over.

    If any set of tickets fits, so does a run of neighbours by rating, and one pass finds every such run.
    """
    unpaired: list[Ticket] = []
    for ticket in sorted(tickets, key=lambda ticket: (ticket.rating, ticket.queued_at)):
        unpaired.append(ticket)
        party = unpaired[-ticket.seats :]
        if len(party) == ticket.seats and fits(party, now, policy):
            del unpaired[-ticket.seats :]
            yield party


def fits(party: Sequence[Ticket], now: int, policy: QuickMatchSettings) -> bool:
    """The longest wait sets how far apart the ratings may be."""
    waited_ms = max(0, now - min(ticket.queued_at for ticket in party))
    ratings = [ticket.rating for ticket in party]
    return max(ratings) - min(ratings) <= policy.rating_gap + policy.widening * waited_ms // 1000


def held_back(
    tickets: Iterable[Ticket], away: Container[str], starting: Container[str], pace: Callable[[Ticket], Pace]
) -> set[str]:
    """The ids of tickets that may not be paired now: the player has left, or is `starting` another match."""
    return {
        ticket.id
        for ticket in tickets
        if ticket.player in starting or (ticket.player in away and pace(ticket).needs_presence(ticket.stake))
    }
