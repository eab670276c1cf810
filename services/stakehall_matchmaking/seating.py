"""The rules of a lobby table. Pure: each takes the table and gives its next state, or None for no change."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from stakehall.engine import Rules
from stakehall.engine.bot import Level
from stakehall.messages.names import bot_id, is_bot, level_of
from stakehall.messages.records.lobby import Change, Closure, Table
from stakehall.messages.records.notes import Receipt
from stakehall.messages.records.privacy import ADMIN
from stakehall.messages.records.tickets import Ticket
from stakehall.messages.refusals import Refusal
from stakehall_matchmaking.pace import Pace

BOT_NAMES = (
    *("Abacus", "Bobbin", "Cog", "Dynamo", "Ember", "Fuse", "Gizmo", "Hinge"),
    *("Ingot", "Joule", "Kelvin", "Lever", "Magnet", "Nickel", "Ohm", "Piston"),
)

Pledges = Mapping[str, str | None]
"""By player."""


class TableStep(NamedTuple):
    change: Change
    table: Table
    batch: int | None = None


class SeatingContext(NamedTuple):
    """What a rule needs to know besides the table."""

    now: int
    rules: Rules
    pace: Pace
    new_match: Callable[[], str]
    """Draws an id, if the table fills."""
    lifetime_ms: int
    """How long a standing table keeps its seats after the last player sat down."""
    away: frozenset[str] = frozenset()
    """Those of the table's players who have left."""


def join(
    table: Table, player: str, context: SeatingContext, revision: str | None = None, pledge: str | None = None
) -> TableStep | None:
    """Until the start, a seated player may join again with another pledge, as from another device."""
    if not needs_a_seat(table, player, revision):
        repledged = pledged(table, {player: pledge}) if table.state == "open" and pledge else table
        return TableStep("joined", repledged) if repledged != table else None
    if player in table.declined:
        table = changed(table, declined=tuple(each for each in table.declined if each != player))
    if table.standing:
        table = changed(table, expires_at=context.now + context.lifetime_ms)
    return _seat(table, [player], context, {player: pledge})


def needs_a_seat(table: Table, player: str, revision: str | None) -> bool:
    """False for a player who has one. Raises Refusal for one who cannot have one."""
    if player in table.players and table.state != "closed":
        return False
    _refuse_unless_open(table)
    check_revision(table, revision)
    if len(table.players) >= table.seats:
        raise _full()
    if not admits(table, player):
        raise not_invited()
    return True


def not_invited() -> Refusal:
    detail = "the free seats at this table are kept for the players that its host invited"
    return Refusal("forbidden", detail, cause="not_invited")


def check_revision(table: Table, revision: str | None) -> None:
    if revision not in (None, table.revision):
        detail = (
            f"this table is now {table.game} for {table.seats}, with a stake of {table.stake}; look again"
        )
        raise Refusal("terms_changed", detail)


def admits(table: Table, player: str) -> bool:
    """With `open_seats`, a seat that no invitation is waiting for is anyone's until the start."""
    if table.is_for_anyone or player in table.invited:
        return True
    has_spare_seat = len(table.players) + len(table.awaited) < table.seats
    return table.open_seats and has_spare_seat and table.state == "open"


def is_visible(table: Table, viewer: str) -> bool:
    """Whoever has a private table's link sees it only while it has a seat for them."""
    if not table.private or viewer in (ADMIN, table.host, *table.players, *table.invited):
        return True
    return table.state == "open" and admits(table, viewer)


def decline(table: Table, player: str, context: SeatingContext) -> TableStep | None:
    """The table closes once too few are left to play."""
    if player not in table.invited:
        raise Refusal("forbidden", "you are not invited to this table", cause="not_invited")
    if player in table.declined or table.state == "closed":
        return None
    if table.state != "open":
        return leave(table, player, context)
    table = changed(table, declined=(*table.declined, player))
    step = _unseat("turned_down", table, [player], context)
    willing, counts = len(step.table.players) + len(step.table.awaited), context.rules.seat_counts
    if willing < min(counts) or (table.rematch_of and willing not in counts):
        return close("turned_down", step.table, "declined")
    return step


def table_for(ticket: Ticket, table_id: str, now: int) -> Table:
    """An empty one, for a party in a quick match."""
    return Table(
        id=table_id,
        state="open",
        game=ticket.game,
        stake=ticket.stake,
        seats=ticket.seats,
        players=(),
        options=ticket.options,
        opened_at=now,
    )


def offer(
    table: Table, players: Sequence[str], context: SeatingContext, pledges: Pledges | None = None
) -> TableStep:
    """Opens a table at which these players are already sitting."""
    step = _seat(table, players, context, pledges)
    return step if step.change == "filled" else TableStep("opened", step.table)


def seat_bots(
    table: Table, host: str, count: int, context: SeatingContext, level: Level = "normal"
) -> TableStep | None:
    _refuse_unless_host(table, host)
    missing = count - sum(map(is_bot, table.players))
    if missing <= 0:
        return None
    _refuse_unless_open(table)
    return _seat(table, free_bots(table, missing, level), context)


def free_bots(table: Table, count: int, level: Level) -> list[str]:
    """Names for `count` more bots, if the table has room for them."""
    if count > (free := table.seats - len(table.players)):
        raise Refusal(
            "table_full", f"this table has only {free} seats free", cause="too_few_seats", free=free
        )
    first = table.opened_at % len(BOT_NAMES)
    names = BOT_NAMES[first:] + BOT_NAMES[:first]
    taken = {name for name in names for player in table.players if player == bot_id(name, level_of(player))}
    return [bot_id(name, level) for name in names if name not in taken][:count]


def leave(table: Table, player: str, context: SeatingContext) -> TableStep | None:
    if player not in table.players or table.state == "closed":
        return None
    if table.state == "ended":
        raise _over()
    if table.state != "open":
        raise Refusal("table_full", "the match has started; resign it to leave", cause="started_with_you")
    return _unseat("left", table, [player], context)


def start(table: Table, host: str, context: SeatingContext) -> TableStep | None:
    _refuse_unless_host(table, host)
    if table.state not in ("open", "closed"):
        return None
    _refuse_unless_open(table)
    if len(table.players) not in context.rules.seat_counts:
        counts = ", ".join(str(count) for count in context.rules.seat_counts if count <= table.seats)
        raise Refusal("too_few_players", f"{len(table.players)} cannot play this game; it takes {counts}")
    if absent := absentees(table, context):
        waiting = changed(table, away=absent, starts_at=table.starts_at or context.now)
        return TableStep("waiting", waiting) if waiting != table else None
    return _fill(table, context)


def absentees(table: Table, context: SeatingContext) -> tuple[str, ...]:
    """The seated players whom the start must wait for."""
    if not (context.away and context.pace.needs_presence(table.stake)):
        return ()
    return tuple(player for player in table.players if player in context.away)


def is_due(table: Table, now: int) -> bool:
    return table.state == "open" and any(
        at is not None and at <= now for at in (table.starts_at, table.expires_at)
    )


def pass_time(table: Table, context: SeatingContext) -> TableStep | None:
    """Starts a table that is ready, expires one that is too old, and otherwise notes who is away."""
    if table.state != "open":
        return None
    absent = absentees(table, context)
    is_timed_to_start = table.starts_at is not None and is_due(table, context.now)
    is_ready = len(table.players) == table.seats or (
        is_timed_to_start and len(table.players) in context.rules.seat_counts
    )
    if is_ready and not absent:
        return _fill(table, context)
    if table.expires_at is None or context.now < table.expires_at:
        return TableStep("waiting", changed(table, away=absent)) if absent != table.away else None
    if table.standing:
        expires_at = context.now + context.lifetime_ms
        return TableStep(
            "expired", changed(table, players=(), away=(), starts_at=None, expires_at=expires_at)
        )
    return close("expired", table, "expired")


def close(change: Change, table: Table, cause: Closure) -> TableStep:
    return TableStep(change, changed(table, state="closed", cause=cause, away=(), starts_at=None))


def conclude(table: Table, receipt: Receipt, context: SeatingContext) -> TableStep:
    """Follows the wallet's answer to a full table."""
    if not receipt.declined:
        return TableStep("started", changed(table, state="playing", expires_at=None), receipt.batch)
    reopened = changed(table, state="open", match=None)
    return _unseat("declined", reopened, receipt.short or table.players, context)


def changed(table: Table, **fields: object) -> Table:
    """Each player keeps their pledge, and one who leaves takes it along."""
    after = table.model_copy(update=fields)
    return _with_only(after, table.pledges_by_player) if table.pledges and "players" in fields else after


def pledged(table: Table, pledges: Pledges) -> Table:
    return _with_only(table, {**table.pledges_by_player, **pledges}) if any(pledges.values()) else table


def _with_only(table: Table, pledges: Pledges) -> Table:
    by_seat = tuple(map(pledges.get, table.players))
    return table.model_copy(update={"pledges": by_seat if any(by_seat) else ()})


def _seat(
    table: Table, players: Sequence[str], context: SeatingContext, pledges: Pledges | None = None
) -> TableStep:
    table = pledged(changed(table, players=(*table.players, *players)), pledges or {})
    if len(table.players) == table.seats and not absentees(table, context):
        return _fill(table, context)
    return TableStep("joined", _waiting(table, context))


def _unseat(change: Change, table: Table, players: Sequence[str], context: SeatingContext) -> TableStep:
    table = changed(table, players=tuple(player for player in table.players if player not in players))
    if table.standing:
        if all(map(is_bot, table.players)):
            table = changed(table, players=())
    elif table.host is None or table.host in players:
        return close(change, table, "unfunded" if change == "declined" else "host_left")
    return TableStep(change, _waiting(table, context))


def _waiting(table: Table, context: SeatingContext) -> Table:
    """A game with a start delay starts that long after it has enough players. Later ones do not extend it.

    Over days, the other players have as long as the table waits.
    """
    table = changed(table, away=absentees(table, context))
    delay_ms = context.rules.start_delay_ms
    if delay_ms is None or len(table.players) not in context.rules.seat_counts:
        return changed(table, starts_at=None)
    if context.pace.is_over_days:
        return changed(table, starts_at=table.expires_at)
    return changed(table, starts_at=table.starts_at or context.now + delay_ms)


def _fill(table: Table, context: SeatingContext) -> TableStep:
    return TableStep(
        "filled", changed(table, state="starting", match=context.new_match(), away=(), starts_at=None)
    )


def _refuse_unless_open(table: Table) -> None:
    if table.state == "closed":
        raise Refusal("table_closed", "this table has closed", cause=table.cause and f"table_{table.cause}")
    if table.state == "ended":
        raise _over()
    if table.state != "open" and len(table.players) < table.seats:
        raise Refusal("table_full", "the match at this table has started", cause="started")
    if table.state != "open":
        raise _full()


def _over() -> Refusal:
    return Refusal("table_full", "the match at this table is over", cause="match_over")


def _full() -> Refusal:
    return Refusal("table_full", "every seat at this table is taken")


def _refuse_unless_host(table: Table, player: str) -> None:
    """Where nobody opened the table, whoever has sat there longest acts as its host."""
    if player != (table.host or next((each for each in table.players if not is_bot(each)), None)):
        raise Refusal("forbidden", "only the table's host may do that", cause="not_host")
