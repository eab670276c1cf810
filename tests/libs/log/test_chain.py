import pytest

from stakehall.log import Chain
from stakehall.store.streams import Conflict
from stakehall.transport.connection import Connection
from stakehall.store.streams import Stream
from stakehall.messages.base import Record, Unreadable


class Note(Record):
    text: str


@pytest.fixture
async def stream(nats_url):
    connection = Connection([nats_url], "test")
    async with connection.running():
        made = Stream(connection, "NOTES", "notes.*")
        await made.ensure()
        yield made


def following(chain, text):
    return Note(n=chain.head.n + 1, at=0, prev=chain.head.hash, text=text).encode()


async def texts(stream, subject="notes.a"):
    return [note.text async for note, _ in Chain(stream, subject, Note).records()]


@pytest.mark.parametrize("count", [0, 3, 60])
async def test_a_subject_reads_back_in_order_among_others(count, stream):
    chains = [Chain(stream, f"notes.{name}", Note) for name in "ab"]
    for number in range(count):
        for chain in chains:
            await chain.append(following(chain, f"{chain.subject} {number}"))

    assert await texts(stream) == [f"notes.a {number}" for number in range(count)]


async def test_of_two_writers_the_second_is_refused(stream):
    first, second = (Chain(stream, "notes.a", Note) for _ in range(2))
    await first.append(following(first, "first"))

    with pytest.raises(Conflict):
        await second.append(following(second, "second"))
    assert await texts(stream) == ["first"]


async def test_when_both_get_through_the_first_wins_and_the_other_finds_out(stream, monkeypatch):
    first, second = (Chain(stream, "notes.a", Note) for _ in range(2))
    await first.append(following(first, "first"))
    append = Stream.append
    with monkeypatch.context() as as_in_a_change_of_leader, pytest.raises(Conflict):
        as_in_a_change_of_leader.setattr(stream.connection, "replicas", 3)
        as_in_a_change_of_leader.setattr(Stream, "append", lambda *given: append(*given[:3], None))
        await second.append(following(second, "second"))

    heir = Chain(stream, "notes.a", Note)
    await heir.load()
    await heir.append(following(heir, "next"))
    assert await texts(stream) == ["first", "next"]


@pytest.mark.parametrize(("n", "cause"), [(2, "does not hold the hash"), (3, "record 2 is missing")])
async def test_a_break_in_the_chain_is_never_read_past(n, cause, stream):
    chain = Chain(stream, "notes.a", Note)
    await chain.append(following(chain, "first"))
    await chain.append(Note(n=n, at=0, prev="0" * 64, text="forged").encode())

    with pytest.raises(Unreadable, match=cause):
        await texts(stream)


STRAYS = [b'{"stream":"NOTES","seq":7}', b"", b"+ACK", b"\xff", b"[1]", b'{"config":{"prev":"x","v":1}}']


@pytest.mark.parametrize("count", [0, 2, 30])
async def test_strays_are_passed_over_by_a_writer_and_by_every_way_of_reading(count, stream):
    writer = Chain(stream, "notes.a", Note)
    for number in range(count + 1):
        if number:
            await writer.append(following(writer, str(number)))
        for stray in STRAYS if number in (0, count) else STRAYS[:1]:
            await stream.append("notes.a", stray, None)

    loaded, jumped, sought = (Chain(stream, "notes.a", Note) for _ in range(3))
    assert await loaded.load() == await jumped.jump_to_end()
    assert loaded.head == jumped.head == writer.head
    await jumped.append(following(jumped, "last"))
    with pytest.raises(Conflict):
        await writer.append(following(writer, "late"))
    assert await texts(stream) == [*map(str, range(1, count + 1)), "last"]
    await sought.seek(count + 1)
    assert (await sought.load()).text == "last"


@pytest.mark.parametrize(
    "harm",
    [lambda data: data[:9], lambda data: data[1:], lambda data: data.replace(b'"v":2,"n":2', b'"m":2')],
    ids=["cut short", "beheaded", "garbled"],
)
async def test_a_damaged_record_is_not_taken_for_a_stray_even_at_the_end(harm, stream):
    chain = Chain(stream, "notes.a", Note)
    await chain.append(following(chain, "first"))
    await chain.append(harm(following(chain, "second")))

    with pytest.raises(Unreadable, match="malformed"):
        await texts(stream)


async def test_a_stray_in_the_place_of_a_record_hides_no_break(stream):
    chain = Chain(stream, "notes.a", Note)
    await chain.append(STRAYS[0])
    await chain.append(following(chain, "second"))

    with pytest.raises(Unreadable, match="record 1 is missing"):
        await texts(stream)


async def test_any_record_can_be_sought(stream):
    chain, other = Chain(stream, "notes.a", Note), Chain(stream, "notes.b", Note)
    for number in range(1, 10):
        await chain.append(following(chain, str(number)))
        for _ in range(number % 3):
            await other.append(following(other, "between"))

    for number in range(1, 10):
        reader = Chain(stream, "notes.a", Note)
        await reader.seek(number)
        assert [int(note.text) async for note, _ in reader.records()] == list(range(number, 10))
