"""The socket frames that matchmaking writes. The gateway's own are in its `sockets/sent_frames.py`."""

from typing import Literal

from pydantic import Field

from stakehall.messages.base import Message
from stakehall.messages.calls.lobby import LiveMatch, Waiting
from stakehall.messages.naming import BotAccounts
from stakehall.messages.records.lobby import Table
from stakehall.messages.records.tickets import Ticket
from stakehall.messages.records.tournaments import TournamentStage

TournamentEvent = Literal[
    "announced", "invited", "entrants", "started", "withdrawn", "ended", "called_off", "reversed"
]


class SentFrame(Message):
    """A frame that the hall sends. /asyncapi.json describes every subclass, with its docstring."""

    type: str


class TableFrame(SentFrame):
    """A table has changed. For its players and, if it is listed, for those who follow the lobby."""

    type: Literal["table"] = "table"
    table: Table


class InvitedFrame(SentFrame):
    """You are invited to a table."""

    type: Literal["invited"] = "invited"
    table: Table


class RematchFrame(SentFrame):
    """A rival offers you a rematch at this table."""

    type: Literal["rematch_offered"] = "rematch_offered"
    table: Table


class TicketFrame(SentFrame):
    """Your ticket for a quick match has changed."""

    type: Literal["ticket"] = "ticket"
    ticket: Ticket


class QueueFrame(Waiting, SentFrame):
    """How many tickets wait on these terms. For those who follow the lobby."""

    type: Literal["queue"] = "queue"


class MatchStartedFrame(LiveMatch, SentFrame):
    """A match has started. For its players and, if it is public, for those who follow the lobby."""

    type: Literal["match_started"] = "match_started"


class MatchEndedFrame(SentFrame):
    """A match is over and paid. For its players and, if it is public, for those who follow the lobby."""

    type: Literal["match_ended"] = "match_ended"
    match: str
    players: tuple[str, ...]
    bot_accounts: BotAccounts = ()
    winners: tuple[int, ...] = Field(description="Seats.")
    reason: str
    called_off: bool


class MatchReversedFrame(SentFrame):
    """The admin has undone a match's payout. For every socket, or for a private match's players."""

    type: Literal["match_reversed"] = "match_reversed"
    match: str


class WalletFrame(SentFrame):
    """Your wallet has changed. Read it again."""

    type: Literal["wallet"] = "wallet"


class TournamentHeading(Message):
    id: str
    name: str
    game: str
    state: TournamentStage


class TournamentNewsFrame(SentFrame):
    """For those whom it concerns and, if the tournament is public, for those who follow the lobby."""

    type: Literal["tournament_news"] = "tournament_news"
    event: TournamentEvent
    tournament: TournamentHeading
