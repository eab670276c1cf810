"""How the replicas of a service know of one another."""

from stakehall.events.base import Notice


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
