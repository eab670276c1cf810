"""The admin's trail: one hash-chained log of every admin action, which any gateway may append to."""

from functools import partial

import structlog
from pydantic import BaseModel, Field

from stakehall.engine import Json
from stakehall.messages.names import neutral_name
from stakehall.messages.records.accounts import Account
from stakehall.messages.records.admin import TrailLine, room_shown_by
from stakehall.service.context import now_ms
from stakehall.store.registry import EntryChanges, Registry

_LOGGED_FACTS = ("match", "room", "scope", "tournament")
"""No erase reaches a log, so it gets no fact that may hold a name, an address or somebody's words."""
_log = structlog.get_logger()

_ERASED_AT_ONCE = 200


class AdminAction(BaseModel):
    """Recorded before the action is taken, so it shows what was asked and not that it succeeded."""

    v: int
    n: int
    at: int
    prev: str = Field(description="The hash of the action before it.")
    admin: str = Field(description="How the admin got in: `token` or `password`.")
    action: str
    facts: Json


class Trail:
    def __init__(self, registry: Registry, accounts: Registry) -> None:
        self._registry = registry
        self._accounts = accounts
        self._lines = registry.of(TrailLine)
        self._length = 0
        registry.follow(TrailLine, self._on_line)

    async def record(self, admin: str, action: str, about: str | None = None, /, **facts: object) -> None:
        """Call it before acting: if it raises, the action must not be taken.

        `about` is a player's id, and the facts are plain JSON.
        """
        given = {name: value for name, value in facts.items() if value is not None}

        def decide() -> EntryChanges:
            n, last = self._last_line()
            line = TrailLine(
                n=n + 1,
                at=now_ms(),
                prev=last.hash if last else "",
                admin=admin,
                action=action,
                player=about,
                match=room_shown_by(action, given),
                facts=given or None,
            )
            return {TrailLine.key(str(line.n)): line}

        await self._registry.write(decide)
        ids = {name: given[name] for name in _LOGGED_FACTS if name in given}
        _log.info("an admin action", action=action, admin=admin, player=about, **ids)

    async def page(self, before: int | None, limit: int) -> list[AdminAction]:
        """Newest first, from just below number `before`. It skips any that a repair has lost."""
        await self._registry.catch_up()
        await self._accounts.catch_up()
        actions = []
        for n in range(self._length if before is None else min(self._length, before - 1), 0, -1):
            if line := self._lines.get(str(n)):
                actions.append(self._shown(line))
                if len(actions) == limit:
                    break
        return actions

    async def about(self, player: str) -> list[AdminAction]:
        """Oldest first."""
        await self._registry.catch_up()
        lines = [line for line in self._lines.values() if line.player == player]
        return [self._shown(line) for line in sorted(lines, key=lambda line: line.n)]

    async def erase_facts(self, account: Account) -> None:
        """Of every line about the account, or about its name before there was one. The chain still holds."""
        await self._registry.catch_up()
        about = [
            line.model_copy(update={"facts": None})
            for line in self._lines.values()
            if line.facts
            and (
                line.player == account.id or str(line.facts.get("player", "")).lower() == account.name.lower()
            )
        ]
        for start in range(0, len(about), _ERASED_AT_ONCE):
            some = {TrailLine.key(str(line.n)): line for line in about[start : start + _ERASED_AT_ONCE]}
            await self._registry.write(partial(dict, some))
        await self._registry.sweep()

    def _last_line(self) -> tuple[int, TrailLine | None]:
        """It may be in the page that is being made, so that many actions share one sync."""
        drafted = next(reversed(self._registry.drafted.values()), None)
        if isinstance(drafted, TrailLine) and drafted.n > self._length:
            return drafted.n, drafted
        return self._length, self._lines.get(str(self._length))

    def _shown(self, line: TrailLine) -> AdminAction:
        facts = line.facts or {}
        if account := self._accounts.of(Account).get(line.player or ""):
            facts = {"player": account.name} | {
                name: fact for name, fact in facts.items() if name != "player"
            }
        elif line.player:
            facts = {"player": neutral_name(line.player)} | facts
        return AdminAction(
            **line.model_dump(exclude={"player", "match", "facts", "original_hash"}), facts=facts
        )

    def _on_line(self, _: str, old: TrailLine | None, line: TrailLine | None) -> None:
        self._length = max(self._length, line.n if line else 0)
