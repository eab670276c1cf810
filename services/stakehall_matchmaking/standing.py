"""Standing tables: always in the lobby, each under one id from match to match."""

import asyncio
from contextlib import suppress

import structlog

from stakehall.log import Bucket
from stakehall.messages.base import Done
from stakehall.messages.calls.lobby import (
    FindTable,
    JoinTable,
    ListStanding,
    PlaceStanding,
    RemoveStanding,
    StandingTable,
    StandingTables,
)
from stakehall.messages.records.lobby import MAX_STANDING, StandingTerms, Table
from stakehall.messages.refusals import Refusal
from stakehall.service import Context, now_ms
from stakehall_matchmaking.lobby import Lobby
from stakehall_matchmaking.seating import TableStep, changed, close
from stakehall_matchmaking.tables import STANDING_PREFIX
from stakehall_matchmaking.terms import check_terms

_SWEEP_S = 0.25
_log = structlog.get_logger()


class Standing:
    def __init__(self, context: Context, lobby: Lobby) -> None:
        self._context = context
        self._lobby = lobby
        self._bucket = Bucket(context.link, "STANDING", StandingTerms)
        self._placed: dict[str, StandingTerms] = {}
        self._problems: dict[str, str] = {}

    async def load(self) -> None:
        await self._bucket.stream.ensure()
        self._placed = await self._bucket.items()
        await self._sweep()

    async def run(self) -> None:
        while True:
            await asyncio.sleep(_SWEEP_S)
            await self._sweep()

    async def join(self, call: JoinTable) -> Table:
        """Whoever has seen a match end may sit down for the next, before the ledger or the sweep shows it."""
        if call.table.startswith(STANDING_PREFIX):
            table = await self._lobby.find(FindTable(table=call.table))
            if table.standing and await self._lobby.has_ended(table):
                await self._tend(table.standing, ended=table.match)
        return await self._lobby.join(call)

    async def list_all(self, _: ListStanding) -> StandingTables:
        return StandingTables(
            tables=[
                StandingTable(
                    name=name,
                    table=STANDING_PREFIX + name,
                    source="settings" if name in self._context.settings.standing_tables else "admin",
                    problem=self._problem(terms),
                    **terms.model_dump(exclude={"v"}),
                )
                for name, terms in sorted(self._named().items())
            ]
        )

    async def place(self, call: PlaceStanding) -> Table:
        self._refuse_if_in_settings(call.name)
        terms = call.terms
        check_terms(self._context, terms.game, terms.stake, terms.seats, terms.options)
        if call.name not in self._placed and len(self._placed) >= MAX_STANDING:
            raise Refusal("invalid", f"{MAX_STANDING} standing tables are placed already; remove one first")
        await self._bucket.put(call.name, terms)
        self._placed[call.name] = terms
        return await self._tend(call.name)

    async def remove(self, call: RemoveStanding) -> Done:
        self._refuse_if_in_settings(call.name)
        if call.name in self._placed:
            await self._bucket.delete(call.name)
            self._placed.pop(call.name, None)
            with suppress(Refusal):  # the sweep will see to it
                await self._tend(call.name)
        return Done()

    async def _sweep(self) -> None:
        present = {table.standing: table for table in self._lobby.live() if table.standing}
        for name in self._named().keys() | present.keys():
            if _step(name, self._terms(name), present.get(name), 0):
                with suppress(Refusal):
                    await self._tend(name)

    async def _tend(self, name: str, ended: str | None = None) -> Table:
        def rule(table: Table | None) -> TableStep | None:
            if table and ended and table.match == ended:
                table = changed(table, state="ended")
            return _step(name, self._terms(name), table, self._context.settings.table_lifetime)

        return await self._lobby.revise(STANDING_PREFIX + name, rule)

    def _named(self) -> dict[str, StandingTerms]:
        configured = self._context.settings.standing_tables
        return self._placed | {name: StandingTerms(**vars(terms)) for name, terms in configured.items()}

    def _terms(self, name: str) -> StandingTerms | None:
        """None if the table is not to be in the lobby."""
        configured = self._context.settings.standing_tables.get(name)
        terms = StandingTerms(**vars(configured)) if configured else self._placed.get(name)
        if not (problem := terms and self._problem(terms)):
            self._problems.pop(name, None)
            return terms
        if self._problems.get(name) != problem:
            self._problems[name] = problem
            _log.warning("a standing table cannot open", table=name, error=problem)
        return None

    def _problem(self, terms: StandingTerms) -> str | None:
        try:
            check_terms(self._context, terms.game, terms.stake, terms.seats, terms.options)
        except Refusal as refusal:
            return refusal.detail
        return None

    def _refuse_if_in_settings(self, name: str) -> None:
        if name in self._context.settings.standing_tables:
            raise Refusal(
                "forbidden", f"{name} is among the standing_tables of stakehall.yml; change it there"
            )


def _step(name: str, terms: StandingTerms | None, table: Table | None, lifetime_ms: int) -> TableStep | None:
    """A match is always played out. New terms clear the seats, since nobody in them agreed to those."""
    if table and table.state in ("starting", "playing"):
        return None
    if not terms:
        if not table or table.state == "closed":
            return None
        return close("removed", table, "removed")
    wanted = terms.model_dump(exclude={"v"})
    if table and table.state == "open" and table.model_dump(include=set(wanted)) == wanted:
        return None
    now = now_ms()
    opened = Table(
        id=STANDING_PREFIX + name,
        state="open",
        players=(),
        opened_at=now,
        expires_at=now + lifetime_ms,
        standing=name,
        **wanted,
    )
    return TableStep("opened", opened)
