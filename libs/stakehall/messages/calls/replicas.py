"""How the replicas of a service know of one another."""

from stakehall.messages.base import Notice


class Alive(Notice):
    """Sent twice a second, and at once when anything in it changes."""

    service: str
    replica: str
    shares: int
    """How many pieces the service's work is in."""
    held: tuple[int, ...]
    serving: tuple[int, ...]
    """Those of them that are loaded and answering."""
    leaving: bool = False


PULSE_S = 1.0


class Pulse(Notice):
    """Sent by every process, with a lease or without."""

    service: str
    replica: str
    release: str
    positions: dict[str, int]
    """How far it has got in each stream that it follows."""
    write_fault: str | None = None
    """Why the store takes no writes from it."""
    stuck: tuple[str, ...] = ()
    """The streams that will take no writes until their server restarts."""
    damage: str | None = None
    """The first damage that it has found in the store."""
    key_fault: str | None = None
    """Why it cannot sign receipts."""
    kept_history: tuple[str, ...] = ()
    """The parts of history that it keeps."""


class NowServing(Notice):
    """Calls to this address that are still unanswered may have gone to a replica that has died."""

    address: str


class Appended(Notice):
    """A stream that other processes follow has a new message."""

    stream: str
