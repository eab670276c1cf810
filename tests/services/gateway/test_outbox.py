"""The order in which sockets are written."""

import asyncio
from types import SimpleNamespace

from websockets.protocol import State
from websockets.server import ServerProtocol

from stakehall_gateway.sockets.outbox import Flusher, Outbox


async def test_each_socket_is_written_once_a_turn_and_those_that_await_an_answer_come_first():
    flusher, written = Flusher(), []

    def outbox(name):
        transport = SimpleNamespace(
            write=lambda data: written.append((name, data)),
            is_closing=lambda: False,
            get_write_buffer_size=lambda: 0,
        )
        return Outbox(transport, ServerProtocol(state=State.OPEN), flusher)

    rival, mover = outbox("rival"), outbox("mover")
    rival.put(b"1")
    rival.put(b"2")
    mover.put(b"3", is_awaited=True)
    await asyncio.sleep(0)
    rival.put(b"4")
    await asyncio.sleep(0)

    assert written == [("mover", b"\x81\x013"), ("rival", b"\x81\x011\x81\x012"), ("rival", b"\x81\x014")]
