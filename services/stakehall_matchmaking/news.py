"""Tells players what has happened in the lobby. Each frame is written once here, for every socket."""

import zlib
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import partial

import orjson

from stakehall.core.base import Core
from stakehall.messages import frames
from stakehall.messages.calls.lobby import Waiting
from stakehall.messages.calls.lobby_news import LobbyLoaded, LobbyNews
from stakehall.messages.calls.wallet import AskSettlement, EscrowNews, PaidMatch
from stakehall.messages.records.lobby import Table, TableChange
from stakehall.messages.records.stakes import MatchEnded
from stakehall.messages.records.tickets import Line, Ticket
from stakehall.messages.refusals import Refusal
from stakehall_matchmaking.shards import Shards


class News:
    def __init__(self, core: Core, shards: Shards) -> None:
        self._core = core
        self._shards = shards

    def of_change(self, record: TableChange, before: Table | None) -> None:
        table = record.table
        if record.change == "opened" and table.awaited:
            kind = frames.RematchFrame if table.rematch_of else frames.InvitedFrame
            self._send(kind(table=table), table.awaited, is_public=False)
        if table.state != "starting":
            self.of_table(table, before.players if before else ())
        if record.change == "started":
            self.of_start(table, record.at, table.players)

    def of_table(self, table: Table, also: Sequence[str] = ()) -> None:
        players = dict.fromkeys((*table.players, *table.invited, *also))
        self._send(frames.TableFrame(table=table), players, is_public=table.is_listed)

    def of_start(self, table: Table, at: int, players: Sequence[str]) -> None:
        started = frames.MatchStartedFrame(
            match=table.match or "",
            game=table.game,
            table=table.id,
            stake=table.stake,
            players=table.players,
            started_at=at,
            private=table.private,
        )
        self._send(started, players, is_public=not table.private)

    def of_batch(self, news: EscrowNews) -> None:
        """Every shard hears of a batch, and one of them tells each part of it."""
        shards = self._shards
        for match, ended in news.ended.items():
            if zlib.crc32(match.encode()) % shards.count != shards.own:
                continue
            frame = frames.MatchEndedFrame(
                match=match,
                players=ended.players,
                winners=ended.winners,
                reason=ended.reason,
                called_off=ended.called_off,
            )
            self._send(frame, ended.players, is_public=match not in news.private)
        for match in () if shards.own else news.reversed:
            self._core.call(AskSettlement(match=match), partial(self._of_reversal, match))
        if news.wallets and not shards.own:
            self._send(frames.WalletFrame(), news.wallets, is_public=False)

    def of_doubt(self) -> None:
        """Says that news may have been lost."""
        self._core.send(LobbyLoaded())

    def of_tickets(self, changed: Sequence[Ticket]) -> None:
        for ticket in changed:
            self._send(frames.TicketFrame(ticket=ticket), [ticket.player], is_public=False)

    def of_lines(self, changed: Iterable[Line], waiting: Counter[Line]) -> None:
        for line in changed:
            self._send(frames.QueueFrame(**vars(waiting_in(line, waiting[line]))), (), is_public=True)

    def _of_reversal(self, match: str, paid: PaidMatch | Refusal) -> None:
        """A finished match has no watch, so nobody knows which sockets are showing a public one."""
        if isinstance(paid, PaidMatch) and isinstance(ended := paid.entry.request, MatchEnded):
            frame = frames.MatchReversedFrame(match=match).encode().decode()
            self._core.send(
                LobbyNews(
                    frame=frame, players=ended.players, is_public=False, is_for_every_socket=not paid.private
                )
            )

    def _send(self, frame: frames.SentFrame, to: Iterable[str], *, is_public: bool) -> None:
        self._core.send(LobbyNews(frame=frame.encode().decode(), players=tuple(to), is_public=is_public))


def waiting_in(line: Line, tickets: int) -> Waiting:
    game, stake, seats, options = line
    return Waiting(game=game, stake=stake, seats=seats, options=orjson.loads(options), tickets=tickets)
