"""Standing tables: always in the lobby, each under one id from match to match."""

import structlog

from stakehall.core.base import Core
from stakehall.core.flows import Flow
from stakehall.engine.terms.options import spelt
from stakehall.messages.base import Done
from stakehall.messages.calls.lobby import (
    JoinTable,
    ListStanding,
    PlaceStanding,
    RemoveStanding,
    StandingTable,
    StandingTables,
)
from stakehall.messages.records.lobby import MAX_STANDING, PLACEMENT_KEY, Placement, StandingTerms, Table
from stakehall.messages.refusals import Refusal
from stakehall_matchmaking.lobby import Lobby
from stakehall_matchmaking.seating import TableStep, changed, close
from stakehall_matchmaking.state import LobbyState
from stakehall_matchmaking.tables import Tables
from stakehall_matchmaking.terms import check_terms

STANDING_PREFIX = "standing-"

_log = structlog.get_logger()


class Standing:
    def __init__(self, core: Core, state: LobbyState, tables: Tables, lobby: Lobby) -> None:
        self._core = core
        self._hall = core.hall
        self._state = state
        self._tables = tables
        self._lobby = lobby
        self._problems: dict[str, str] = {}

    def join(self, call: JoinTable) -> Flow[Table]:
        """Whoever has seen a match end may sit down for the next, before the sweep shows it."""
        table = self._tables.known(call.table)
        if table and table.standing and (yield from self._tables.has_ended(table)):
            self._tend(table.standing, ended=table.match)
        return (yield from self._lobby.join(call))

    def list_all(self, _: ListStanding) -> StandingTables:
        return StandingTables(
            tables=[
                StandingTable(
                    name=name,
                    table=STANDING_PREFIX + name,
                    source="settings" if name in self._hall.settings.standing_tables else "admin",
                    problem=self._problem(terms),
                    **terms.model_dump(exclude={"v"}),
                )
                for name, terms in sorted(self._named().items())
            ]
        )

    def place(self, call: PlaceStanding) -> Flow[Table]:
        self._refuse_if_in_settings(call.name)
        terms = call.terms
        check_terms(self._hall, terms.game, terms.stake, terms.seats, terms.options)
        if call.name not in self._state.placed and len(self._state.placed) >= MAX_STANDING:
            raise Refusal("invalid", f"{MAX_STANDING} standing tables are placed already; remove one first")
        self._store(Placement(name=call.name, terms=terms))
        return self._tables.find(STANDING_PREFIX + call.name)

    def remove(self, call: RemoveStanding) -> Done:
        self._refuse_if_in_settings(call.name)
        if call.name in self._state.placed:
            self._store(Placement(name=call.name))
        return Done()

    def sweep(self) -> None:
        """Opens, renews and closes standing tables until they are as their terms say."""
        present = {table.standing for table in self._state.waiting.values() if table.standing}
        for name in sorted(self._named().keys() | present):
            self._tend(name)

    def _store(self, placement: Placement) -> None:
        self._core.write(PLACEMENT_KEY, placement.encode())
        self._state.place(placement)
        self._tend(placement.name)

    def _tend(self, name: str, ended: str | None = None) -> None:
        table = self._tables.known(STANDING_PREFIX + name)
        if table and ended and table.match == ended:
            table = changed(table, state="ended")
        self._tables.commit(
            _step(name, self._terms(name), table, self._core.now, self._hall.settings.table_lifetime)
        )

    def _named(self) -> dict[str, StandingTerms]:
        configured = self._hall.settings.standing_tables
        return self._state.placed | {name: StandingTerms(**vars(terms)) for name, terms in configured.items()}

    def _terms(self, name: str) -> StandingTerms | None:
        """None if the table is not to be in the lobby."""
        configured = self._hall.settings.standing_tables.get(name)
        terms = StandingTerms(**vars(configured)) if configured else self._state.placed.get(name)
        if not (problem := terms and self._problem(terms)):
            self._problems.pop(name, None)
            options = terms and spelt(self._hall.module(terms.game), terms.options)
            return terms and terms.model_copy(update={"options": options})
        if self._problems.get(name) != problem:
            self._problems[name] = problem
            _log.warning("a standing table cannot open", table=name, error=problem)
        return None

    def _problem(self, terms: StandingTerms) -> str | None:
        try:
            check_terms(self._hall, terms.game, terms.stake, terms.seats, terms.options)
        except Refusal as refusal:
            return refusal.detail
        return None

    def _refuse_if_in_settings(self, name: str) -> None:
        if name in self._hall.settings.standing_tables:
            raise Refusal(
                "forbidden", f"{name} is among the standing_tables of stakehall.yml; change it there"
            )


def _step(
    name: str, terms: StandingTerms | None, table: Table | None, now: int, lifetime_ms: int
) -> TableStep | None:
    """A match is always played out. New terms clear the seats, since nobody in them agreed to those."""
    if table and table.state in ("starting", "playing"):
        return None
    if not terms:
        if not table or table.state == "closed":
            return None
        return close("removed", changed(table, match=None), "removed")
    wanted = terms.model_dump(exclude={"v"})
    if table and table.state == "open" and table.model_dump(include=set(wanted)) == wanted:
        return None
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
