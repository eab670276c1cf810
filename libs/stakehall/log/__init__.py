"""NATS and JetStream: calls, hash-chained logs, buckets and leases. Nothing else imports nats."""

from stakehall.log.access import Access
from stakehall.log.blobs import Blobs
from stakehall.log.buckets import Bucket
from stakehall.log.bus import Bus, Handlers
from stakehall.log.chain import Chain
from stakehall.log.faults import describe
from stakehall.log.leases import Lease, Leases
from stakehall.log.link import Link, Listener
from stakehall.log.making import make_streams
from stakehall.log.mirror import Mirror
from stakehall.log.naps import nap
from stakehall.log.pending import resolve
from stakehall.log.reading import follow, read
from stakehall.log.roster import Roster
from stakehall.log.streams import Conflict, Stored, Stream
from stakehall.log.wire import Incoming

__all__ = [
    "Access",
    "Blobs",
    "Bucket",
    "Bus",
    "Chain",
    "Conflict",
    "Handlers",
    "Incoming",
    "Lease",
    "Leases",
    "Link",
    "Listener",
    "Mirror",
    "Roster",
    "Stored",
    "Stream",
    "describe",
    "follow",
    "make_streams",
    "nap",
    "read",
    "resolve",
]
