"""The quick-match tickets and their rules. Pure: what changes is noted, for the caller to store."""

from collections import Counter, OrderedDict, defaultdict
from collections.abc import Callable, Container, Iterable, Iterator
from itertools import islice

from stakehall.messages.names import is_bot_account
from stakehall.messages.records.lobby import Table
from stakehall.messages.records.tickets import Line, Ticket, Withdrawal
from stakehall.messages.refusals import Refusal, Unavailable
from stakehall.settings.model import QuickMatchSettings
from stakehall_matchmaking.pairing import parties

MAX_WAITING = 10_000
MAX_CHANGES = 200
"""Of each kind in one pass, which keeps a page well within what NATS takes."""
REMEMBERED_MS = 10 * 60_000
"""After its time is up, so that a player can still ask what became of a ticket."""
MOST_ENDED = 50_000
MOST_ENDED_OVER_DAYS = 10_000
"""A ticket for a game over days may end long before its time is up. Only the newest of those are kept."""

_REPEATS_WITHIN_MS = 60_000
_LIVE = ("waiting", "paired")


class Tickets:
    def __init__(self) -> None:
        self.live: dict[str, Ticket] = {}
        self._all: dict[str, Ticket] = {}
        self._ended: dict[bool, OrderedDict[str, Ticket]] = {False: OrderedDict(), True: OrderedDict()}
        """Oldest first, by whether they were for games over days."""
        self._by_player: dict[str, dict[str, Ticket]] = {}
        self._changed: dict[str, Ticket] = {}
        self._all_kept_until = 0

    def __iter__(self) -> Iterator[Ticket]:
        return iter(self._all.values())

    def __len__(self) -> int:
        return len(self._all)

    @property
    def changes(self) -> int:
        return len(self._changed)

    def of(self, player: str) -> list[Ticket]:
        """Those that are live."""
        return list(self._by_player.get(player, {}).values())

    def find(self, ticket_id: str, player: str) -> Ticket:
        ticket = self._all.get(ticket_id)
        if not ticket or ticket.player != player:
            raise Refusal("not_found", "you have no such ticket")
        return ticket

    def knows(self, ticket_id: str) -> bool:
        return ticket_id in self._all

    def paired(self) -> dict[str, list[Ticket]]:
        """By the table that each party is bound for."""
        by_table = defaultdict(list)
        for ticket in self.live.values():
            if ticket.table:
                by_table[ticket.table].append(ticket)
        return by_table

    def add(self, ticket: Ticket, most: int | None) -> Ticket:
        """A player has one ticket in a line at a time, and so never meets themselves.

        Asking again with another pledge, as from another device, gives the waiting ticket that pledge.
        """
        own = self.of(ticket.player)
        if earlier := self._all.get(ticket.id) or next((o for o in own if o.line == ticket.line), None):
            is_repledged = earlier.state == "waiting" and ticket.pledge not in (None, earlier.pledge)
            return self._change(earlier, pledge=ticket.pledge) if is_repledged else earlier
        if most is not None and len(own) >= most:
            wait_ms = max(1, min(each.expires_at for each in own) - ticket.queued_at)
            detail = f"you have {most} tickets waiting; cancel one first"
            raise Refusal("rate_limited", detail, retry_after_ms=wait_ms, cause="too_many_tickets", most=most)
        if len(self.live) >= MAX_WAITING:
            raise Unavailable("the queue is full; try again")
        return self._change(ticket)

    def cancel(self, ticket_id: str, player: str) -> Ticket:
        ticket = self.find(ticket_id, player)
        if ticket.state in ("paired", "matched"):
            raise Refusal("already_matched", "this ticket has found its match; resign that to leave")
        return self._change(ticket, state="cancelled") if ticket.state == "waiting" else ticket

    def withdraw(
        self,
        player: str,
        cause: Withdrawal,
        available: int | None = None,
        *,
        but_over_days: bool,
        queued_by: int | None = None,
    ) -> None:
        """Ends the player's waiting tickets. One whose stake is more than `available` ends `unfunded`."""
        for ticket in self.of(player):
            is_later = queued_by is not None and ticket.queued_at > queued_by
            if ticket.state == "waiting" and not (is_later or (but_over_days and ticket.is_over_days)):
                is_unfunded = available is not None and available < ticket.stake
                self._change(ticket, state="unfunded" if is_unfunded else "cancelled", cause=cause)

    def pair(self, ticket: Ticket, table: str) -> None:
        """Nobody is in two parties."""
        if all(each.state == "waiting" for each in self.of(ticket.player)):
            self._change(ticket, state="paired", table=table)

    def conclude(self, players: Iterable[str], table: Table) -> None:
        """Their table has started or closed. If another player is why it closed, they wait on."""
        for ticket in [each for player in players for each in self.of(player) if each.table == table.id]:
            if table.match:
                self._change(ticket, state="matched", match=table.match)
                if not ticket.is_over_days:
                    self.withdraw(ticket.player, "other_match", but_over_days=True)
            elif table.cause == "removed":
                self._change(ticket, state="cancelled", table=None)
            else:
                waits_on = table.cause == "expired" or ticket.player in table.players
                self._change(ticket, state="waiting" if waits_on else "unfunded", table=None)

    def pass_time(
        self,
        now: int,
        policy: QuickMatchSettings,
        new_table_id: Callable[[], str],
        held_back: Container[str] = (),
    ) -> None:
        """Expires tickets and pairs the rest, but for the ids `held_back`. Nobody is in two parties.

        Bot accounts are paired only with each other.
        """
        lines: dict[tuple[Line, bool], list[Ticket]] = defaultdict(list)
        overdue: list[Ticket] = []
        paired: set[str] = set()
        for ticket in self.live.values():
            if ticket.state == "paired":
                paired.add(ticket.player)
            elif ticket.expires_at <= now:
                overdue.append(ticket)
            elif ticket.id not in held_back:
                lines[ticket.line, is_bot_account(ticket.player)].append(ticket)
        for ticket in islice(overdue, MAX_CHANGES):
            self._change(ticket, state="expired")
        room = MAX_CHANGES
        # Lazy, so that each line leaves out those whom the lines before it have paired.
        free_lines = ([ticket for ticket in line if ticket.player not in paired] for line in lines.values())
        for party in (party for line in free_lines for party in parties(line, now, policy)):
            if (room := room - len(party)) < 0:
                break
            table = new_table_id()
            for ticket in party:
                self._change(ticket, state="paired", table=table)
                paired.add(ticket.player)
        self._forget(now - REMEMBERED_MS if now >= self._all_kept_until else 0)

    def keep_all_for_a_while(self, now: int) -> None:
        """After an outage or a step of the clock, a repeated call must still find its ticket."""
        self._all_kept_until = now + _REPEATS_WITHIN_MS

    def shift_times(self, ticket: Ticket, step_ms: int) -> None:
        """After a step of the wall clock, a ticket keeps the time that it had waited and had left."""
        self._change(ticket, queued_at=ticket.queued_at + step_ms, expires_at=ticket.expires_at + step_ms)

    def take_changes(self) -> tuple[Ticket, ...]:
        changed, self._changed = self._changed, {}
        return tuple(changed.values())

    def put(self, ticket: Ticket) -> None:
        """As it was stored."""
        self._all[ticket.id] = ticket
        for ended in self._ended.values():  # its id may be that of one which has been forgotten
            ended.pop(ticket.id, None)
        if ticket.state not in _LIVE:
            self._ended[ticket.is_over_days][ticket.id] = ticket
        own = self._by_player.setdefault(ticket.player, {})
        if ticket.state in _LIVE:
            self.live[ticket.id] = own[ticket.id] = ticket
        elif self.live.pop(ticket.id, None):
            del own[ticket.id]
        if not own:
            del self._by_player[ticket.player]

    def _change(self, ticket: Ticket, **fields: object) -> Ticket:
        ticket = self._changed[ticket.id] = ticket.model_copy(update=fields)
        self.put(ticket)
        return ticket

    def _forget(self, before: int) -> None:
        for is_over_days, ended in self._ended.items():
            most = MOST_ENDED_OVER_DAYS if is_over_days else MOST_ENDED
            while ended and (len(ended) > most or next(iter(ended.values())).expires_at < before):
                del self._all[ended.popitem(last=False)[0]]


def count_lines(tickets: Iterable[Ticket]) -> Counter[Line]:
    """How many people wait in each. Bot accounts are left out, since no person meets one."""
    return Counter(
        each.line for each in tickets if each.state == "waiting" and not is_bot_account(each.player)
    )
