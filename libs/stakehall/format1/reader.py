"""Gathers a format 1 store's messages as the records that its journals are written from."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import TypeVar
from urllib.parse import unquote

import orjson

from stakehall.audit.evidence import is_stray
from stakehall.engine import Catalog
from stakehall.engine.events import plain
from stakehall.format1.layout import LEDGER, MATCHES, STAKES
from stakehall.messages.base import NewerFormat, Record, Unreadable, Versioned
from stakehall.messages.calls.room import PlayedHand
from stakehall.messages.names import MATCH_ID, is_room, partition_of, token
from stakehall.messages.records.ledger import Batch
from stakehall.messages.records.lobby import StandingTerms, TableChange
from stakehall.messages.records.notes import KICK_KEY, PLAYED_KEY, KickNote
from stakehall.messages.records.tickets import TicketChanges
from stakehall.rebuild.records import HallRecords
from stakehall.referee import RoomReferee, Unplayable, replayed
from stakehall.store.streams import Stored

V = TypeVar("V", bound=Versioned)

_NEVER_TRIMMED = (STAKES, LEDGER, MATCHES, "TRAIL")
_SCHEMA = "CREATE TABLE others (stream, key, data, PRIMARY KEY (stream, key))"


class HandList(Versioned):
    hands: list[PlayedHand]
    """The latest first."""


class Format1Reader:
    """Takes each stream's messages in order. The streams may come in any order."""

    def __init__(self, records: HallRecords) -> None:
        self.records = records
        self.last_seq = Counter[str]()
        self._last_tickets = 0
        records.rows(_SCHEMA)

    def take(self, stream: str, stored: Stored) -> None:
        """Raises NewerFormat. Any other fault is noted in the records."""
        self.note_end(stream, stored.seq - 1)
        self.last_seq[stream] = stored.seq
        records, subject, data = self.records, stored.subject, stored.data
        if stream == STAKES:  # the wallet books a stray too
            records.add_request(subject, data, stored.seq)
        elif stream.startswith("KV_"):  # a deletion is empty, and a stray has erased the value too
            key = subject.removeprefix(f"$KV.{stream[3:]}.")
            records.rows(
                "REPLACE INTO others VALUES (?, ?, ?)", stream, key, None if is_stray(data) else data
            )
        elif not is_stray(data):
            self._take_record(stream, stored)

    def note_end(self, stream: str, seq: int) -> None:
        """Says that the stream has got this far, with no more messages than were taken."""
        records, first = self.records, self.last_seq[stream] + 1
        if stream.startswith(MATCHES):
            records.partitions = max(records.partitions, int(stream.removeprefix(MATCHES)) + 1)
        if seq < first or not stream.startswith(_NEVER_TRIMMED):
            return
        records.losses.append(f"{stream}: messages {first} to {seq} are missing")
        records.is_ledger_doubted |= stream in (STAKES, LEDGER)
        if stream.startswith(MATCHES):
            records.doubt_partition(int(stream.removeprefix(MATCHES)))

    def values(self, stream: str, kind: type[V]) -> Iterator[tuple[str, V, bytes]]:
        """Of a bucket, the chat or the trail, oldest first: each key, its value and the stored bytes."""
        query = "SELECT key, data FROM others WHERE stream = ? AND data NOT NULL ORDER BY rowid"
        for key, data in self.records.rows(query, stream):
            if value := self._decode(stream, kind, data):
                yield key, value, data

    def finish(self, catalog: Catalog, players: dict[str, str]) -> None:
        """Takes in the buckets that now belong in journals. `players` has the ids by token."""
        records = self.records
        records.placed = {name: terms for name, terms, _ in self.values("KV_STANDING", StandingTerms)}
        for key, _, data in self.values("KV_KICKS", KickNote):
            room, _, player = key.partition(".")
            if MATCH_ID.fullmatch(room):
                records.add_note(
                    partition_of(room), f"{KICK_KEY}{room}.{unquote(player.replace('=', '%'))}", data
                )
        for key, listed, _ in self.values("KV_HANDS", HandList):
            room, _, player = key.partition(".")
            for hand in reversed(listed.hands) if MATCH_ID.fullmatch(room) and player in players else ():
                records.add_note(partition_of(room), f"{PLAYED_KEY}{room}.{players[player]}", hand.encode())
        for (room,) in records.rows("SELECT match FROM logs WHERE match GLOB '*-room-*' AND n").fetchall():
            with suppress(Unplayable):
                if is_room(room):
                    self._list_last_hand(catalog, room, players)

    def _take_record(self, stream: str, stored: Stored) -> None:
        records, data = self.records, stored.data
        if stream.startswith(MATCHES):
            if MATCH_ID.fullmatch(match := stored.subject.rpartition(".")[2]):
                records.add_commit(match, data)
        elif stream == LEDGER:
            if batch := self._decode(stream, Batch, data):
                records.add_batch(batch.n, data)
            records.is_ledger_doubted |= not batch
        elif stream == "LOBBY":
            if (link := self._decode(stream, Record, data)) and (
                change := self._decode(stream, TableChange, data)
            ):
                before = records.one("SELECT data FROM tables WHERE id = ?", change.table.id)
                if not before or orjson.loads(before[0])["n"] < link.n:
                    records.add_table(change, data)
        elif stream == "TICKETS":
            link = self._decode(stream, Record, data)
            if (
                link
                and link.n > self._last_tickets
                and (changes := self._decode(stream, TicketChanges, data))
            ):
                self._last_tickets, records.at = link.n, max(records.at, link.at)
                records.add_tickets(changes.tickets)
        elif stream in ("CHAT", "TRAIL"):
            records.rows(
                "INSERT INTO others VALUES (?, ?, ?)", stream, f"{stored.seq} {stored.subject}", data
            )

    def _list_last_hand(self, catalog: Catalog, room: str, players: dict[str, str]) -> None:
        """Format 1 listed a hand some moments after it had ended, and may have stopped in between."""
        records = self.records
        *_, referee = replayed(catalog, records.last_commits(room))
        assert isinstance(referee, RoomReferee)
        for player, recap in () if referee.mismatch else referee.room.recaps.items():
            key, share = f"{PLAYED_KEY}{room}.{player}", partition_of(room)
            last = records.one(
                "SELECT data FROM notes WHERE share = ? AND key = ? ORDER BY place DESC", share, key
            )
            if token(player) in players and not (last and PlayedHand.decode(last[0]).hand == referee.hands):
                records.add_note(
                    share,
                    key,
                    PlayedHand(hand=referee.hands, at=referee.changed_at, recap=plain(recap)).encode(),
                )

    def _decode(self, stream: str, kind: type[V], data: bytes) -> V | None:
        try:
            return kind.decode(data)
        except NewerFormat:
            raise
        except Unreadable as error:
            self.records.losses.append(f"{stream}: a message cannot be read ({error})")
            return None
