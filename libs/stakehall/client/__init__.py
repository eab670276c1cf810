"""A typed async client for the gateway. It retries and reconnects by itself, and never plays a move twice."""

from stakehall.client.api import Client
from stakehall.client.live import Live
from stakehall.events.lobby import Table
from stakehall.events.refusals import Refusal, Unavailable
from stakehall.events.snapshots import Outcome, Snapshot
from stakehall.events.wallet_calls import Balance

__all__ = ["Balance", "Client", "Live", "Outcome", "Refusal", "Snapshot", "Table", "Unavailable"]
