"""The client's part in each deal: `client.shuffles`."""

import asyncio
import time
from typing import TYPE_CHECKING

from stakehall.client.live import DEAL_WAIT_S
from stakehall.client.paths import match_path, part
from stakehall.client.pledges import DealWarning, KeptShuffle, PledgeBook
from stakehall.client.revealer import Revealer
from stakehall.engine import Json
from stakehall.messages.records.lobby import Table
from stakehall.messages.records.tickets import Ticket
from stakehall.messages.snapshots import Snapshot

if TYPE_CHECKING:
    from stakehall.client.api import Client

_FIRST_POLL_S = 0.01


class Shuffles:
    """Pledges with each seat that the client takes, reveals, and keeps what the hall showed.

    A program needs only `kept` and `warnings`. The client itself calls the rest.
    """

    def __init__(self, client: "Client", *, pledges: bool) -> None:
        self._client = client
        self._pledges = pledges
        self._book = PledgeBook()
        self._revealer = Revealer(client, self._book)

    @property
    def warnings(self) -> list[DealWarning]:
        """Oldest first. Each is also logged, to `stakehall.client`."""
        return self._book.warnings

    def kept(self, match: str) -> list[KeptShuffle]:
        """One for each deal of a match or a room that this client revealed for, oldest first."""
        return self._book.kept(match)

    async def take_seat(self, path: str, body: Json) -> Table:
        """Posts with a pledge. If that starts the match, it reveals before it returns."""
        pledge = self._new_pledge()
        table = Table.model_validate(await self._client.request("POST", path, body | pledge))
        self._note_taken(pledge, table.pledges)
        return await self.once_revealed(table)

    async def once_revealed(self, table: Table) -> Table:
        if table.match and any(map(self._book.holds, table.pledges)):
            await self._revealer.look(match_path(table.match))
        return table

    async def take_ticket(self, body: Json) -> Ticket:
        pledge = self._new_pledge()
        ticket = Ticket.model_validate(await self._client.request("POST", "/v1/tickets", body | pledge))
        self._note_taken(pledge, (ticket.pledge,))
        return ticket

    async def enter(self, path: str, body: Json) -> Json:
        """Joins a tournament with a pledge."""
        pledge = self._new_pledge()
        joined: Json = await self._client.request("POST", path, body | pledge)
        if pledge and (await self._client.request("GET", f"/v1/games/{part(joined['game'])}"))["has_chance"]:
            self._revealer.expect()
        else:
            self._book.discard(pledge.get("pledge"))
        return joined

    def is_stuck(self, snapshot: Snapshot) -> bool:
        """Whether a deal will wait long for a secret that this client lacks. `reveal none` ends the wait."""
        return self._book.is_stuck(snapshot)

    def pledge_beside(self, move: str) -> Json:
        """The field that goes with `sit`."""
        return self._new_pledge() if move.lower().split()[:1] == ["sit"] else {}

    def seen(self, snapshot: Snapshot, *, has_sat: bool = False) -> Snapshot:
        self._book.note(snapshot)
        if has_sat:
            self._revealer.expect(snapshot.match)
        return snapshot

    async def look(self, path: str, key: str | None = None) -> Snapshot:
        """Waits a moment for a shuffle to end, so that a program seldom meets a table with nothing dealt."""
        until, pause_s = time.monotonic() + DEAL_WAIT_S, _FIRST_POLL_S
        while True:
            snapshot = await self._revealer.look(path, key)
            if (
                snapshot.to_act
                or not (snapshot.shuffle and snapshot.shuffle.awaiting)
                or time.monotonic() >= until
            ):
                return snapshot
            await asyncio.sleep(min(pause_s, until - time.monotonic()))
            pause_s *= 2

    async def close(self) -> None:
        await self._revealer.close()

    def _new_pledge(self) -> Json:
        return {"pledge": self._book.pledge()} if self._pledges else {}

    def _note_taken(self, sent: Json, held: tuple[str | None, ...]) -> None:
        """The hall holds no pledge for a game without chance."""
        if sent.get("pledge") not in held:
            self._book.discard(sent.get("pledge"))
        if sent and any(held):
            self._revealer.expect()
