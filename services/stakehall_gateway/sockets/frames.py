"""The frames that a client may send. Unknown fields are ignored."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

from stakehall_gateway.http.bodies import MoveBody

Match = Annotated[str, Field(max_length=64)]
Key = Annotated[str | None, Field(max_length=64, description="From the link to what is private.")]


class _Frame(BaseModel):
    model_config = ConfigDict(strict=True, extra="ignore")


class Hello(_Frame):
    """The first frame. The answer is `welcome`, or `refused` and a close."""

    type: Literal["hello"]
    token: str | None = Field(None, max_length=256, description="A spectator sends none.")
    hidden: bool = Field(False, description="As in `visibility`.")
    passive: bool = Field(False, description="If true, the socket is no sign that its player is here.")


class WatchFrame(_Frame):
    """`watch` brings a `state` at once, and at each change until the match ends or you `unwatch`."""

    type: Literal["watch", "unwatch"]
    match: Match
    key: Key = None


class MoveFrame(MoveBody, _Frame):
    """The answer is a `state` with this `id` as its `ack`, or `refused`."""

    model_config = _Frame.model_config

    type: Literal["move"]
    match: Match


class LobbyFrame(_Frame):
    """`watch_lobby` brings a `lobby`, and then its news until you `unwatch_lobby`."""

    type: Literal["watch_lobby", "unwatch_lobby"]


class ListenFrame(_Frame):
    """`listen` brings the `chat` frames of a match, a room or a tournament, until you `unlisten`."""

    type: Literal["listen", "unlisten"]
    chat: Match
    key: Key = None


class TournamentFrame(_Frame):
    """`watch_tournament` brings a `tournament` at once and after changes, until you `unwatch_tournament`."""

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
