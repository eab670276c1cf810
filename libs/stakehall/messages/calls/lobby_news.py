"""The notices between matchmaking and the gateways."""

from typing import Literal

from stakehall.messages.base import Notice

NewsKind = Literal[
    "table",
    "invited",
    "rematch_offered",
    "ticket",
    "queue",
    "match_started",
    "match_ended",
    "match_reversed",
    "wallet",
    "tournament_news",
]
"""The `type` of a frame in LobbyNews."""


class LobbyNews(Notice):
    frame: str
    """A socket frame, ready to send."""
    players: tuple[str, ...]
    """Those whom it concerns."""
    is_public: bool
    """Whether it also goes to everyone who follows the lobby."""
    is_for_every_socket: bool = False


class LobbyLoaded(Notice):
    """A replica has taken the lobby over. The last may have stored changes that nobody heard of."""


class SocketsSeen(Notice):
    """These players have a socket at a gateway, or had one until just now. Gateways repeat it."""

    players: tuple[str, ...]
