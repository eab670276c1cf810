import asyncio

import pytest

from stakehall.messages.base import Call, Notice
from stakehall.messages.refusals import Refusal
from stakehall.messages.snapshots import Verbatim
from stakehall.transport.bus import Bus
from stakehall.transport.connection import Connection
from tests.support.hall import eventually, refusal_of


class Repeat(Call[Verbatim]):
    text: str
    times: int = 1

    @property
    def address(self):
        return "parrot"


class Squawk(Notice):
    text: str


async def repeat(call):
    if call.text == "no":
        raise Refusal("forbidden", "not that", word="no")
    if call.text == "crash":
        raise KeyError("the ace of spades")
    return Verbatim(call.text.encode() * call.times)


@pytest.fixture
async def bus(nats_url):
    connection = Connection([nats_url], "test")
    async with connection.running():
        made = Bus(connection)
        await connection.ready()
        yield made


async def test_each_call_gets_its_own_answer_however_large(bus):
    calls = [Repeat(text=f"{number} ", times=600_000 if number % 100 == 0 else 1) for number in range(300)]
    async with bus.answering("parrot", {Repeat: repeat}):
        answers = await asyncio.gather(*(bus.call(call, 60) for call in calls))

    assert [answer.json for answer in answers] == [call.text.encode() * call.times for call in calls]


async def test_a_refusal_comes_back_whole_and_a_fault_tells_nothing(bus):
    async with bus.answering("parrot", {Repeat: repeat}):
        refused, failed = [await refusal_of(bus.call(Repeat(text=text))) for text in ("no", "crash")]

    assert refused.fields == {"code": "forbidden", "detail": "not that", "word": "no"}
    assert failed.fields == {"code": "unavailable", "detail": "the hall failed"}


async def test_a_call_waits_for_its_service_to_come_up_but_not_for_ever(bus):
    early = asyncio.create_task(bus.call(Repeat(text="hello"), 60))
    assert (await refusal_of(bus.call(Repeat(text="anyone?"), 0.1))).code == "unavailable"

    async with bus.answering("parrot", {Repeat: repeat}):
        assert (await early).json == b"hello"


async def test_a_call_that_a_dead_replica_took_is_made_again_when_another_takes_over(bus, nats_url):
    taken = asyncio.Event()
    doomed = Connection([nats_url], "test")
    async with doomed.running():
        doomed.listen("stakehall.call.parrot", lambda _: taken.set())
        await doomed.ready()
        call = asyncio.create_task(bus.call(Repeat(text="hello"), timeout_s=3600))
        await taken.wait()

    while not call.done():
        async with bus.answering("parrot", {Repeat: repeat}):
            await asyncio.wait([call], timeout=0.2)

    assert call.result().json == b"hello"


async def test_an_answer_goes_nowhere_but_to_a_caller(bus):
    strays = []
    bus._connection.listen("journal.>", strays.append)
    async with bus.answering("parrot", {Repeat: repeat}):
        bus._connection.post("stakehall.call.parrot", b'1 Repeat - {"text":"junk"}', "journal.table.0")
        for _ in range(2):
            await bus.call(Repeat(text="behind it"), 60)

    assert strays == []


async def test_a_call_counts_only_at_its_own_address(bus):
    class Elsewhere(Repeat):
        @property
        def address(self):
            return "vault"

    answers = []
    bus._connection.listen("stakehall.answer.thief", answers.append)
    async with bus.answering("parrot", {Elsewhere: repeat}):
        bus._connection.post(
            "stakehall.call.parrot", b'1 Elsewhere - {"text":"gold"}', "stakehall.answer.thief"
        )
        await eventually(lambda: answers)

    assert answers[0].data.startswith(b'1 ! {"code":"unavailable"')


async def test_notices_come_in_order_to_each_hearer_until_it_stops(bus):
    first, second = [], []
    with bus.hearing(Squawk, first.append):
        with bus.hearing(Squawk, second.append):
            for text in "ab":
                bus.announce(Squawk(text=text))
            await eventually(lambda: len(second) == 2)
        bus.announce(Squawk(text="c"))
        await eventually(lambda: len(first) == 3)

    assert [[each.text for each in heard] for heard in (first, second)] == [[*"abc"], [*"ab"]]


async def test_a_dead_connection_takes_no_call_from_the_one_who_serves_an_address(bus, nats_url):
    async with (ghost := Connection([nats_url], "test")).running():
        ghost.listen("stakehall.call.parrot", lambda _: None, queue="replicas")
        ghost.listen("stakehall.call.parrot", (swallowed := []).append)
        with bus.serving("parrot", [Repeat], lambda _, to: bus.answer(to, b"here"), is_shared=False):
            while len(swallowed) < 20:
                assert (await bus.call(Repeat(text="hello"), 20)).json == b"here"
