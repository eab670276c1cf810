"""One game in a channel: following its table and then its match, and telling of both."""

import asyncio
import time
from contextlib import aclosing, suppress

import structlog

from stakehall.client import Refusal, Snapshot, Table
from stakehall.transport.waiting import wait_or_timeout
from stakehall_irc.accounts import BridgedAccounts
from stakehall_irc.seats import Seats
from stakehall_irc.state import SavedGame
from stakehall_irc.venue import Venue

POLL_S = 0.5
RETRY_S = 2

_BRING_A_SECRET = ("drew", "penalised", "dealt_in", "challenged")

_log = structlog.get_logger()


class ChannelGame:
    def __init__(self, venue: Venue, table: str, seats: Seats, accounts: BridgedAccounts) -> None:
        self.id = table
        self.seats = seats
        self.table: Table | None = None
        self.step: Snapshot | None = None
        """The last one told, as a spectator sees it."""
        self.is_over = False
        self.welcomes: dict[str, str] = {}
        """What each player was told on sitting down, in case the server refused it."""
        self._venue = venue
        self._accounts = accounts
        self._stirred = asyncio.Event()
        self._deal_at: float | None = None
        self._saw_it_wait = False

    def name(self, player: str) -> str:
        if player not in self.seats.saved:
            return self._venue.voice.line(
                "bot_account" if self._is_bot(player) else "from_the_web", name=player
            )
        nick = self.seats.nick(player)
        return nick if self.seats.holder(player) else self._venue.voice.line("away", name=nick)

    def _is_bot(self, player: str) -> bool:
        if self.step and player in (self.step.players[seat] for seat in self.step.bots):
            return True
        return self.table is not None and player in self.table.bot_accounts

    def has(self, player: str) -> bool:
        seen = self.step or self.table
        return seen is not None and player in seen.players

    def stir(self) -> None:
        """The table has changed, so do not wait for the next poll."""
        self._stirred.set()

    async def save(self) -> None:
        if not self.is_over:  # its place may be the next game's by now
            saved = SavedGame(table=self.id, seats=self.seats.saved)
            await self._venue.hall.state.keep(self._venue.place, saved)

    async def follow(self) -> None:
        """To its end, through any outage of the hall."""
        while True:
            try:
                if match := await self._await_deal():
                    await self._follow_match(match)
                    return
                break
            except Refusal as refusal:
                if refusal.code == "not_found":
                    break
                _log.warning("cannot follow an IRC game", place=self._venue.place, cause=refusal.detail)
                await asyncio.sleep(RETRY_S)
        self.is_over = True
        self._venue.say(self._venue.voice.line("closed"))

    async def own_view(self, player: str) -> Snapshot | None:
        if not (step := self.step):
            return None
        return await self._accounts.call(player, lambda client: client.match(step.match))

    async def show_hand(self, player: str) -> None:
        if (own := await self.own_view(player)) and (holder := self.seats.holder(player)):
            self._venue.whisper(holder, self._venue.voice.hand(own))

    # Before the deal.

    async def _await_deal(self) -> str | None:
        while True:
            self._stirred.clear()
            table = await self._venue.hall.admin.table(self.id)
            if table.state == "closed":
                return None
            if not self.step:
                self._tell_table(table)
            if table.match:
                return table.match
            if table.host and self._deal_at is not None and self._deal_at <= time.monotonic():
                with suppress(Refusal):  # somebody has left; the next poll will tell
                    await self._accounts.call(table.host, lambda host: host.start(self.id))
            await wait_or_timeout(self._stirred, POLL_S)

    def _tell_table(self, table: Table) -> None:
        before, self.table = self.table, table
        line, delay_ms = self._venue.voice.line, self._venue.house.start_delay_ms
        lines = []
        if before:
            self._saw_it_wait = True
            lines += [line("left", name=self.name(who)) for who in before.players if who not in table.players]
            lines += [
                line("joined", name=self.name(who)) for who in table.players if who not in before.players
            ]
        elif not table.match:
            self._saw_it_wait = True
            lines.append(line("waiting", names=[self.name(who) for who in table.players]))
        if table.starts_at is None:
            self._deal_at = None
        elif not before or before.starts_at != table.starts_at:
            self._deal_at = time.monotonic() + delay_ms / 1000
            lines.append(line("dealing_in", delay=delay_ms))
        self._venue.say(" ".join(lines))

    # In play.

    async def _follow_match(self, match: str) -> None:
        admin = self._venue.hall.admin
        async with admin.live() as live, aclosing(live.watch(match)) as steps:
            async for latest in steps:
                if _is_shuffling(latest):
                    continue
                if not self.step and not self._saw_it_wait:
                    await self._resume(latest)
                told = self.step.version if self.step else 0
                missed = await admin.history(match, told) if latest.version > told + 1 else []
                for step in [*(step for step in missed if step.version < latest.version), latest]:
                    if step.version > told and not _is_shuffling(step):
                        await self._tell(step)

    async def _resume(self, step: Snapshot) -> None:
        """After an absence the channel needs the position, not every move that it missed."""
        voice = self._venue.voice
        self.step, self.is_over = step, step.result is not None
        self._venue.say(f"{voice.line('resumed')} {voice.standing(step, self.name)}")
        for player in step.players:
            if player and self.seats.holder(player):
                with suppress(Refusal):
                    await self.show_hand(player)

    async def _tell(self, step: Snapshot) -> None:
        venue, voice = self._venue, self._venue.voice
        views = {player: await self._seen_by(player, step) for player in self._concerned(step)}
        if not self.step and step.view:
            rules = step.view["variations"] or ["strict"]
            venue.say(voice.line("dealt", match=step.match, rules=rules))
        self.step, self.is_over = step, step.result is not None
        venue.say(voice.step(step, self.name))
        for player, own in views.items():
            if own and (holder := self.seats.holder(player)):
                venue.whisper(holder, f"{voice.secrets(own, self.name)} {voice.hand(own)}".strip())

    def _concerned(self, step: Snapshot) -> list[str]:
        """The players here who have new cards to see, or a move to make."""
        kinds = {event["type"] for event in step.events}
        seats = {event["seat"] for event in step.events if event["type"] in _BRING_A_SECRET}
        if "dealt" in kinds:
            seats.update(range(len(step.players)))
        elif "dealt_in" not in kinds:  # which leaves the turn where it was
            seats.update(step.to_act)
        players = [step.players[seat] for seat in sorted(seats)]
        return [player for player in players if player and self.seats.holder(player)]

    async def _seen_by(self, player: str, step: Snapshot) -> Snapshot | None:
        """None for a player whom the hall turns away: the game goes on for the rest."""
        try:
            own = await self._accounts.call(player, lambda client: client.match(step.match))
            if own.version == step.version:
                return own
            steps = await self._accounts.call(
                player, lambda client: client.history(step.match, step.version - 1)
            )
            return steps[0].model_copy(update={"legal": []})  # that turn is past
        except Refusal as refusal:
            if refusal.code in ("unavailable", "rate_limited"):
                raise
            return None


def _is_shuffling(step: Snapshot) -> bool:
    """A player from the web has yet to reveal, so there is nothing to tell."""
    return not (step.view or step.result)
