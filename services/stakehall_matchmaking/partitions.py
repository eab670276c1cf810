"""Which partition a new match goes into."""

from random import Random

from stakehall.messages.calls.replicas import Alive

SILENCE_MS = 2000
ROTATION_MS = 3_600_000


class PartitionChooser:
    """Each table replica gets an even share of the matches, all in one of its partitions.

    Its pages are then as full as they can be. That partition changes every hour, so all of them grow alike.
    """

    def __init__(self) -> None:
        self._replicas: dict[str, tuple[tuple[int, ...], int]] = {}

    def hear(self, alive: Alive, steady: int) -> None:
        if alive.service == "table":
            self._replicas = {
                name: each for name, each in self._replicas.items() if each[1] > steady - SILENCE_MS
            }
            self._replicas[alive.replica] = () if alive.leaving else tuple(sorted(alive.serving)), steady

    def new_match(self, now: int, steady: int, random: Random) -> str:
        """An id names its partition, so partitions can be added without moving any match."""
        serving = [
            shares for shares, heard in self._replicas.values() if shares and heard > steady - SILENCE_MS
        ]
        shares = random.choice(serving) if serving else (0,)
        return f"{shares[now // ROTATION_MS % len(shares)]}-{random.randbytes(8).hex()}"
