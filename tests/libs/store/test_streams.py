import pytest

from stakehall.store.streams import Stream


@pytest.mark.parametrize("count", [0, 3, 80])
async def test_a_subject_reads_back_in_order_among_others_and_leaves_no_consumer(connection, count):
    await (stream := Stream(connection, "NOTES", "notes.*")).ensure()
    for number in range(count):
        for name in "ab":
            await stream.append(f"notes.{name}", b"%d" % number)

    async def read(**bounds):
        return [int(each.data) async for some in stream.read(subject="notes.a", **bounds) for each in some]

    assert await read() == list(range(count))
    assert await read(after=2, until=100) == list(range(1, min(count, 50)))
    assert (await stream.info()).state.consumer_count == 0
