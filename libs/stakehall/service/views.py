"""Snapshots of matches as they change.

They travel on core NATS, which may drop them. So a watch subscribes and then fetches, and fetches again
after a reconnection, a change of table replica, or a long silence.
"""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from stakehall.log import Incoming, Listener, nap, resolve
from stakehall.messages.calls.table import Look, PartitionTaken
from stakehall.messages.names import partition_of
from stakehall.messages.refusals import Refusal
from stakehall.messages.snapshots import SPECTATOR, EncodedSnapshot, unpack_views, view_subject
from stakehall.service.context import Context

SILENCE_S = 15.0
_SWEEP_S = 1.0
_FETCHES_AT_ONCE = 128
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
    listener: Listener
    heard_at: float
    watches: set[Watch] = field(default_factory=set)
    arriving: list[tuple[Watch, Then]] = field(default_factory=list)
    """Spectators who wait for their first snapshot. A crowd that comes at once shares one fetch."""


class ViewFeed:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._audiences: dict[str, _Audience] = {}
        self._doubt = asyncio.Event()

    async def run(self) -> None:
        self._context.link.on_connect.append(self._doubt_all)
        with self._context.bus.hearing(PartitionTaken, lambda taken: self._doubt_all(taken.partition)):
            while True:
                await nap(_SWEEP_S, until=self._doubt)
                self._doubt.clear()
                since = time.monotonic() - SILENCE_S
                silent = [match for match, audience in self._audiences.items() if audience.heard_at < since]
                for start in range(0, len(silent), _FETCHES_AT_ONCE):
                    await asyncio.gather(*map(self._refresh, silent[start : start + _FETCHES_AT_ONCE]))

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
        """Like `start`, with no task. Either it raises at once, or `then` is called later."""
        if not (audience := self._audiences.get(watch.match)):
            listener = self._context.link.listen(
                view_subject(watch.match), partial(self._on_views, watch.match)
            )
            audience = self._audiences[watch.match] = _Audience(listener, time.monotonic())
        audience.watches.add(watch)
        if watch.viewer == SPECTATOR and audience.arriving:
            audience.arriving.append((watch, then))
            return
        arriving = [(watch, then)]
        try:
            look = Look(match=watch.match, viewer=watch.viewer)
            self._context.bus.send(look, partial(self._on_look, arriving))
        except Refusal:
            self.stop(watch)
            raise
        if watch.viewer == SPECTATOR:
            audience.arriving = arriving

    def is_watched(self, match: str) -> bool:
        return match in self._audiences

    def stop(self, watch: Watch) -> None:
        if audience := self._audiences.get(watch.match):
            audience.watches.discard(watch)
            if not audience.watches:
                audience.listener.close()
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

    def _on_views(self, match: str, message: Incoming) -> None:
        if audience := self._audiences.get(match):
            audience.heard_at = time.monotonic()
            views = unpack_views(message.data)
            # Players first: a crowd of spectators must not keep them waiting.
            crowd = []
            for watch in list(audience.watches):
                if watch.viewer and watch.viewer in views:
                    self._pass_on(watch, EncodedSnapshot.decode(views[watch.viewer]))
                else:
                    crowd.append(watch)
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
        if audience and watch in audience.watches and shown.version > watch.version:
            watch.version = shown.version
            if shown.over:
                self.stop(watch)
            watch.on_shown(shown)

    def _doubt_all(self, partition: int | None = None) -> None:
        for match, audience in self._audiences.items():
            if partition is None or partition == partition_of(match):
                audience.heard_at = -SILENCE_S
        self._doubt.set()

    async def _refresh(self, match: str) -> None:
        """One look tells whether anything was missed; only then is each viewer's own fetched."""
        try:
            looks = {SPECTATOR: await self._context.bus.call(Look(match=match, viewer=SPECTATOR))}
            audience = self._audiences.get(match)
            for watch in list(audience.watches) if audience else ():
                if watch.version < looks[SPECTATOR].version:
                    if watch.viewer not in looks:
                        looks[watch.viewer] = await self._context.bus.call(
                            Look(match=match, viewer=watch.viewer)
                        )
                    self._pass_on(watch, looks[watch.viewer])
        except Refusal:
            return
        if audience:
            audience.heard_at = time.monotonic()
