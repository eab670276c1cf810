"""A typed async client for the gateway. It retries and reconnects by itself, and never plays a move twice."""

from stakehall.client.api import Client
from stakehall.client.bot import Bot, run_bot
from stakehall.client.live import Live
from stakehall.client.pledges import DealWarning, KeptShuffle
from stakehall.messages.calls.tournaments import Tournament
from stakehall.messages.calls.wallet import Balance
from stakehall.messages.records.lobby import Table
from stakehall.messages.refusals import Refusal, Unavailable
from stakehall.messages.snapshots import Outcome, Snapshot
from stakehall.signing.notes import BadNote

__all__ = [
    "BadNote",
    "Balance",
    "Bot",
    "Client",
    "DealWarning",
    "KeptShuffle",
    "Live",
    "Outcome",
    "Refusal",
    "Snapshot",
    "Table",
    "Tournament",
    "Unavailable",
    "run_bot",
]
