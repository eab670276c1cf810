"""What a gateway asks for before it signs, and what it publishes."""

from pydantic import Field

from stakehall.messages.base import Message
from stakehall.messages.calls.table import TableCall
from stakehall.messages.calls.wallet import WalletQuestion


class UnsignedReceipt(Message):
    text: str


class AskReceipt(TableCall[UnsignedReceipt]):
    """Refused as `match_in_play` until the match, or in a room the hand, is over."""

    viewer: str
    hand: int = 0


class LedgerHead(Message):
    batch: int
    hash: str


class AskLedgerHead(WalletQuestion[LedgerHead]):
    pass


class HallProof(Message):
    key: str = Field(description="The hall's public key, as a C2SP verifier key.")
    signed_checkpoint: str = Field(description="The ledger's last batch, as a C2SP signed note.")
