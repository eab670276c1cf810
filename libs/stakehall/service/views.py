"""Snapshots of matches as they change.

They travel on core NATS, which may drop them. So a watch subscribes and then fetches, and fetches again
after a reconnection, a change of table replica, or a long silence.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

from stakehall.events.names import partition_of
from stakehall.events.refusals import Refusal
from stakehall.events.snapshots import SPECTATOR, Shown, unpack_views, view_subject
from stakehall.events.table_calls import Look, PartitionTaken
from stakehall.log import Listener
from stakehall.service.context import Context

SILENCE_S = 15.0
_SWEEP_S = 1.0
_FETCHES_AT_ONCE = 128
_TOLD_AT_ONCE = 50


@dataclass(eq=False, slots=True)
class Watch:
    match: str
    viewer: str
    on_shown: Callable[[Shown], None]
    version: int = 0
    """The last one passed on. None that is older ever will be."""


@dataclass(slots=True)
class _Audience:
    listener: Listener
    heard_at: float
    watches: set[Watch] = field(default_factory=set)
    look: asyncio.Task[Shown] | None = None
    """The latest fetch for spectators. A crowd that comes at once shares one."""


class ViewFeed:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._audiences: dict[str, _Audience] = {}
        self._doubt = asyncio.Event()

    async def run(self) -> None:
        self._context.link.on_connect.append(self._doubt_all)
        with self._context.bus.hearing(PartitionTaken, lambda taken: self._doubt_all(taken.partition)):
            while True:
                timer = asyncio.get_running_loop().call_later(_SWEEP_S, self._doubt.set)
                await self._doubt.wait()
                timer.cancel()
                self._doubt.clear()
                since = time.monotonic() - SILENCE_S
                silent = [match for match, audience in self._audiences.items() if audience.heard_at < since]
                for start in range(0, len(silent), _FETCHES_AT_ONCE):
                    await asyncio.gather(*map(self._refresh, silent[start : start + _FETCHES_AT_ONCE]))

    async def start(self, watch: Watch) -> None:
        """Passes on the present snapshot, and then each new one until the match ends. Raises Refusal."""
        if not (audience := self._audiences.get(watch.match)):
            listener = self._context.link.listen(
                view_subject(watch.match), lambda message: self._on_views(watch.match, message.data)
            )
            audience = self._audiences[watch.match] = _Audience(listener, time.monotonic())
        audience.watches.add(watch)
        try:
            self._pass_on(watch, await self._fetch(audience, watch))
        except BaseException:
            self.stop(watch)
            raise

    def is_watched(self, match: str) -> bool:
        return match in self._audiences

    def stop(self, watch: Watch) -> None:
        if audience := self._audiences.get(watch.match):
            audience.watches.discard(watch)
            if not audience.watches:
                audience.listener.close()
                del self._audiences[watch.match]

    def _fetch(self, audience: _Audience, watch: Watch) -> Awaitable[Shown]:
        look = Look(match=watch.match, viewer=watch.viewer)
        if watch.viewer != SPECTATOR:
            return self._context.bus.call(look)
        if not audience.look or audience.look.done():
            audience.look = asyncio.create_task(self._context.bus.call(look))
        return asyncio.shield(audience.look)

    def _on_views(self, match: str, data: bytes) -> None:
        if audience := self._audiences.get(match):
            audience.heard_at = time.monotonic()
            views = unpack_views(data)
            # Players first: a crowd of spectators must not keep them waiting.
            crowd = []
            for watch in list(audience.watches):
                if watch.viewer and watch.viewer in views:
                    self._pass_on(watch, views[watch.viewer])
                else:
                    crowd.append(watch)
            self._tell_crowd(crowd, views[SPECTATOR])

    def _tell_crowd(self, crowd: list[Watch], shown: Shown) -> None:
        """A part at each turn of the loop, so that no player waits for a thousand sockets to be written."""
        for watch in crowd[-_TOLD_AT_ONCE:]:
            self._pass_on(watch, shown)
        del crowd[-_TOLD_AT_ONCE:]
        if crowd:
            asyncio.get_running_loop().call_soon(self._tell_crowd, crowd, shown)

    def _pass_on(self, watch: Watch, shown: Shown) -> None:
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
