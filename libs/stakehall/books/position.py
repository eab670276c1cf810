"""What a transaction is worked out from, and how one is declined."""

from dataclasses import dataclass, field

from stakehall.messages.names import is_bot
from stakehall.messages.open_escrows import Escrows
from stakehall.messages.records.ledger import HOUSE, Escrow


@dataclass
class Holdings:
    balances: dict[str, int] = field(default_factory=dict)
    """Of players, the house and the fees. Holds are in `escrows` and `pools`."""
    held: dict[str, int] = field(default_factory=dict)
    """The sum of each player's holds."""
    escrows: Escrows = field(default_factory=Escrows)
    pools: dict[str, dict[str, int]] = field(default_factory=dict)
    """By tournament, each entrant's entry."""
    topped_up: dict[str, int] = field(default_factory=dict)
    """When each player last was."""
    free_stacks: dict[str, list[int]] = field(default_factory=dict)
    """When each player got their latest free stacks: those within a day of the last."""
    lent: dict[str, int] = field(default_factory=dict)
    """By hold, the chips of the free stacks given in that sitting."""
    closed: dict[str, int] = field(default_factory=dict)
    """When each erased account was closed, in that order."""

    def escrow(self, match: str | None) -> Escrow:
        if not (escrow := self.escrows.get(match or "")):
            raise Declined("no_escrow")
        return escrow

    def can_pay(self, player: str, chips: int) -> bool:
        """A closed account cannot even sit at a free table."""
        return is_bot(player) or (self.balances.get(player, 0) >= chips and player not in self.closed)


class Declined(Exception):
    def __init__(self, reason: str, short: tuple[str, ...] | None = None) -> None:
        super().__init__(reason)
        self.reason = reason
        self.short = short


def require(condition: bool) -> None:
    if not condition:
        raise Declined("malformed")


def purse(player: str) -> str:
    """The account that a player stakes from and is paid to. Bots play for the house."""
    return HOUSE if is_bot(player) else player
