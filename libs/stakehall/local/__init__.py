"""A hall on one machine: its data folder, and the nats-server that keeps its store there."""

from stakehall.local.access import own_server, reach_server
from stakehall.local.errors import LocalError
from stakehall.local.folder import DataFolder
from stakehall.local.program import find_nats_server

__all__ = ["DataFolder", "LocalError", "find_nats_server", "own_server", "reach_server"]
