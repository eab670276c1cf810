"""The copy that a repair keeps of what it found."""

import gzip
from contextlib import aclosing
from typing import BinaryIO

from stakehall.store.layout import stream_subjects
from stakehall.store.streams import Stream
from stakehall.transport.connection import Connection


async def copy_store(connection: Connection, file: BinaryIO) -> None:
    """A gzip of every message that can still be read, each after a line `STREAM SEQUENCE SUBJECT LENGTH`."""
    with gzip.GzipFile("", "wb", compresslevel=1, fileobj=file) as packed:
        for name in sorted(await stream_subjects(connection)):
            if name.startswith("OBJ_"):  # saved states hold nothing that their journals do not
                continue
            async with aclosing(Stream(connection, name, "").read()) as batches:
                async for messages in batches:
                    for each in messages:
                        packed.write(
                            f"{name} {each.seq} {each.subject} {len(each.data)}\n".encode()
                            + each.data
                            + b"\n"
                        )
