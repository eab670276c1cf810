"""What the gateways and the table service tell each other for Web Push."""

from stakehall.messages.base import Done, Notice
from stakehall.messages.calls.table import TableCall
from stakehall.messages.records.web_push import PlayerTurn


class PushSubscribers(Notice):
    """The table service announces the turns of these players, and of nobody else. Gateways repeat it."""

    players: tuple[str, ...]
    are_subscribed: bool = True
    may_have_missed: bool = False
    """After a start: their present turns in loaded matches are announced again."""


class TurnBegan(Notice):
    """It may come twice."""

    turn: PlayerTurn
    is_known: bool = False
    """The player needs no telling, as when their own move began it. They may still need a reminder."""


class AnnounceTurn(TableCall[Done]):
    """For a new subscriber: if it is their turn, that is announced as known."""

    player: str


class PlayersLooking(Notice):
    """Subscribers who have a socket at one gateway that is not hidden. It lapses unless it is repeated."""

    gateway: str
    players: tuple[str, ...]
    are_looking: bool = True
