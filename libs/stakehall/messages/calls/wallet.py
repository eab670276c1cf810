"""What the wallet is asked. Chips move only by a request in STAKES, never by a call."""

from typing import Generic

from stakehall.messages.base import A, Call, Head, Message
from stakehall.messages.records.ledger import Entry, Escrow


class WalletCall(Call[A], Generic[A]):
    @property
    def address(self) -> str:
        return "wallet"


class Balance(Message):
    available: int
    held: int


class AskBalance(WalletCall[Balance]):
    player: str
    at_least: int | None = None
    """The wallet first deals with every request made so far, unless this much is available already."""


class Receipt(Message):
    batch: int
    entry: Entry


class AwaitReceipt(WalletCall[Receipt]):
    """Answered once the request is in the ledger, however long ago that was."""

    seq: int


class OpenEscrows(Message):
    head: Head
    """The last batch that they include."""
    escrows: dict[str, Escrow]


class AskEscrows(WalletCall[OpenEscrows]):
    pass


class TopUpProspect(Message):
    obstacle: str | None
    """Why a top-up asked for now would be declined."""
    next_at: int | None


class AskTopUp(WalletCall[TopUpProspect]):
    player: str
