"""Guests: accounts with no password and no chips, which last only as long as they are used.

A guest has no grant in the ledger. That is how history knows to rate none of their matches.
"""

import asyncio
import secrets
from collections.abc import Awaitable, Callable
from functools import partial

from stakehall.messages.names import is_room
from stakehall.messages.records.accounts import Account
from stakehall.messages.records.admin import Edits
from stakehall.messages.refusals import Refusal
from stakehall.service.context import Context, now_ms
from stakehall.store.registry import EntryChanges, Registry
from stakehall_gateway.accounts.admission import refuse_unless_guests_may_come
from stakehall_gateway.accounts.directory import Accounts, new_player_id
from stakehall_gateway.accounts.logins import Logins
from stakehall_gateway.admin.bans import Bans

_FORGOTTEN_AT_ONCE = 500


class Guests:
    def __init__(
        self, context: Context, registry: Registry, accounts: Accounts, logins: Logins, bans: Bans
    ) -> None:
        self.ids: set[str] = set()
        self._context = context
        self._registry = registry
        self._accounts = accounts
        self._logins = logins
        self._bans = bans
        self._edited = asyncio.Event()
        registry.follow(Account, self._on_account)
        context.edits.follow(Edits, lambda *_: self._edited.set())

    async def create(self) -> Account:
        player = new_player_id()

        def decide() -> EntryChanges:
            settings = self._context.settings
            refuse_unless_guests_may_come(settings)
            if len(self.ids) >= settings.limits.guests:
                detail = "the hall has all the guests that it can take; sign up instead"
                raise Refusal("forbidden", detail, cause="too_many_guests")
            account = Account(id=player, name=self._free_name(), guest=True, created_at=now_ms())
            return {Account.key(player): account}

        await self._registry.write(decide, lock="guests")
        return self._accounts.by_id[player]

    def refuse(self, player: str, wish: str) -> None:
        """Refuses a guest. `wish` ends the sentence "sign up to ..."."""
        if player in self.ids:
            raise Refusal("forbidden", f"you are playing as a guest; sign up to {wish}", cause="guest")

    def refuse_in_room(self, player: str, match: str) -> None:
        """A room would give a guest the house's free stack."""
        if player in self.ids and is_room(match):
            self.refuse(player, "play in a room")

    async def show_out(
        self, close_sockets: Callable[[str], None], withdraw: Callable[[str], Awaitable[None]]
    ) -> None:
        """Each time the hall stops taking guests, closes their sockets and frees their lobby seats."""
        took_guests = True
        while True:
            self._edited.clear()
            takes_guests = self._context.settings.takes_guests
            if took_guests and not takes_guests:
                for player in (guests := list(self.ids)):
                    close_sockets(player)
                for player in guests:
                    if player in self.ids and not self._context.settings.takes_guests:
                        await withdraw(player)
            took_guests = takes_guests
            await self._edited.wait()

    async def forget_lapsed(self) -> None:
        """Deletes the guests who can never come back. Their matches stay."""
        lapsed = list(filter(self._has_lapsed, self.ids))
        for start in range(0, len(lapsed), _FORGOTTEN_AT_ONCE):
            await self._registry.write(partial(self._without, lapsed[start : start + _FORGOTTEN_AT_ONCE]))

    def _without(self, players: list[str]) -> EntryChanges:
        return dict.fromkeys(map(Account.key, filter(self._has_lapsed, players)))

    def _has_lapsed(self, player: str) -> bool:
        """A new guest may not have a login yet, and a banned one is kept so that the ban can be lifted."""
        if player not in self.ids or self._logins.has_any(player) or self._bans.covering(player):
            return False
        return self._accounts.by_id[player].created_at + self._context.settings.guest_lifetime <= now_ms()

    def _free_name(self) -> str:
        """No member can have the `~`."""
        while self._accounts.by_name.find(name := f"Guest~{secrets.randbelow(10**6):06}"):
            pass
        return name

    def _on_account(self, player: str, _: Account | None, account: Account | None) -> None:
        if account and account.guest:
            self.ids.add(player)
        else:
            self.ids.discard(player)
