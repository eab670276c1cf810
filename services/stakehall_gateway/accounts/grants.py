"""Each account's starting chips; a guest has none. The wallet gives them once, however often it is asked."""

import asyncio
from contextlib import suppress
from functools import partial
from itertools import islice

from stakehall.messages.calls.wallet import BookOnce
from stakehall.messages.records.accounts import Account
from stakehall.messages.records.stakes import Granted, account_subject
from stakehall.messages.refusals import Unavailable
from stakehall.service.context import Context
from stakehall.store.registry import EntryChanges, Registry

_RETRY_S = 1
_AT_ONCE = 256


class Grants:
    def __init__(self, context: Context, registry: Registry) -> None:
        self._context = context
        self._registry = registry
        self._owed: set[str] = set()
        self._answered: set[str] = set()
        """Those of them whom the wallet has dealt with, which the registry does not say yet."""
        registry.follow(Account, self._on_account)

    async def ask(self, player: str) -> None:
        """Returns once the player has had their chips. Raises Unavailable."""
        if player in self._owed and player not in self._answered:
            grant = Granted(player=player, chips=self._context.settings.starting_chips)
            await self._context.bus.call(BookOnce(subject=account_subject(player), request=grant))
            self._answered |= self._owed & {player}

    async def run(self) -> None:
        """Asks for every account that is not known to have had them, whichever gateway made it."""
        while True:
            with suppress(Unavailable):
                while players := list(islice(self._owed, _AT_ONCE)):
                    await asyncio.gather(*map(self.ask, players))
                    await self._registry.write(partial(self._granted, players))
            await asyncio.sleep(_RETRY_S)

    def _granted(self, players: list[str]) -> EntryChanges:
        accounts = self._registry.of(Account)
        return {
            Account.key(player): accounts[player].model_copy(update={"granted": True})
            for player in self._owed.intersection(players)
        }

    def _on_account(self, player: str, _: Account | None, account: Account | None) -> None:
        if account and not (account.granted or account.guest):
            self._owed.add(player)
        else:
            self._owed.discard(player)
            self._answered.discard(player)
