"""What the wallet is asked, and what it announces.

It has three addresses, so that NATS can say who may move chips.
"""

from typing import Generic, NamedTuple

from stakehall.engine import Json
from stakehall.messages.base import A, Call, Message, Notice
from stakehall.messages.open_escrows import Escrows
from stakehall.messages.records.ledger import Entry, Escrow
from stakehall.messages.records.notes import Receipt
from stakehall.messages.records.privacy import ADMIN
from stakehall.messages.records.stakes import (
    AccountClosed,
    Adjusted,
    Granted,
    MatchEnded,
    MatchReversed,
    ToppedUp,
)

QUESTIONS, MATCH_REQUESTS, ACCOUNT_REQUESTS = "wallet", "wallet.matches", "wallet.accounts"

MAX_UNBOOKED = 128
"""How many of one sender's requests may be on their way. The wallet keeps that many of its receipts."""


class WalletQuestion(Call[A], Generic[A]):
    @property
    def address(self) -> str:
        return QUESTIONS


class Balance(Message):
    available: int
    held: int


class AskBalance(WalletQuestion[Balance]):
    player: str


class OpenEscrows(Message):
    batch: int
    """The last one that they include."""
    escrows: Escrows
    entries: int = 0
    """The chips that tournaments hold, if all the escrows were asked for."""


class AskEscrows(WalletQuestion[OpenEscrows]):
    match: str | None = None
    """Only this match's, if it is open."""
    with_bots: bool = False
    """Only those in which a bot has a seat."""


class LastBatch(Message):
    batch: int


class AskLastBatch(WalletQuestion[LastBatch]):
    """No receipt has been given for a later one."""


class TopUpProspect(Message):
    obstacle: str | None
    """Why a top-up asked for now would be declined."""
    next_at: int | None


class AskTopUp(WalletQuestion[TopUpProspect]):
    player: str


class ClosedAccounts(Message):
    players: list[str]
    """In the order of closing. Empty once there are no more."""


class AskClosedAccounts(WalletQuestion[ClosedAccounts]):
    after: int
    """How many the caller knows of."""


class PaidMatch(Message):
    game: str
    stake: int
    options: Json
    private: bool = False
    entry: Entry
    batch: int = 0
    """A ledger batch that is no earlier than the entry's."""


class AskSettlement(WalletQuestion[PaidMatch]):
    """Finds how a match was paid; refused as `match_in_play` before then.

    For an old one, the wallet asks history.
    """

    match: str
    viewer: str = ADMIN
    """One who may not see the match is told that there is none."""


class SentRequest(NamedTuple):
    subject: str
    data: str
    """The WalletRequest, as its sender stored it."""
    page: int
    """Of the commit that made it; 0 for a proposal."""


class Bookings(Message):
    receipts: tuple[Receipt, ...]
    """One for each request of the call."""


class Book(Call[Bookings]):
    """Requests of matches, rooms and pools, in their sender's order. Each number is booked once."""

    sender: str
    first: int
    """The number of the first request here."""
    booked: int
    """The last number that the sender has a receipt for."""
    batch: int
    """The last ledger batch that the sender knows of."""
    requests: list[SentRequest]

    @property
    def address(self) -> str:
        return MATCH_REQUESTS


class BookOnce(Call[Entry]):
    """A gateway's request.

    A repeated correction gets its first entry; a repeated grant or closing is declined as `repeat`.
    """

    subject: str
    request: Granted | ToppedUp | AccountClosed | MatchReversed | Adjusted

    @property
    def address(self) -> str:
        return ACCOUNT_REQUESTS


class FoundCorrection(Message):
    entry: Entry | None


class AskCorrection(WalletQuestion[FoundCorrection]):
    """Finds the entry of a reversal or adjustment."""

    subject: str


class EscrowNews(Notice):
    """What one ledger batch did. With `after` equal to `batch`, it only says where the ledger stands."""

    after: int
    batch: int
    escrows: dict[str, Escrow | None] = {}  # noqa: RUF012 - pydantic copies it
    """Those that changed. None for one that has closed."""
    ended: dict[str, MatchEnded] = {}  # noqa: RUF012
    joined: tuple[tuple[str, str], ...] = ()
    """Each match that a player joined late, and that player."""
    private: tuple[str, ...] = ()
    """Those of `ended` that were private."""
    reversed: tuple[str, ...] = ()
    available: dict[str, int] = {}  # noqa: RUF012
    """The new balance of each player whose chips changed."""
    wallets: tuple[str, ...] = ()
    """Players whose chips changed, other than by a grant or by the start or end of a match."""
