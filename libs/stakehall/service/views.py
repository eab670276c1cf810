"""Snapshots of matches as they change.

A partition pushes them to the processes that watch, over core NATS, which may drop them. So a watch is
renewed after a reconnection, a change of table replica, or a long silence.
"""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from stakehall.messages.calls.table import Look, PartitionTaken, Unwatch
from stakehall.messages.names import partition_of
from stakehall.messages.refusals import Refusal
from stakehall.messages.snapshots import SPECTATOR, EncodedSnapshot, unpack_views
from stakehall.service.context import Context
from stakehall.transport.bus import resolve
from stakehall.transport.waiting import wait_or_timeout

SILENCE_S = 15.0
_SWEEP_S = 1.0
_RENEWED_AT_ONCE = 256
_TOLD_AT_ONCE = 50

Then = Callable[[Refusal | None], None]
"""Told that something is done, or why it could not be."""


@dataclass(eq=False, slots=True)
class Watch:
    match: str
    viewer: str
    on_shown: Callable[[EncodedSnapshot], None]
    version: int = 0
    """The last one passed on. None that is older ever will be."""


@dataclass(slots=True)
class _Audience:
    heard_at: float
    watches: dict[str, set[Watch]] = field(default_factory=dict)
    """By viewer."""
    arriving: list[tuple[Watch, Then]] = field(default_factory=list)
    """Spectators who wait for their first snapshot. A crowd that comes at once shares one fetch."""


class ViewFeed:
    """A process has one: get it with `context.one(ViewFeed)`."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._bus = context.bus
        self._audiences: dict[str, _Audience] = {}
        self._doubt = asyncio.Event()
        self._running = asyncio.Lock()
        self._bus.caller.on_push = self._on_views
        context.connection.on_connect.append(self._doubt_all)

    async def run(self) -> None:
        """Each service that uses it runs it, and the first does the work."""
        async with self._running:
            with self._bus.hearing(PartitionTaken, lambda taken: self._doubt_all(taken.partition)):
                while True:
                    await wait_or_timeout(self._doubt, _SWEEP_S)
                    self._doubt.clear()
                    since = time.monotonic() - SILENCE_S
                    silent = [
                        match for match, audience in self._audiences.items() if audience.heard_at < since
                    ]
                    for start in range(0, len(silent), _RENEWED_AT_ONCE):
                        await asyncio.gather(*map(self._renew, silent[start : start + _RENEWED_AT_ONCE]))

    async def start(self, watch: Watch) -> None:
        """Passes on the present snapshot, and then each new one until the match ends. Raises Refusal."""
        started: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self.begin(watch, partial(resolve, started))
        try:
            await started
        except asyncio.CancelledError:
            self.stop(watch)
            raise

    def begin(self, watch: Watch, then: Then) -> None:
        """Like `start`, with no task: `then` is called later."""
        if not (audience := self._audiences.get(watch.match)):
            audience = self._audiences[watch.match] = _Audience(time.monotonic())
        audience.watches.setdefault(watch.viewer, set()).add(watch)
        if watch.viewer == SPECTATOR and audience.arriving:
            audience.arriving.append((watch, then))
            return
        arriving = [(watch, then)]
        self._bus.send(
            Look(match=watch.match, viewer=watch.viewer, watch=True), partial(self._on_look, arriving)
        )
        if watch.viewer == SPECTATOR:
            audience.arriving = arriving

    def is_watched(self, match: str) -> bool:
        return match in self._audiences

    def stop(self, watch: Watch, *, is_over: bool = False) -> None:
        """The partition forgets the watches of a match that is over by itself."""
        if not (audience := self._audiences.get(watch.match)) or watch not in audience.watches.get(
            watch.viewer, ()
        ):
            return
        audience.watches[watch.viewer].remove(watch)
        if not audience.watches[watch.viewer]:
            del audience.watches[watch.viewer]
            if not is_over:
                self._bus.send(Unwatch(match=watch.match, viewer=watch.viewer), lambda _: None)
        if not audience.watches:
            del self._audiences[watch.match]

    def _on_look(self, arriving: list[tuple[Watch, Then]], outcome: EncodedSnapshot | Refusal) -> None:
        arrived = arriving.copy()
        arriving.clear()
        for watch, then in arrived:
            if isinstance(outcome, Refusal):
                self.stop(watch)
                then(outcome)
            else:
                self._pass_on(watch, outcome)
                then(None)

    def _on_views(self, line: bytes) -> None:
        match, views = unpack_views(line)
        if not (audience := self._audiences.get(match)):
            return
        audience.heard_at = max(audience.heard_at, time.monotonic()) if audience.heard_at > 0 else 0
        crowd: list[Watch] = []
        for viewer, watches in list(audience.watches.items()):
            if not (shown := views.get(viewer, views.get(SPECTATOR))):
                if any(watch.version for watch in watches):  # the partition has lost this viewer's watch
                    audience.heard_at = 0
            elif (
                viewer and viewer in views
            ):  # players first: a crowd of spectators must not keep them waiting
                for watch in list(watches):
                    self._pass_on(watch, EncodedSnapshot.decode(shown))
            else:
                crowd += watches
        if crowd:
            self._tell_crowd(crowd, EncodedSnapshot.decode(views[SPECTATOR]))

    def _tell_crowd(self, crowd: list[Watch], shown: EncodedSnapshot) -> None:
        """A part at each turn of the loop, so that no player waits for a thousand sockets to be written."""
        for watch in crowd[-_TOLD_AT_ONCE:]:
            self._pass_on(watch, shown)
        del crowd[-_TOLD_AT_ONCE:]
        if crowd:
            asyncio.get_running_loop().call_soon(self._tell_crowd, crowd, shown)

    def _pass_on(self, watch: Watch, shown: EncodedSnapshot) -> None:
        audience = self._audiences.get(watch.match)
        if (
            shown.version > watch.version
            and shown.json
            and audience
            and watch in audience.watches.get(watch.viewer, ())
        ):
            watch.version = shown.version
            if shown.over:
                self.stop(watch, is_over=True)
            watch.on_shown(shown)

    def _doubt_all(self, partition: int | None = None) -> None:
        for match, audience in self._audiences.items():
            if partition is None or partition == partition_of(match):
                audience.heard_at = 0
        self._doubt.set()

    async def _renew(self, match: str) -> None:
        """Watches again for each viewer. A snapshot comes back only if one was missed."""
        if not (audience := self._audiences.get(match)):
            return
        audience.heard_at = time.monotonic()

        async def renew(viewer: str, watches: set[Watch]) -> None:
            has_version = min((watch.version for watch in watches), default=0)
            try:
                shown = await self._bus.call(
                    Look(match=match, viewer=viewer, watch=True, has_version=has_version)
                )
            except Refusal:
                audience.heard_at = 0
            else:
                self._tell_crowd(list(watches), shown)

        await asyncio.gather(*(renew(*each) for each in audience.watches.items()))
