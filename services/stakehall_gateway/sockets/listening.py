"""The chats that one socket listens to."""

from stakehall.messages.naming import name_lists
from stakehall.messages.refusals import Refusal
from stakehall_gateway.chat import ChatLine
from stakehall_gateway.gateway import Gateway
from stakehall_gateway.sockets.registry import Socket
from stakehall_gateway.sockets.sent_frames import ChatFrame

MAX_CHATS = 32


class _Ear:
    """Sends each line once and in order. Those that come while the recent ones are fetched wait for them."""

    def __init__(self, gateway: Gateway, socket: Socket, match: str) -> None:
        self._gateway = gateway
        self._socket = socket
        self._match = match
        self._early: list[ChatLine] | None = []
        self._last_id = 0

    def __call__(self, line: ChatLine) -> None:
        if self._early is not None:
            self._early.append(line)
        elif line.id > self._last_id:
            self._send([line], recent=False)

    def begin(self, recent: list[ChatLine]) -> None:
        early, self._early = self._early or [], None
        self._send(recent, recent=True)
        for line in early:
            self(line)

    def _send(self, lines: list[ChatLine], *, recent: bool) -> None:
        self._last_id = lines[-1].id if lines else 0
        if not ((lines := self._gateway.chat.unmuted(lines, self._socket.player)) or recent):
            return
        frame = ChatFrame(chat=self._match, recent=recent, lines=lines)
        self._gateway.names.pass_on(self._put, frame.encode())

    def _put(self, frame: bytes) -> None:
        self._socket.outbox.put(self._gateway.names.in_json(frame, name_lists))


class Listening:
    def __init__(self, gateway: Gateway, socket: Socket) -> None:
        self._gateway = gateway
        self._socket = socket
        self._ears: dict[str, _Ear] = {}

    async def listen(self, match: str, key: str | None) -> None:
        """Listening again sends the recent lines again."""
        self.unlisten(match)
        ear = _Ear(self._gateway, self._socket, match)
        try:
            self._gateway.limits.requests.count(self._socket.player, self._socket.address)
            self._add(match, ear)
            viewer = self._gateway.links.viewer_on(self._socket, key)
            await self._gateway.check_listener(match, viewer)  # the ear is silent so far
            recent = await self._gateway.chat.recent(match)
        except Refusal:
            if self._ears.get(match) is ear:
                self.unlisten(match)
            raise
        if self._ears.get(match) is ear:
            ear.begin(recent)

    def unlisten(self, match: str) -> None:
        if ear := self._ears.pop(match, None):
            self._gateway.chat.unlisten(match, ear)

    def close(self) -> None:
        for match in list(self._ears):
            self.unlisten(match)

    def _add(self, match: str, ear: _Ear) -> None:
        if len(self._ears) >= MAX_CHATS:
            raise Refusal("invalid", f"a socket listens to at most {MAX_CHATS} chats; unlisten one")
        self._ears[match] = ear
        self._gateway.chat.listen(match, ear)
