"""Whom each player takes no invitations from, and whose chat they do not read."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Literal

from stakehall.messages.calls.lobby import AskEngagements, DeclineTable
from stakehall.messages.calls.tournaments import DeclineTournament, ListTournaments
from stakehall.messages.records.accounts import Account
from stakehall.messages.refusals import Refusal
from stakehall.store.registry import EntryChanges, Registry
from stakehall.transport.bus import Bus
from stakehall_gateway.accounts.directory import Accounts

MAX_LISTED = 500
"""Players on each of an account's two lists."""

BlockList = Literal["blocked", "muted"]

_MOST_DECLINED = 100


class Blocks:
    def __init__(self, registry: Registry, accounts: Accounts) -> None:
        self._registry = registry
        self._accounts = accounts

    def listed(self, account: Account, which: BlockList) -> list[Account]:
        """Those who still have an account."""
        by_id = self._accounts.by_id
        return [by_id[each] for each in getattr(account, which) if each in by_id]

    def names(self, account: Account, which: BlockList) -> list[str]:
        return sorted((each.name for each in self.listed(account, which)), key=str.lower)

    async def set(self, player: str, which: BlockList, other: str, is_listed: bool) -> None:
        if other == player:
            raise Refusal("invalid", "you cannot block or mute yourself", cause="blocked_self")

        def decide() -> EntryChanges:
            account = self._accounts.own(player)
            if (other in getattr(account, which)) == is_listed:
                return {}
            others = [each.id for each in self.listed(account, which) if each.id != other]
            if is_listed and len(others) >= MAX_LISTED:
                detail = f"you have {which} {MAX_LISTED} players; take one off that list first"
                raise Refusal("invalid", detail, cause="list_full", most=MAX_LISTED)
            changed = (*others, other) if is_listed else tuple(others)
            return {Account.key(player): account.model_copy(update={which: changed})}

        await self._registry.write(decide)

    def unwilling(self, host: str, players: Iterable[str]) -> list[str]:
        """Those of the players, none a bot, who have blocked the host or have no account any more."""
        by_id = self._accounts.by_id
        return [each for each in players if each not in by_id or host in by_id[each].blocked]

    async def invitees(self, host: str, names: Sequence[str]) -> tuple[str, ...]:
        """Their ids, each once. Refuses a name that nobody has, and a player who has blocked the host."""
        invited = {each.id: each for each in await self._accounts.all_named(names)}
        for account in invited.values():
            if host in account.blocked:
                detail = f"{account.name} takes no invitations from you"
                raise Refusal("forbidden", detail, cause="blocked", name=account.name)
        return tuple(invited)


async def decline_invitations(bus: Bus, player: str, host: str | None = None) -> None:
    """All that wait for the player, or those of one host. One that is missed expires by itself."""
    with suppress(Refusal):
        for table in (await bus.call(AskEngagements(player=player))).invitations:
            if host in (None, table.host):
                with suppress(Refusal):
                    await bus.call(DeclineTable(table=table.id, player=player))
    with suppress(Refusal):
        waiting = ListTournaments(viewer=player, player=player, states=("open",), limit=_MOST_DECLINED)
        for each in (await bus.call(waiting)).tournaments:
            if host in (None, each.organiser) and player in each.invited:
                with suppress(Refusal):  # as when they have joined it
                    await bus.call(DeclineTournament(tournament=each.id, player=player))
