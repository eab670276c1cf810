"""The frames that the gateway writes. Matchmaking's are in `messages/frames.py`."""

from typing import Literal

import orjson
from pydantic import ConfigDict, Field

from stakehall.messages.calls.lobby import Overview
from stakehall.messages.calls.tournaments import Tournament
from stakehall.messages.frames import SentFrame
from stakehall.messages.refusals import STATUSES
from stakehall.messages.snapshots import Snapshot
from stakehall_gateway.chat import ChatLine


class WelcomeFrame(SentFrame):
    """Answers `hello`."""

    type: Literal["welcome"] = "welcome"
    username: str | None = Field(description="Null for a spectator, and for the admin.")
    now: int


class PongFrame(SentFrame):
    """Answers `ping`."""

    type: Literal["pong"] = "pong"
    now: int


class RefusedFrame(SentFrame):
    """May answer any frame. It also comes before the hall closes a socket whose login has ended.

    Further fields give the facts, such as `cause`, `retry_after_ms`, or the `chat` or `tournament` asked for.
    """

    model_config = ConfigDict(extra="allow")

    type: Literal["refused"] = "refused"
    id: str | None = Field(description="The move's. Null for any other frame.")
    match: str | None
    code: str = Field(description="Stable, for programs.", json_schema_extra={"enum": list(STATUSES)})
    detail: str = Field(description="For people.")


class StateFrame(Snapshot, SentFrame):
    """A snapshot. It answers `watch` and `move`, and comes at each change of a match that is watched.

    `GET /v1/games/{game}/schema` describes its `view` and `events`.
    """

    type: Literal["state"] = "state"
    ack: str | None = Field(None, description="The `id` of the move that it answers. Otherwise left out.")

    @staticmethod
    def around(snapshot: bytes, ack: str | None) -> bytes:
        """The frame for an encoded snapshot, which it would cost every move to parse."""
        opening = b'{"type":"state",' if ack is None else b'{"type":"state","ack":%b,' % orjson.dumps(ack)
        return opening + snapshot[1:]


class ChatFrame(SentFrame):
    """Answers `listen` with the recent lines, and then brings each new one."""

    type: Literal["chat"] = "chat"
    chat: str
    recent: bool = Field(description="True in the answer to `listen`.")
    lines: list[ChatLine]


class OverviewFrame(Overview, SentFrame):
    """The whole lobby. It answers `watch_lobby`, and comes again if news may have been lost."""

    type: Literal["lobby"] = "lobby"


class RefreshFrame(SentFrame):
    """News may have been lost. Read your wallet and `GET /v1/lobby/mine` again."""

    type: Literal["refresh"] = "refresh"


class RenamedFrame(SentFrame):
    """Your name has changed."""

    type: Literal["renamed"] = "renamed"
    username: str


class TournamentStateFrame(SentFrame):
    """Answers `watch_tournament`, and comes after changes."""

    type: Literal["tournament"] = "tournament"
    rounds_from: int = Field(description="How many rounds are left out at the start, since you have them.")
    tournament: Tournament
