"""A connection outlives its server."""

import asyncio

from deploy.local.member import HOST, Member, free_port
from stakehall.messages.base import Call, Done
from stakehall.store.journal import Journal
from stakehall.transport.bus import Bus
from stakehall.transport.connection import AWAY, Connection
from tests.support.hall import eventually, refusal_of
from tests.support.nats import nats_program


class Knock(Call[Done]):
    is_answered: bool = True

    @property
    def address(self):
        return "door"


async def knock(call):
    return Done() if call.is_answered else await asyncio.Future()


async def test_calls_fail_at_once_while_it_is_away_and_everything_works_when_it_is_back(tmp_path):
    port = free_port()
    command = [nats_program(), "-a", HOST, "-p", str(port), "-js", "-sd", tmp_path / "store"]
    server = Member("nats", "nats", command, {}, tmp_path / "nats")
    connection = Connection([f"nats://{HOST}:{port}"], "test")
    bus, journal = Bus(connection), Journal(connection, "notes")
    server.start()
    try:
        async with connection.running(), bus.answering("door", {Knock: knock}):
            await journal.ensure()
            first = await journal.append(0, [b"note 0 {}"])
            hanging = asyncio.create_task(refusal_of(bus.call(Knock(is_answered=False), 3600)))
            await bus.call(Knock(), 60)

            server.process.terminate()
            await asyncio.to_thread(server.wait)

            assert (await hanging).detail == (await refusal_of(bus.call(Knock(), 3600))).detail == AWAY
            assert (await refusal_of(journal.append(0, [b"note 0 {}"]))).detail == AWAY
            server.start()
            await eventually(lambda: connection.connected)
            assert await bus.call(Knock(), 60) == Done()
            assert (await journal.append(0, [b"note 0 {}"])).prev == first.head.hash
    finally:
        server.process.terminate()
        server.wait()
