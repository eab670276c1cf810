"""The frames that a client may send, whose unknown fields are ignored, and the kinds that it is sent."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

from stakehall.messages.calls.lobby_news import NewsKind
from stakehall_gateway.http.bodies import MoveBody

SentKind = Literal[
    "welcome", "pong", "refused", "state", "chat", "lobby", "refresh", "renamed", "tournament", NewsKind
]
"""The `type` of each frame that the hall sends."""

Match = Annotated[str, Field(max_length=64)]
Key = Annotated[str | None, Field(max_length=64)]
"""From the link to a private match."""


class _Frame(BaseModel):
    model_config = ConfigDict(strict=True, extra="ignore")


class Hello(_Frame):
    type: Literal["hello"]
    token: str | None = Field(None, max_length=256)
    hidden: bool = False
    passive: bool = False


class WatchFrame(_Frame):
    type: Literal["watch", "unwatch"]
    match: Match
    key: Key = None


class MoveFrame(MoveBody, _Frame):
    model_config = _Frame.model_config

    type: Literal["move"]
    match: Match


class LobbyFrame(_Frame):
    type: Literal["watch_lobby", "unwatch_lobby"]


class ListenFrame(_Frame):
    type: Literal["listen", "unlisten"]
    chat: Match
    key: Key = None


class TournamentFrame(_Frame):
    type: Literal["watch_tournament", "unwatch_tournament"]
    tournament: Match
    key: Key = None


class VisibilityFrame(_Frame):
    """A player whose sockets are all hidden is not looking, and so gets their notices."""

    type: Literal["visibility"]
    hidden: bool


class Ping(_Frame):
    """For browsers, which cannot send a WebSocket ping."""

    type: Literal["ping"]


Frame = Hello | WatchFrame | MoveFrame | ListenFrame | LobbyFrame | TournamentFrame | VisibilityFrame | Ping

FRAMES: TypeAdapter[Frame] = TypeAdapter(Annotated[Frame, Field(discriminator="type")])
