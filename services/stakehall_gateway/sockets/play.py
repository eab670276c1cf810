"""One socket's watches and moves. They take no task: each raises a Refusal at once, or calls `then` later."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import partial

from stakehall.messages.refusals import Refusal
from stakehall.messages.snapshots import EncodedSnapshot
from stakehall.service.views import Then, Watch
from stakehall_gateway.gateway import Gateway
from stakehall_gateway.sockets.frames import MoveFrame, WatchFrame
from stakehall_gateway.sockets.registry import Socket
from stakehall_gateway.sockets.sent_frames import StateFrame


@dataclass(slots=True)
class _Moving:
    """While moves await their answers, states wait too. So none is sent twice, and no version falls."""

    moves: int = 0
    states: list[EncodedSnapshot] = field(default_factory=list)


class SocketMatches:
    def __init__(self, gateway: Gateway, socket: Socket) -> None:
        self.watches: dict[str, Watch] = {}
        self._gateway = gateway
        self._socket = socket
        self._outbox = socket.outbox
        self._pass_on = gateway.names.pass_on
        self._player = socket.player
        self._is_guest = socket.player in gateway.guests.ids
        self._address = socket.address
        self._moving: dict[str, _Moving] = defaultdict(_Moving)

    def watch(self, frame: WatchFrame, then: Then) -> None:
        """Watching again sends the present state again."""
        self._gateway.limits.requests.count(self._player, self._address)
        match = self._gateway.known_match(frame.match)
        watch = Watch(
            match, self._gateway.links.viewer_on(self._socket, frame.key), partial(self._on_shown, match)
        )
        if earlier := self.watches.get(match):
            watch.version = max(0, earlier.version - 1)
            self.unwatch(match)
        self._gateway.limits.watches.take(self._player, self._address)
        self.watches[match] = watch

        def on_begun(refusal: Refusal | None) -> None:
            if refusal and self.watches.get(match) is watch:
                self.unwatch(match)
            then(refusal)

        try:
            self._gateway.views.begin(watch, on_begun)
        except Refusal:
            self.unwatch(match)
            raise

    def unwatch(self, match: str) -> None:
        if watch := self.watches.pop(match, None):
            self._gateway.views.stop(watch)
            self._gateway.limits.watches.give_back(self._player, self._address)

    def close(self) -> None:
        for match in list(self.watches):
            self.unwatch(match)

    def move(self, frame: MoveFrame, then: Then) -> None:
        if not self._player:
            raise Refusal("unauthorized", "a move needs a login; say hello with a token")
        self._gateway.limits.moves.count(self._player)
        match = self._gateway.known_match(frame.match)
        if self._is_guest:
            self._gateway.guests.refuse_in_room(self._player, match)
        call = frame.call(match, self._player)
        self._gateway.bus.send(call, partial(self._on_answer, match, frame.id, then))
        self._moving[match].moves += 1

    def _on_answer(self, match: str, move_id: str, then: Then, outcome: EncodedSnapshot | Refusal) -> None:
        moving = self._moving[match]
        if isinstance(outcome, EncodedSnapshot):
            self._acknowledge(match, moving, outcome, move_id)
        moving.moves -= 1
        if not moving.moves:
            del self._moving[match]
            for shown in moving.states:
                self._pass_on(self._put_state, shown)
        then(outcome if isinstance(outcome, Refusal) else None)

    def _acknowledge(self, match: str, moving: _Moving, shown: EncodedSnapshot, move_id: str) -> None:
        held, moving.states = moving.states, []
        for other in held:
            if other.version < shown.version:
                self._pass_on(self._put_state, other)
            elif other.version > shown.version:
                moving.states.append(other)
        self._pass_on(self._put_state, shown, move_id)
        if shown.over:
            self.unwatch(match)
        elif (watch := self.watches.get(match)) and watch.version < shown.version:
            watch.version = shown.version

    def _put_state(self, shown: EncodedSnapshot, ack: str | None = None) -> None:
        frame = StateFrame.around(self._gateway.names.in_snapshot(shown.json), ack)
        self._outbox.put(frame, is_awaited=ack is not None)

    def _on_shown(self, match: str, shown: EncodedSnapshot) -> None:
        if moving := self._moving.get(match):
            moving.states.append(shown)
        else:
            self._pass_on(self._put_state, shown)
        if shown.over:
            self.unwatch(match)
