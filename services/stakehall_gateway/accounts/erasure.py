"""Erasing an account. Closing its wallet decides it, and any gateway then finishes the rest."""

import asyncio
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from stakehall.messages.calls.wallet import AskClosedAccounts, BookOnce
from stakehall.messages.records.accounts import Account, ErasedAccount
from stakehall.messages.records.stakes import AccountClosed, account_subject
from stakehall.messages.refusals import Refusal, Unavailable
from stakehall.service.context import now_ms
from stakehall.store.registry import EntryChanges
from stakehall.store.streams import patiently
from stakehall_gateway.accounts.blocks import decline_invitations

if TYPE_CHECKING:
    from stakehall_gateway.gateway import Gateway

LOOK_EVERY_S = 5.0
CHAT_WITHIN_S = 10.0
"""How long a caller waits for their lines to be deleted, which takes a sync for each."""

_PATIENCE_S = 3.0


class Erasure:
    def __init__(self, hall: "Gateway") -> None:
        self._hall = hall
        self._accounts = hall.registry.of(Account)
        self._erased = hall.registry.of(ErasedAccount)
        self._closed: set[str] = set()
        """Those whom the wallet has listed."""
        self._unfinished: set[str] = set()

    async def erase(self, player: str) -> None:
        """Raises `match_in_play`, and changes nothing, while the player has chips held. Safe to repeat."""
        if not await self._close_wallet(player):
            detail = "this account has chips in a match, a room or a tournament; ask again once they are back"
            raise Refusal("match_in_play", detail, cause="chips_held")
        await patiently(partial(self._finish, player, CHAT_WITHIN_S), _PATIENCE_S)

    async def run(self) -> None:
        while True:
            with suppress(Unavailable):
                await self.finish_interrupted()
            await asyncio.sleep(LOOK_EVERY_S)

    async def finish_interrupted(self) -> None:
        """A crash can leave a closed wallet with its account. A restore or a repair can leave the reverse."""
        while players := (await self._hall.bus.call(AskClosedAccounts(after=len(self._closed)))).players:
            if self._closed.issuperset(players):
                break
            self._closed.update(players)
        for player in self._unfinished | (self._closed & self._accounts.keys()):
            await self._finish(player)
        for player in self._erased.keys() - self._closed:
            await self._close_wallet(player)

    async def _close_wallet(self, player: str) -> bool:
        call = BookOnce(subject=account_subject(player), request=AccountClosed(player=player))
        return (await self._hall.bus.call(call)).declined != "chips_held"

    async def _finish(self, player: str, chat_within_s: float | None = None) -> None:
        """All that can be read without the account's key goes before the account does."""
        hall = self._hall
        self._unfinished.add(player)
        await hall.registry.catch_up()
        if account := self._accounts.get(player):
            await self._leave_lobby_and_rooms(player)
            await hall.trail.erase_facts(account)
            await hall.bans.lift(player)
            await hall.registry.write(lambda: self._without(player))
        await hall.subscriptions.delete_ended(player)
        await hall.registry.sweep()
        await hall.addresses.forget(player)
        await hall.accounts.guesses.forget(player)
        with suppress(TimeoutError):  # the lines are unreadable by now, and `run` deletes the rest
            async with asyncio.timeout(chat_within_s):
                await hall.chat.erase_lines(player)
            self._unfinished.discard(player)

    def _without(self, player: str) -> EntryChanges:
        if player not in self._accounts:
            return {}
        return {Account.key(player): None, ErasedAccount.key(player): ErasedAccount(at=now_ms())}

    async def _leave_lobby_and_rooms(self, player: str) -> None:
        """Only so that nobody waits for them: the wallet gives a closed account no seat."""
        await self._hall.presence.remove(player)
        with suppress(Refusal):
            await self._hall.rooms.evict(player)
        await decline_invitations(self._hall.bus, player)
