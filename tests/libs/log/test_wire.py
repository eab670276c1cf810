"""The bytes that NATS sends, cut anywhere."""

import pytest

from stakehall.log.wire import FIRST_SID, Incoming, Splitter

OURS = FIRST_SID + 1
STREAM = b"".join(
    [
        b"MSG a.b %d 14\r\nPING\r\nMSG x 1\n\r\n" % OURS,
        b"PING\r\n",
        b"MSG blob 7 inbox 2\r\nhi\r\n",
        b"HMSG a.c %d back.1 18 20\r\nNATS/1.0\r\nA: b\r\n\r\n{}\r\n" % OURS,
        b"HMSG a.d %d  32 32\r\nNATS/1.0 408 Request Timeout\r\n\r\n\r\n" % OURS,
        b"MSG a.e %d back.2 0\r\n\r\n" % OURS,
    ]
)
HEARD = [
    Incoming("a.b", "", b"PING\r\nMSG x 1\n", ""),
    "ping",
    (7, b"blob", b"inbox", b"hi"),
    Incoming("a.c", "back.1", b"{}", ""),
    Incoming("a.d", "", b"", "408 Request Timeout"),
    Incoming("a.e", "back.2", b"", ""),
]


class Ear(list):
    """Hears both what we are delivered and what nats-py's parser tells its client."""

    def deliver(self, sid, message):
        assert sid == OURS
        self.append(message)

    async def _process_ping(self):
        self.append("ping")

    async def _process_msg(self, sid, subject, reply, data, _headers):
        self.append((sid, subject, reply, data))


@pytest.mark.parametrize("size", [1, 2, 3, 7, 40, len(STREAM)])
async def test_every_message_reaches_its_owner_whole_and_in_order(size):
    splitter = Splitter(ear := Ear(), ear.deliver)
    for start in range(0, len(STREAM), size):
        await splitter.parse(STREAM[start : start + size])

    assert ear == HEARD


async def test_half_a_message_is_dropped_with_its_connection():
    splitter = Splitter(ear := Ear(), ear.deliver)
    await splitter.parse(STREAM[:25])
    splitter.reset()
    await splitter.parse(STREAM)

    assert ear == HEARD
