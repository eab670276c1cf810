"""Decides which notices are sent, and when. It does no I/O, and is handed the time.

Every gateway hears the same news and runs the same errands. The one that stores a verdict's mark sends it.
"""

import heapq
import itertools
from dataclasses import dataclass, replace
from typing import Literal

from stakehall.core.far_times import SLOT_MS, FarTimes
from stakehall.engine.terms.play_terms import LONG_TURN_MS
from stakehall.messages.calls.table import PresentTurn
from stakehall.messages.calls.tournaments import TournamentSummary
from stakehall.messages.calls.web_push import PlayersLooking, TurnBegan
from stakehall.messages.records.lobby import Table
from stakehall.messages.records.web_push import PlayerTurn, PushMark

SETTLE_MS = 1000
"""A notice waits this long, so that it is not sent for a turn that is over at once."""
LEAST_LEFT_MS = 5000
"""With less time left, a notice would come too late."""
LEAST_REMINDED_MS = 120_000
"""A shorter turn gets no reminder."""
LEAST_LEAD_MS = 30_000
MOST_LEAD_MS = 86_400_000
MAX_QUEUED = 200_000
RETRY_MS = 15_000
MAX_TRIES = 40

Occasion = Literal["turn", "low_time", "invitation"]


@dataclass(frozen=True, slots=True)
class Errand:
    """A notice that may be due."""

    occasion: Occasion
    player: str
    about: str
    """The match, the table or the tournament."""
    number: int = 0
    """Of the turn."""
    turn: PlayerTurn | None = None
    """None in the reminder of a long turn, which only its mark remembers."""
    is_known: bool = False
    tries: int = 0


@dataclass(frozen=True)
class PushVerdict:
    mark: PushMark | None = None
    """To be stored in place of the one that was judged."""
    sends: bool = False
    """Once the mark is stored."""
    until: int | None = None
    """When the notice is no longer of use."""


class NoticePlanner:
    def __init__(self, lapse_ms: int) -> None:
        """`lapse_ms` is how long a gateway's word on who is looking holds."""
        self._lapse_ms = lapse_ms
        self._looking: dict[str, dict[str, int]] = {}
        """By player and gateway: until when."""
        self._queue: list[tuple[int, int, Errand]] = []
        self._order = itertools.count()
        self._latest: dict[tuple[Occasion, str, str], Errand] = {}
        """Of those in the queue. An earlier one about the same match is passed over."""
        self._far = FarTimes()
        self._quiet_until = 0

    def keep_quiet(self, now: int) -> None:
        """After a start or a lost connection, it takes this long to learn who is looking."""
        self._quiet_until = now + self._lapse_ms

    def hear_looking(self, news: PlayersLooking, now: int) -> None:
        for player in news.players:
            self._looking.setdefault(player, {})[news.gateway] = news.are_looking * (now + self._lapse_ms)

    def is_looking(self, player: str, now: int) -> bool:
        return any(until > now for until in self._looking.get(player, {}).values())

    def forget_lapsed(self, now: int) -> None:
        self._looking = {
            player: holding
            for player, words in self._looking.items()
            if (holding := {gateway: until for gateway, until in words.items() if until > now})
        }

    def hear_turn(self, news: TurnBegan, now: int) -> None:
        turn = news.turn
        self._plan(Errand("turn", turn.player, turn.match, turn.number, turn, news.is_known), now + SETTLE_MS)
        self._plan_reminder(turn, turn.deadline, not_before=now + 2 * SETTLE_MS)

    def hear_invitation(self, player: str, table: str, now: int) -> None:
        self._plan(Errand("invitation", player, table), now + SETTLE_MS)

    def recall(self, mark: PushMark, now: int) -> None:
        """Takes up a stored turn after a start. One whose time seems gone may have been given it back."""
        if not (turn := mark.turn) or mark.is_done or ("low_time", turn.player, turn.match) in self._latest:
            return
        if _is_long(turn) or (turn.deadline or 0) > now - LONG_TURN_MS:
            self._plan_reminder(turn, turn.deadline, not_before=now)

    def retry(self, errand: Errand, now: int) -> None:
        """For an errand that the store or a service did not answer for."""
        if errand.tries < MAX_TRIES and _topic(errand) not in self._latest:
            self._plan(replace(errand, tries=errand.tries + 1), now + RETRY_MS)

    def take_due(self, now: int) -> Errand | None:
        if now < self._quiet_until:
            return None
        while self._queue and self._queue[0][0] <= now:
            errand = heapq.heappop(self._queue)[2]
            if self._latest.get(_topic(errand)) is errand:
                del self._latest[_topic(errand)]
                # A quick game that its player is looking at stores nothing.
                is_short = errand.turn is not None and not _is_long(errand.turn)
                if not (is_short and self._is_needless(errand, now)):
                    return errand
        if reminder := self._far.take_due(now):
            player, match, number = reminder.split(" ")
            return Errand("low_time", player, match, int(number))
        return None

    def judge_turn(
        self, errand: Errand, mark: PushMark | None, present: PresentTurn, now: int
    ) -> PushVerdict:
        """For a turn or its reminder, that `is_open` with this mark."""
        turn = errand.turn or (mark and mark.turn)
        if not turn:
            return PushVerdict()
        if errand.player not in present.to_act:  # a long one is marked, so that no start recalls it
            return PushVerdict(PushMark(turn=turn, is_done=True) if _is_long(turn) else None)
        # An outage moves the deadline on. Where seats share a turn, the present one may be another's.
        deadline = turn.deadline and max(turn.deadline, present.deadline or 0)
        is_reminder = errand.occasion == "low_time"
        slack_ms = SETTLE_MS + SLOT_MS * _is_long(turn)
        if is_reminder and deadline and deadline - now > _lead_ms(turn) + slack_ms:
            self._plan_reminder(turn, deadline, not_before=now)
            return PushVerdict()
        is_in_time = not deadline or deadline - now >= LEAST_LEFT_MS
        sends = is_in_time and not self._is_needless(errand, now)
        return PushVerdict(PushMark(turn=turn, is_done=is_reminder), sends, deadline)

    def judge_invitation(
        self, errand: Errand, table: Table, blocked: tuple[str, ...], now: int
    ) -> PushVerdict:
        if table.state != "open" or errand.player not in table.awaited or table.host in blocked:
            return PushVerdict()
        return PushVerdict(PushMark(), not self._is_needless(errand, now), table.expires_at)

    def judge_tournament(
        self, errand: Errand, event: TournamentSummary, blocked: tuple[str, ...], now: int
    ) -> PushVerdict:
        if (
            event.state != "open"
            or errand.player in (event.organiser, *event.players, *event.declined)
            or event.organiser in blocked
        ):
            return PushVerdict()
        return PushVerdict(PushMark(), not self._is_needless(errand, now), event.starts_at)

    def _is_needless(self, errand: Errand, now: int) -> bool:
        return errand.is_known or self.is_looking(errand.player, now)

    def _plan(self, errand: Errand, at: int) -> None:
        if len(self._queue) < MAX_QUEUED:
            self._latest[_topic(errand)] = errand
            heapq.heappush(self._queue, (at, next(self._order), errand))

    def _plan_reminder(self, turn: PlayerTurn, deadline: int | None, *, not_before: int) -> None:
        if deadline and _length_ms(turn) >= LEAST_REMINDED_MS:
            at = max(not_before, deadline - _lead_ms(turn))
            if _is_long(turn):
                self._far.add(f"{turn.player} {turn.match} {turn.number}", at)
            else:
                self._plan(Errand("low_time", turn.player, turn.match, turn.number, turn), at)


def is_open(errand: Errand, mark: PushMark | None) -> bool:
    """False if a gateway has already dealt with it, or with a later turn."""
    if not mark:
        return errand.occasion == "invitation" or errand.turn is not None
    if not mark.turn:
        return False
    if mark.turn.number == errand.number:
        return errand.occasion == "low_time" and not mark.is_done
    return errand.turn is not None and errand.turn.version > mark.turn.version


def _topic(errand: Errand) -> tuple[Occasion, str, str]:
    return errand.occasion, errand.player, errand.about


def _length_ms(turn: PlayerTurn) -> int:
    return turn.deadline - turn.at if turn.deadline else 0


def _is_long(turn: PlayerTurn) -> bool:
    return _length_ms(turn) >= LONG_TURN_MS


def _lead_ms(turn: PlayerTurn) -> int:
    """How long before its deadline a turn's reminder comes."""
    return min(MOST_LEAD_MS, max(LEAST_LEAD_MS, _length_ms(turn) // 10))
