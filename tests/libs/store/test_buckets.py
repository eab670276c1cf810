from stakehall.messages.base import Versioned
from stakehall.store.buckets import Bucket
from stakehall.transport.connection import Connection


async def test_a_stray_on_a_key_counts_as_its_deletion_and_spoils_no_other(nats_url):
    connection = Connection([nats_url], "test")
    async with connection.running():
        bucket = Bucket(connection, "THINGS", Versioned)
        await bucket.stream.ensure()
        for key in ("hit", "spared"):
            await bucket.put(key, Versioned())

        seq = await bucket.stream.append("$KV.THINGS.hit", b'{"stream":"CHAT", "seq":1}', None)

        assert await bucket.entry("hit") == (None, seq)
        assert await bucket.items() == {"spared": Versioned()}
