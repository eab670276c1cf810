"""What players ask of tables, and what time does to them."""

from collections.abc import Callable
from contextlib import suppress
from typing import Literal

from stakehall.core.base import Core
from stakehall.core.flows import Flow
from stakehall.engine.terms.options import spelt
from stakehall.messages.calls import lobby as calls
from stakehall.messages.calls.table import JoinLate
from stakehall.messages.calls.wallet import AskSettlement
from stakehall.messages.names import is_bot
from stakehall.messages.records.lobby import Table, no_such_table
from stakehall.messages.records.stakes import MatchEnded
from stakehall.messages.refusals import Refusal
from stakehall_matchmaking import seating
from stakehall_matchmaking.news import News
from stakehall_matchmaking.pace import pace_of
from stakehall_matchmaking.seating import SeatingContext, TableStep, changed
from stakehall_matchmaking.shards import Shards
from stakehall_matchmaking.state import LobbyState
from stakehall_matchmaking.tables import Tables
from stakehall_matchmaking.terms import (
    check_bots,
    check_terms,
    first_in_rematch,
)

Rule = Callable[[Table, str, SeatingContext], TableStep | None]


class Lobby:
    def __init__(self, core: Core, state: LobbyState, shards: Shards, tables: Tables, news: News) -> None:
        self._core = core
        self._state = state
        self._shards = shards
        self._tables = tables
        self._news = news

    def open(self, call: calls.OpenTable) -> Flow[Table]:
        self._note_request(call.host)
        table_id = self._shards.id_for(call)
        if call.may_be_repeated:
            with suppress(Refusal):  # while history is away, an id from long ago gives a new table
                return (yield from self._tables.settled((yield from self._tables.find(table_id))))
        return (
            yield from self._open(
                table_id, call, lambda table: seating.free_bots(table, call.bots, call.level)
            )
        )

    def rematch(self, call: calls.Rematch) -> Flow[Table]:
        """Opens the match's one rematch table, or joins it.

        One that has closed or been played is offered afresh.
        """
        self._note_request(call.player)
        past = yield from self._core.ask(AskSettlement(match=call.match, viewer=call.player))
        ended = past.entry.request
        assert isinstance(ended, MatchEnded)
        if call.player not in ended.players:
            detail = "only those who played this match may ask for a rematch"
            raise Refusal("not_seated", detail, cause="not_your_match")
        bots = [*filter(is_bot, ended.players)]
        terms = calls.OpenTable(
            host=call.player,
            id="",
            game=past.game,
            stake=past.stake,
            seats=len(ended.players),
            invite=tuple(each for each in ended.players if each != call.player and not is_bot(each)),
            private=past.private,
            bots=len(bots),
            options=past.options,
            pledge=call.pledge,
        )
        table_id = self._shards.id_for(call)
        table = self._tables.known(table_id)
        if not table or table.state == "closed" or (yield from self._tables.has_ended(table)):
            if not call.may_invite:
                detail = "a player of that match has left the hall, or takes no invitations from you"
                raise Refusal("forbidden", detail, cause="no_rematch")
            first = yield from first_in_rematch(self._core, call.match, past.game, call.player)
            table = yield from self._open(
                table_id, terms, lambda _: bots, replacing=table, rematch_of=call.match, first=first
            )
        return (yield from self.join(calls.JoinTable(table=table.id, player=call.player, pledge=call.pledge)))

    def join(self, call: calls.JoinTable) -> Flow[Table]:
        self._note_request(call.player)
        table = yield from self._tables.settled((yield from self._tables.find(call.table)))
        if table.match and call.player not in table.players and self._may_join_late(table, call.player):
            return (yield from self._join_late(table, table.match, call))
        if not seating.is_visible(table, call.player):
            raise seating.not_invited() if table.state == "open" else no_such_table()

        def rule(table: Table, player: str, context: SeatingContext) -> TableStep | None:
            pledge = self._tables.pledge_for(table.game, call.pledge)
            return seating.join(table, player, context, call.revision, pledge)

        if seating.needs_a_seat(table, call.player, call.revision):
            yield from self._tables.funds.check(call.player, table.stake)
        elif table.state != "open":
            return table
        table = yield from self._apply(table, call.player, rule)
        if call.player not in table.players:
            raise Refusal("insufficient_funds", f"you no longer have the stake of {table.stake}")
        return table

    def leave(self, call: calls.LeaveTable) -> Flow[Table]:
        return self._act(call.table, call.player, seating.leave)

    def decline(self, call: calls.DeclineTable) -> Flow[Table]:
        return self._act(call.table, call.player, seating.decline)

    def start(self, call: calls.StartTable) -> Flow[Table]:
        self._note_request(call.player)
        return self._act(call.table, call.player, seating.start)

    def seat_bots(self, call: calls.SeatBot) -> Flow[Table]:
        self._note_request(call.player)

        def rule(table: Table, player: str, context: SeatingContext) -> TableStep | None:
            check_bots(self._core.hall, table.game, table.stake, call.level)
            return seating.seat_bots(table, player, call.count, context, call.level)

        return self._act(call.table, call.player, rule)

    def leave_all(self, player: str, *, but_over_days: bool) -> None:
        tables = self._tables
        for table in self._open_tables():
            if player in table.players and not (but_over_days and tables.pace(table).is_over_days):
                tables.commit(seating.leave(table, player, tables.context(table)))

    def pass_time(self) -> None:
        """Starts and expires tables, and notes who is away."""
        core, tables = self._core, self._tables
        for table in self._open_tables():
            is_due = seating.is_due(table, core.now)
            if table.game not in core.hall.catalog:
                tables.commit(seating.close("expired", table, "expired") if is_due else None)
            elif is_due or table.away or self._lacks_somebody(table):
                tables.commit(seating.pass_time(table, tables.context(table)))
            core.turn_page_if_full()

    def shift_times(self, step_ms: int) -> None:
        """After a step of the wall clock, each table keeps the time that it had left."""
        for table in self._open_tables():
            times = {
                name: at + step_ms for name in ("starts_at", "expires_at") if (at := getattr(table, name))
            }
            self._tables.commit(TableStep("waiting", changed(table, **times)))
            self._core.turn_page_if_full()

    def _lacks_somebody(self, table: Table) -> bool:
        tables = self._tables
        return tables.needs_presence(table) and bool(tables.presence.away(table.players, self._core.steady))

    def _open_tables(self) -> list[Table]:
        return [table for table in self._state.waiting.values() if table.state == "open"]

    def _open(
        self,
        table_id: str,
        call: calls.OpenTable,
        bots_for: Callable[[Table], list[str]],
        replacing: Table | None = None,
        rematch_of: str | None = None,
        first: Literal["host", "rival"] | None = None,
    ) -> Flow[Table]:
        core, tables = self._core, self._tables
        check_terms(core.hall, call.game, call.stake, call.seats, call.options)
        if call.bots:
            check_bots(core.hall, call.game, call.stake, call.level)
        yield from tables.funds.check(call.host, call.stake)
        present = tables.known(table_id)
        if present and not (
            replacing and (present.opened_at, present.host) == (replacing.opened_at, replacing.host)
        ):
            return (yield from tables.settled(present))
        self._check_hosting(call.host)
        settings, options = core.hall.settings, spelt(core.hall.module(call.game), call.options)
        if first and "first" in options:
            options["first"] = first
        usual_ms = settings.invitation_lifetime if call.invite else settings.table_lifetime
        table = Table(
            id=table_id,
            state="open",
            game=call.game,
            host=call.host,
            stake=call.stake,
            seats=call.seats,
            players=(call.host,),
            invited=call.invite,
            open_seats=call.open_seats,
            private=call.private,
            options=options,
            opened_at=core.now,
            expires_at=core.now + pace_of(core.hall, call.game, options).lifetime_ms(usual_ms),
            rematch_of=rematch_of,
            first=first,
        )
        table = seating.pledged(table, {call.host: tables.pledge_for(call.game, call.pledge)})
        is_plain = not (call.bots or rematch_of)
        tables.commit(
            TableStep("opened", table)
            if is_plain
            else seating.offer(table, bots_for(table), tables.context(table))
        )
        return (yield from tables.settled(table))

    def _act(self, table_id: str, player: str, rule: Rule) -> Flow[Table]:
        return (yield from self._apply((yield from self._tables.find_for(table_id, player)), player, rule))

    def _apply(self, table: Table, player: str, rule: Rule) -> Flow[Table]:
        table = yield from self._tables.settled(table)
        self._tables.commit(rule(table, player, self._tables.context(table)))
        return (yield from self._tables.settled(table))

    def _join_late(self, table: Table, match: str, call: calls.JoinTable) -> Flow[Table]:
        core = self._core
        seating.check_revision(table, call.revision)
        yield from self._tables.funds.check(call.player, table.stake)
        yield from core.ask(JoinLate(match=match, player=call.player, seats=table.seats))
        if self._state.tickets.of(call.player) and not self._tables.pace(table).is_over_days:
            available = yield from self._tables.funds.available(call.player)
            self._state.tickets.withdraw(call.player, "other_match", available, but_over_days=True)
        table = changed(table, players=(*table.players, call.player))
        escrow = self._tables.escrows.open.get(match)
        self._news.of_table(table)
        self._news.of_start(table, escrow.opened_at if escrow else core.now, [call.player])
        return table

    def _may_join_late(self, table: Table, player: str) -> bool:
        welcome = seating.admits(table, player)
        return welcome and table.state == "playing" and self._tables.context(table).rules.allows_late_join

    def _note_request(self, player: str) -> None:
        self._tables.presence.note_request(player, self._core.steady)

    def _check_hosting(self, host: str) -> None:
        settings = self._core.hall.settings
        if not settings.rate_limits:
            return
        most = settings.limits.open_tables
        ends = [table.expires_at or 0 for table in self._state.waiting.values() if table.host == host]
        if len(ends) >= most:
            detail = f"you are hosting {most} open tables; leave one first"
            wait_ms = max(1, min(ends) - self._core.now)
            raise Refusal("rate_limited", detail, retry_after_ms=wait_ms, cause="too_many_tables", most=most)
