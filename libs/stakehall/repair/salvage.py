"""Decides what becomes of each damaged match, room and tournament, and records that in the ledger."""

import secrets
from collections.abc import Container
from itertools import count

from stakehall.core.configuration import Configuration
from stakehall.engine.random import SEED_BYTES
from stakehall.messages.names import is_room, partition_of
from stakehall.messages.records.commits import Stopped
from stakehall.messages.records.notes import PLAYED_KEY
from stakehall.messages.records.room_stakes import RoomClosed, RoomOpened
from stakehall.messages.records.stakes import (
    REPAIR_SUBJECT,
    Adjusted,
    MatchEnded,
    Repaired,
    Request,
    WalletRequest,
    adjustment_subject,
    match_subject,
)
from stakehall.rebuild.ledger import NewLedger
from stakehall.rebuild.log_faults import find_log_faults
from stakehall.rebuild.records import unhurried
from stakehall.referee import Referee, RoomReferee, referee_for, replayed
from stakehall.referee.checkpoints import RoomConditions
from stakehall.repair.rebooking import Rebooking
from stakehall.repair.tournaments import TournamentSalvage

DAMAGE = "damage"
"""The `reason` of a match that a repair has called off."""


class Salvage:
    def __init__(self, ledger: NewLedger, hall: Configuration, now: int, guests: Container[str] = ()) -> None:
        self.report: list[str] = []
        """What was lost and what was done, a line each. Empty for a sound store."""
        self._ledger = ledger
        self._records = ledger.records
        self._escrows = ledger.books.position.escrows
        self._hall = hall
        self._now = now
        self._guests = guests
        self._numbers = count(1)

    async def run(self) -> list[str]:
        ledger, records = self._ledger, self._records
        if records.is_ledger_doubted:
            records.losses.append(
                f"ledger: all after batch {ledger.head.n} was booked again from what survives; "
                "top-ups and the admin's corrections in the lost part are gone"
            )
            await Rebooking(ledger, self._hall.settings.starting_chips, self._adjust, self._guests).run()
        else:
            await ledger.book_waiting_requests()
        faults = await find_log_faults(ledger)
        for match, commits in faults:
            records.cut_log(match, commits)
        await ledger.book_owed_requests()
        for loss in records.losses:
            self._record(loss)
        async for match, commits in unhurried(faults):
            (self._reopen_room if is_room(match) else self._end_match)(match, commits)
        await ledger.book_owed_requests()
        await TournamentSalvage(ledger, self._now, self._record_tournament, self._end_with_tournament).run()
        await ledger.book_owed_requests()
        return self.report

    def _end_match(self, match: str, commits: int) -> None:
        if match not in self._escrows:
            self._records.cut_log(match, 0)
            self._record("its log was lost; what the ledger paid for it stands", match)
            return
        referee = self._referee(match, commits)
        lost = (
            f"its log was lost after commit {commits}"
            if referee and not referee.result
            else "its log was lost"
        )
        self._call_off(match, referee, f"{lost}, so it was called off and every stake went back")

    def _end_with_tournament(self, match: str) -> None:
        if match in self._escrows:
            (commits,) = self._records.one("SELECT n FROM logs WHERE match = ?", match) or (0,)
            self._call_off(match, self._referee(match, commits), "it was called off with its tournament")

    def _call_off(self, match: str, referee: Referee | None, what: str) -> None:
        if referee and not referee.result:
            self._record(what, match, referee.requests)
            self._records.add_commit(match, referee.step(Stopped(reason=DAMAGE), self._now)[1])
            return
        self._records.cut_log(match, 0)
        players = tuple(self._escrows[match].holds)
        self._book_for(match, MatchEnded(players=players, winners=(), reason=DAMAGE, called_off=True))
        self._record(what, match)

    def _reopen_room(self, match: str, commits: int) -> None:
        """The room is closed, and its partition opens it again if it is still listed."""
        records, referee = self._records, self._referee(match, commits)
        lost = f"its log was lost after commit {commits}" if referee else "its log was lost"
        what = f"{lost}, so everybody was stood up with the stack that the ledger held"
        if not isinstance(referee, RoomReferee):
            records.cut_log(match, 0)
            self._forget_hands(match, 0)
            if match in self._escrows:
                self._book_for(match, RoomClosed())
            self._record(what, match, 0)
            return
        last = referee.checkpoint
        if referee.is_open != (match in self._escrows):  # it opened or closed in the part that was lost
            self._book_for(
                match, RoomOpened(game=last.game, room=last.room) if referee.is_open else RoomClosed()
            )
        self._record(what, match, referee.requests)
        self._forget_hands(match, referee.hands - referee.room.in_hand)
        closed = RoomConditions(
            match, last.game, last.room, last.rules_version, last.rules, listed=False, watched=False
        )
        given = closed.checkpoint(referee, secrets.token_bytes(SEED_BYTES), afresh=True)
        _, data = referee_for(self._hall.catalog, given, referee.head).step(given, max(self._now, referee.at))
        records.add_commit(match, data)

    def _referee(self, match: str, commits: int) -> Referee | None:
        """As of the last commit that is kept. A match needs no rules to be called off."""
        if not commits:
            return None
        catalog = self._hall.catalog if is_room(match) else None
        *_, referee = replayed(catalog, self._records.last_commits(match))
        return None if catalog and referee.mismatch else referee

    def _forget_hands(self, room: str, last_kept: int) -> None:
        """The room will deal other hands under the later numbers."""
        query = """
            DELETE FROM notes
            WHERE share = ? AND key GLOB ? AND json_extract(CAST(data AS TEXT), '$.hand') > ?
        """
        self._records.rows(query, partition_of(room), f"{PLAYED_KEY}{room}.*", last_kept)

    def _book_for(self, match: str, request: Request) -> None:
        last = self._ledger.last_booking(match)
        self._book(match_subject(match), request, last[0].n + 1 if last else 1)

    def _adjust(self, player: str, chips: int, reason: str) -> None:
        subject = adjustment_subject(f"repair-{self._now}-{next(self._numbers)}")
        self._book(subject, Adjusted(player=player, chips=chips, reason=f"repair: {reason}"))
        self._records.losses.append(f"ledger: the house gave {player} {chips} chips for {reason}")

    def _record(self, what: str, match: str | None = None, requests: int | None = None) -> None:
        self.report.append(f"{match}: {what}" if match else what)
        self._book_loss(Repaired(what=what[:500], match=match, requests=requests))

    def _record_tournament(self, what: str, tournament: str) -> None:
        self.report.append(f"{tournament}: {what}")
        self._book_loss(Repaired(what=what, tournament=tournament))

    def _book_loss(self, repaired: Repaired) -> None:
        self._book(f"{REPAIR_SUBJECT}{self._now}-{next(self._numbers)}", repaired)

    def _book(self, subject: str, request: Request, n: int = 1) -> None:
        self._ledger.book(subject, WalletRequest(n=n, at=self._now, request=request).encode())
