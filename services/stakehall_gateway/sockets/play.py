"""One socket's watches and moves."""

from dataclasses import dataclass, field

from stakehall.events.refusals import Refusal
from stakehall.events.snapshots import Shown
from stakehall.events.table_calls import Move
from stakehall.service import Watch
from stakehall_gateway.gateway import Gateway
from stakehall_gateway.sockets.frames import MoveFrame
from stakehall_gateway.sockets.registry import Socket


@dataclass(slots=True)
class _Moving:
    """While moves await their answers, states wait too. So none is sent twice, and no version falls."""

    moves: int = 0
    states: list[Shown] = field(default_factory=list)


class Play:
    def __init__(self, gateway: Gateway, socket: Socket) -> None:
        self.watches: dict[str, Watch] = {}
        self._gateway = gateway
        self._outbox = socket.outbox
        self._viewer = socket.player
        self._address = socket.address
        self._moving: dict[str, _Moving] = {}

    async def watch(self, match: str) -> None:
        """Watching again sends the present state again."""
        self._gateway.limits.requests.count(self._viewer, self._address)
        watch = Watch(
            self._gateway.known_match(match), self._viewer, lambda shown: self._on_shown(match, shown)
        )
        if earlier := self.watches.get(match):
            watch.version = max(0, earlier.version - 1)
            self.unwatch(match)
        self._gateway.limits.watches.take(self._viewer, self._address)
        self.watches[match] = watch
        try:
            await self._gateway.views.start(watch)
        except Refusal:
            if self.watches.get(match) is watch:
                self.unwatch(match)
            raise

    def unwatch(self, match: str) -> None:
        if watch := self.watches.pop(match, None):
            self._gateway.views.stop(watch)
            self._gateway.limits.watches.give_back(self._viewer, self._address)

    def close(self) -> None:
        for match in list(self.watches):
            self.unwatch(match)

    async def move(self, frame: MoveFrame) -> None:
        if not self._viewer:
            raise Refusal("unauthorized", "a move needs a login; say hello with a token")
        self._gateway.limits.moves.count(self._viewer)
        match = self._gateway.known_match(frame.match)
        call = Move(match=match, player=self._viewer, id=frame.id, move=frame.move, turn=frame.turn)
        moving = self._moving.setdefault(match, _Moving())
        moving.moves += 1
        try:
            self._acknowledge(match, moving, await self._gateway.bus.call(call), frame.id)
        finally:
            moving.moves -= 1
            if not moving.moves:
                del self._moving[match]
                for shown in moving.states:
                    self._outbox.put_state(shown)

    def _acknowledge(self, match: str, moving: _Moving, shown: Shown, move_id: str) -> None:
        for earlier in moving.states:
            if earlier.version < shown.version:
                self._outbox.put_state(earlier)
        moving.states = [later for later in moving.states if later.version > shown.version]
        self._outbox.put_state(shown, ack=move_id)
        if shown.over:
            self.unwatch(match)
        elif watch := self.watches.get(match):
            watch.version = max(watch.version, shown.version)

    def _on_shown(self, match: str, shown: Shown) -> None:
        if moving := self._moving.get(match):
            moving.states.append(shown)
        else:
            self._outbox.put_state(shown)
        if shown.over:
            self.unwatch(match)
