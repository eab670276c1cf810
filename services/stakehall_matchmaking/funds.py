"""Whether a player has a table's stake. It is a courtesy: the wallet decides once the table is full."""

from stakehall.core.base import Core
from stakehall.core.flows import Flow
from stakehall.messages.calls.wallet import AskBalance, EscrowNews
from stakehall.messages.refusals import Refusal

BALANCES_KEPT = 2_000_000
"""Enough for every active player, or the one wallet would be asked about each seat."""


class Funds:
    def __init__(self, core: Core) -> None:
        self._core = core
        self._heard: dict[str, int] = {}
        """The balances in the wallet's recent news, so that one who has just played need not be looked up."""

    def hear(self, news: EscrowNews) -> None:
        if len(self._heard) >= BALANCES_KEPT:
            self.forget()
        self._heard |= news.available

    def forget(self) -> None:
        self._heard.clear()

    def check(self, player: str, stake: int) -> Flow[None]:
        """Nobody is refused without asking the wallet."""
        if stake > self._heard.get(player, 0) and (available := (yield from self.available(player))) < stake:
            raise Refusal("insufficient_funds", f"the stake is {stake}, and you have {available}")

    def available(self, player: str) -> Flow[int]:
        return (yield from self._core.ask(AskBalance(player=player))).available
