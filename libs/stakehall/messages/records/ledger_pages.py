"""How the ledger's pages carry requests, each under its subject and before the batch that books it.

The wallet's own requests are one line of JSON each. Format 1 also booked strays and malformed messages, which
keep their place in the count and their hash. Such bytes are stored as a JSON string of base64. If they are
long, `part` records with the first pieces come before it, and may be on earlier pages.
"""

from base64 import b64decode, b64encode

from stakehall.messages.base import Unreadable
from stakehall.messages.records.pages import Page, PageRecord

REQUEST_KEY = "stakes."
"""Every request's subject starts with it."""
PART_KEY = "part"

_PIECE_BYTES = 150_000


def request_records(subject: str, data: bytes) -> list[PageRecord]:
    """The records that carry one request, whatever its bytes are."""
    if data.startswith(b"{") and b"\n" not in data and len(data) <= _PIECE_BYTES:
        return [PageRecord(subject, 0, data)]
    *parts, last = (
        b'"%b"' % b64encode(data[start : start + _PIECE_BYTES])
        for start in range(0, len(data) or 1, _PIECE_BYTES)
    )
    return [*(PageRecord(PART_KEY, 0, part) for part in parts), PageRecord(subject, 0, last)]


class RequestReader:
    """Takes the ledger's pages in order."""

    def __init__(self) -> None:
        self._parts = b""

    def requests_in(self, page: Page) -> list[tuple[str, bytes]]:
        """The subject and bytes of each. Raises Unreadable."""
        requests = []
        for key, _, data in page.records_starting(REQUEST_KEY, f"{PART_KEY} "):
            try:
                self._parts += b64decode(data[1:-1], validate=True) if data.startswith(b'"') else data
            except ValueError:
                raise Unreadable("a request is neither JSON nor base64") from None
            if key != PART_KEY:
                requests.append((key, self._parts))
                self._parts = b""
        return requests
