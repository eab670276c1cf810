"""Segments in an S3 bucket. The server, the region and the credentials come from the AWS_* variables."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta

from obstore.exceptions import BaseError
from obstore.store import S3Store

from stakehall.store.archive.storage import PATIENCE_S, OutOfReach, SegmentStorage

_CONNECT = timedelta(seconds=2)


class S3Storage(SegmentStorage):
    def __init__(self, url: str) -> None:
        # Without them obstore would ask the cloud's metadata address, and wait for it.
        if not (os.environ.get("AWS_ACCESS_KEY_ID") and os.environ.get("AWS_SECRET_ACCESS_KEY")):
            raise OutOfReach("set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY")
        with _explained():
            self._store = S3Store.from_url(
                url,
                client_options={
                    "allow_http": True,  # only if AWS_ENDPOINT_URL says so
                    "connect_timeout": _CONNECT,
                    "timeout": timedelta(seconds=PATIENCE_S),
                },
                retry_config={"max_retries": 3, "retry_timeout": 2 * _CONNECT},
            )

    async def read(self, name: str, span: tuple[int, int] | None = None) -> bytes | None:
        with _explained(), suppress(FileNotFoundError):
            if not span:
                return bytes(await (await self._store.get_async(name)).bytes_async())
            try:
                return bytes(await self._store.get_range_async(name, start=span[0], end=span[1]))
            except BaseError:
                if (await self._store.head_async(name))["size"] < span[1]:  # a file that was cut short
                    return b""
                raise
        return None

    async def write(self, name: str, data: bytes) -> None:
        with _explained():
            await self._store.put_async(name, data, use_multipart=False)

    async def names(self, folder: str) -> list[str] | None:
        with _explained():
            return [each["path"] for each in await self._store.list(folder).collect_async()] or None


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except (BaseError, OSError) as error:
        answer = re.search(r"<Code>(\w{1,64})</Code>|status code: (\d{3})", str(error))
        cause = f"answers {answer[1] or answer[2]}" if answer else "does not answer"
        raise OutOfReach(f"its S3 server {cause}; check `archive_url` and the AWS_* variables") from None
