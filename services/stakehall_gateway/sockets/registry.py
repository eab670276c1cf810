"""The sockets open at this gateway. Each stays open only as long as its login holds."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass, field

from stakehall.messages.records.privacy import ADMIN
from stakehall.messages.refusals import Refusal, Unavailable
from stakehall.transport.waiting import wait_or_timeout
from stakehall_gateway.sockets.outbox import Outbox

RECHECK_S = 120.0
"""For a token that has expired."""

_SWEEP_S = 1.0


@dataclass(eq=False)
class Socket:
    outbox: Outbox
    player: str
    """Empty for a spectator, and for the admin."""
    address: str
    token: str | None = field(repr=False)
    is_admin: bool = False
    is_hidden: bool = False
    """As in a tab that is not on screen. Its player is then not looking."""
    is_passive: bool = False
    """A client's own, for its reveals. It is no sign that its player is here."""
    check_at: float = field(default_factory=lambda: time.monotonic() + RECHECK_S)
    links: tuple[str, ...] = ()
    """A tag for each link for watching that it has shown."""

    @property
    def viewer(self) -> str:
        """Who it is to a match, when it shows no link."""
        return ADMIN if self.is_admin else self.player

    def cut_off(self, refusal: Refusal) -> None:
        self.outbox.put_refusal(refusal)
        self.outbox.close()


class Sockets:
    def __init__(self, identify: Callable[[str], Awaitable[str]]) -> None:
        """`identify` refuses a token that no longer holds."""
        self.on_presence: list[Callable[[str], None]] = []
        """Each is told of a player whose first socket here has opened, or whose last has closed."""
        self.on_attention: list[Callable[[str], None]] = []
        """Each is told of a player when any socket of theirs opens, closes, or is hidden or shown."""
        self._identify = identify
        self._by_player: dict[str, set[Socket]] = {}
        self._doubted = asyncio.Event()

    def __iter__(self) -> Iterator[Socket]:
        return (socket for sockets in self._by_player.values() for socket in sockets)

    def players(self) -> list[str]:
        """Those who are here."""
        return list(filter(self.is_here, self._by_player))

    def is_here(self, player: str) -> bool:
        return any(not socket.is_passive for socket in self._by_player.get(player, ()))

    def of(self, player: str) -> list[Socket]:
        return list(self._by_player.get(player, ()))

    def add(self, socket: Socket) -> None:
        was_here = self.is_here(socket.player)
        self._by_player.setdefault(socket.player, set()).add(socket)
        if not (was_here or socket.is_passive):
            self._tell_of(socket.player)
        self.note_attention(socket)

    def remove(self, socket: Socket) -> None:
        self._by_player[socket.player].remove(socket)
        if not self._by_player[socket.player]:
            del self._by_player[socket.player]
        if not (socket.is_passive or self.is_here(socket.player)):
            self._tell_of(socket.player)
        self.note_attention(socket)

    def note_attention(self, socket: Socket) -> None:
        for listener in self.on_attention:
            listener(socket.player)

    def doubt(self, player: str) -> None:
        for socket in self.of(player):
            socket.check_at = 0
            self._doubted.set()

    async def run(self) -> None:
        while True:
            await wait_or_timeout(self._doubted, _SWEEP_S)
            self._doubted.clear()
            now = time.monotonic()
            due = [socket for socket in self if socket.token and socket.check_at <= now]
            for socket in sorted(due, key=lambda socket: socket.check_at):
                await self._check(socket)

    def _tell_of(self, player: str) -> None:
        for listener in self.on_presence:
            listener(player)

    async def _check(self, socket: Socket) -> None:
        socket.check_at = time.monotonic() + RECHECK_S
        try:
            await self._identify(socket.token or "")
        except Unavailable:
            socket.check_at = 0
        except Refusal as refusal:
            socket.cut_off(refusal)
