"""Reveals for a client in the background, whatever its program is doing."""

import asyncio
from contextlib import aclosing, suppress
from typing import TYPE_CHECKING

from stakehall.client.live import Live
from stakehall.client.paths import match_path
from stakehall.client.pledges import PledgeBook
from stakehall.messages.names import is_room
from stakehall.messages.refusals import Refusal, Unavailable
from stakehall.messages.snapshots import Snapshot
from stakehall.transport.waiting import stop_task, wait_or_timeout

if TYPE_CHECKING:
    from stakehall.client.api import Client

_REVIEW_EVERY_S = 15
_RETRY_S = 1


class Revealer:
    """It has a socket of its own, from the first pledge that a hall takes until no deal is left to follow."""

    def __init__(self, client: "Client", book: PledgeBook) -> None:
        self._client = client
        self._book = book
        self._task: asyncio.Task[None] | None = None
        self._is_wanted = False
        self._stirred = asyncio.Event()
        self._asked: set[str] = set()
        """The matches and rooms that are to be followed."""
        self._followed: dict[str, asyncio.Task[None]] = {}
        self._done: set[str] = set()
        """The matches in play that have no more shuffles."""
        self._sent: dict[str, str] = {}
        """By match, the id of the last move that the hall has answered."""

    def expect(self, match: str | None = None) -> None:
        """Call it once the hall holds a pledge. Name a room, since no news tells of its deals."""
        self._is_wanted = True
        if match:
            self._asked.add(match)
            self._stirred.set()
        if not self._task or self._task.done():
            self._task = asyncio.create_task(self._run())

    async def close(self) -> None:
        if self._task:
            await stop_task(self._task)

    async def answer(self, snapshot: Snapshot) -> Snapshot:
        """Sends the reveal or the pledge that a snapshot calls for. Returns the latest snapshot."""
        shuffle = snapshot.shuffle
        if move := self._book.answer(snapshot):
            assert shuffle
            move_id = f"reveal-{(shuffle.seal or snapshot.commitment or '')[:32]}-{move[7:15]}"
        elif _lacks_a_pledge(snapshot) and snapshot.match in self._followed:
            move_id = f"pledge-{shuffle.deck if shuffle and not snapshot.room else snapshot.version}"
        else:
            return snapshot
        if self._sent.get(snapshot.match) != move_id:
            with suppress(Refusal):  # if it came too late, a later snapshot says so
                move = move or f"pledge {self._book.pledge()}"
                snapshot = await self._client.move(snapshot.match, move, id=move_id)
                self._sent[snapshot.match] = move_id
        return snapshot

    async def look(self, path: str, key: str | None = None) -> Snapshot:
        """Fetches a match or a room, and answers it."""
        answer = await self._client.request("GET", path, query={"key": key})
        return await self.answer(Snapshot.model_validate(answer))

    async def _run(self) -> None:
        client = self._client
        while self._is_wanted:
            token = client.token
            try:
                async with Live(client.url, token, patience_s=client.patience_s, passive=True) as live:
                    await self._attend(live)
            except* Refusal as failures:
                is_passing = all(isinstance(each, Unavailable) for each in failures.exceptions)
                self._is_wanted = bool(client.token) and (is_passing or client.token != token)
                await asyncio.sleep(_RETRY_S * is_passing)

    async def _attend(self, live: Live) -> None:
        async with asyncio.TaskGroup() as tasks:
            listening = tasks.create_task(self._listen(live, tasks))
            while await self._review(live, tasks):
                await wait_or_timeout(self._stirred, _REVIEW_EVERY_S)
            listening.cancel()

    async def _listen(self, live: Live, tasks: asyncio.TaskGroup) -> None:
        async for frame in live.frames():
            if frame["type"] == "match_started":
                self._follow(frame["match"], live, tasks)
            elif frame["type"] == "match_ended":
                self._book.note_end(frame["match"], called_off=frame["called_off"])
            elif frame["type"] in ("welcome", "refresh"):
                self._stirred.set()

    async def _review(self, live: Live, tasks: asyncio.TaskGroup) -> bool:
        """Catches up on any news that was lost. Returns whether anything is left to follow."""
        self._stirred.clear()
        self._is_wanted = False
        book, revealed_in = self._book, self._book.in_play
        for room in self._asked:
            self._follow(room, live, tasks)
        own = await self._client.engagements()
        playing = {each.match for each in own.matches}
        self._done &= playing
        self._sent = {match: sent for match, sent in self._sent.items() if match in self._followed}
        for match in playing - self._done:
            self._follow(match, live, tasks)
        for match in {*revealed_in} - playing - self._followed.keys():
            await self._learn_the_end_of(match)
        pledges = [
            *(each for table in own.tables for each in table.pledges),
            *(t.pledge for t in own.tickets),
        ]
        is_waiting = any(map(book.holds, pledges)) or own.tournaments
        return bool(self._is_wanted or is_waiting or self._followed or book.in_play)

    async def _learn_the_end_of(self, match: str) -> None:
        try:
            await self.look(match_path(match))
        except Refusal as refusal:
            if refusal.code != "not_found":
                raise
            self._book.note_end(match, called_off=True)  # the hall acts as if it had never opened

    def _follow(self, match: str, live: Live, tasks: asyncio.TaskGroup) -> None:
        if match not in self._followed:
            self._followed[match] = task = tasks.create_task(self._watch(match, live))
            task.add_done_callback(lambda _: self._followed.pop(match))

    async def _watch(self, match: str, live: Live) -> None:
        """Until the player has no more shuffles there. Sealed decks have one for each hand."""
        try:
            async with aclosing(live.watch(match)) as snapshots:
                async for snapshot in snapshots:
                    shuffle = (await self.answer(snapshot)).shuffle
                    has_more = snapshot.room or (shuffle and (shuffle.seal or shuffle.awaiting))
                    if not (has_more and has_a_place(snapshot, self._client.username)):
                        break
        except Refusal as refusal:
            if isinstance(refusal, Unavailable):
                raise
        self._asked.discard(match)
        if is_room(match):
            self._book.note_end(match, called_off=False)
        else:
            self._done.add(match)


def has_a_place(snapshot: Snapshot, player: str | None) -> bool:
    """In a room, one who waits for a bot's seat has no seat yet."""
    seats = snapshot.view.get("seats", ()) if snapshot.room else ()
    claims = [seat["claimed_by"] for seat in seats if seat and seat.get("claimed_by")]
    return snapshot.seat is not None or (player in claims if player else bool(claims))


def _lacks_a_pledge(snapshot: Snapshot) -> bool:
    """Whether the player would have no part in the next sealed deck."""
    if snapshot.room:
        return bool((own := snapshot.view.get("own")) and not own.get("pledge", True))
    shuffle, seat = snapshot.shuffle, snapshot.seat
    if not (shuffle and shuffle.seal) or seat is None or seat in snapshot.out or snapshot.result:
        return False
    return seat in shuffle.left_out or not any(shuffle.pledges[seat : seat + 1])
