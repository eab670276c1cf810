"""The notices between matchmaking and the gateways."""

from stakehall.messages.base import Notice


class LobbyNews(Notice):
    frame: str
    """An encoded SentFrame."""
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
