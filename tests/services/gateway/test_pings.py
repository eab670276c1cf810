"""When a socket is pinged, and when it is given up."""

from types import SimpleNamespace
from unittest.mock import Mock

from websockets.protocol import State

from stakehall_gateway.sockets.outbox import Flusher
from stakehall_gateway.sockets.protocol import SocketProtocol

PONG = b"\x8a\x80\x00\x00\x00\x00"


async def test_only_a_silent_socket_is_pinged_and_it_is_closed_40_s_after_its_last_word():
    now, timers, transport = 0, [], Mock(**{"is_closing.return_value": False})
    transport.get_write_buffer_size.return_value = 0
    socket = SocketProtocol(SimpleNamespace(flusher=Flusher()), set())
    socket._loop = SimpleNamespace(
        time=lambda: now, call_later=lambda wait, then: timers.append((now + wait, then))
    )
    socket.connection_made(transport)
    socket._start_codec(State.OPEN)
    pings = []
    while not transport.abort.called:
        if now in (0, 15, 30, 51):
            socket.data_received(PONG)
        if timers[0][0] <= now:
            timers.pop(0)[1]()
        pings += [now] * len(socket._codec.data_to_send())
        now += 1
    assert (pings, now - 1) == ([50, 70], 90)
