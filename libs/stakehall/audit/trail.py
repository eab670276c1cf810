"""The admin's trail: its chain, each password reset and look at hidden cards, and the play they touch."""

import hashlib
from collections import defaultdict, deque
from collections.abc import Iterable
from contextlib import aclosing
from dataclasses import dataclass, replace

from stakehall.audit.evidence import TRAIL, Evidence
from stakehall.audit.findings import MAX_LISTED, Findings
from stakehall.audit.names import PlayerNames
from stakehall.exports.times import stamp
from stakehall.messages.base import Unreadable
from stakehall.messages.records.admin import LOOK_LASTS_MS, RESET_PASSWORD, TrailLine
from stakehall.messages.records.ledger import Entry, Escrow
from stakehall.messages.records.room_stakes import HandSettled, StackBought
from stakehall.messages.records.stakes import MatchEnded

AFTER_RESET, LOOKED_AT = "played_after_reset", "looked_at"


@dataclass(frozen=True)
class Intervention:
    kind: str
    """password_reset or look."""
    at: int
    action: int
    """Its number in the trail."""
    player: str | None
    match: str | None

    def named(self, names: PlayerNames) -> "Intervention":
        return replace(self, player=self.player and names.of(self.player))

    def __str__(self) -> str:
        what = f"looked at the hidden cards of {self.match}"
        if self.kind != "look":
            what = f"reset the password of {self.player}"
        return f"{stamp(self.at)} {what} (action {self.action})"


@dataclass
class MarkedPlay:
    kind: str
    """AFTER_RESET or LOOKED_AT."""
    match: str
    player: str | None
    """Whose password had been reset."""
    first_hand: int | None = None
    last_hand: int | None = None

    def named(self, names: PlayerNames) -> "MarkedPlay":
        return replace(self, player=self.player and names.of(self.player))

    def __str__(self) -> str:
        hands = "" if self.first_hand is None else f", hand {self.first_hand}"
        if self.first_hand != self.last_hand:
            hands = f", hands {self.first_hand} to {self.last_hand}"
        why = "the admin may have seen the hidden cards"
        if self.kind == AFTER_RESET:
            why = f"played by {self.player} after a password reset"
        return f"match {self.match}{hands}: {why}"


class TrailCheck:
    """Give it the trail with `read`, then each entry of the ledger, and last the escrows that are open."""

    def __init__(self) -> None:
        self.lines = 0
        self.problems = Findings()
        self.gaps = Findings()
        """Lines that are missing, which a repair may account for."""
        self.interventions: deque[Intervention] = deque(maxlen=MAX_LISTED)
        self.intervention_count = 0
        self.marked: deque[MarkedPlay] = deque(maxlen=MAX_LISTED)
        self.marked_count = 0
        self._resets: dict[str, int] = {}
        """When each player's first was."""
        self._looks: dict[str, deque[tuple[int, int]]] = defaultdict(deque)
        """By room, when each began and may have ended."""
        self._ready_at: dict[tuple[str, str | None], int] = {}
        """By room, when its last hand ended, and when each player last bought a stack."""
        self._runs: dict[tuple[str, str, str | None], MarkedPlay] = {}
        """The latest run of marked hands."""

    async def read(self, evidence: Evidence) -> None:
        n, digest = 0, ""
        async with aclosing(evidence.messages(TRAIL)) as messages:
            async for stored in messages:
                try:
                    line = TrailLine.decode(stored.data)
                except Unreadable as error:
                    self.problems.add(f"action {n + 1} of the admin's trail cannot be read: {error}")
                    continue
                if line.n > n + 1:
                    self.gaps.add(f"action {n + 1} of the admin's trail is missing")
                elif (line.n, line.prev) != (n + 1, digest):
                    self.problems.add(
                        f"action {line.n} of the admin's trail, or the one before it, was changed"
                    )
                n, digest = line.n, line.original_hash or hashlib.sha256(stored.data).hexdigest()
                self.lines += 1
                self._take(line)

    def enter(self, entry: Entry) -> None:
        if not (self.intervention_count and (match := entry.match)) or entry.declined:
            return
        match entry.request:
            case MatchEnded(players=players):
                for player in self._reset_by(entry.at, players):
                    self._mark(MarkedPlay(AFTER_RESET, match, player))
            case StackBought(player=player) if match in self._looks:
                self._ready_at[match, player] = entry.at
            case HandSettled(hand=hand, payoffs=payoffs):
                for player in self._reset_by(entry.at, payoffs):
                    self._mark_hand(AFTER_RESET, match, player, hand)
                if self._was_looked_at(match, payoffs, entry.at):
                    self._mark_hand(LOOKED_AT, match, None, hand)

    def mark_live(self, escrows: Iterable[tuple[str, Escrow]]) -> None:
        for match, escrow in escrows if self._resets else ():
            for player in () if escrow.room else filter(self._resets.__contains__, escrow.holds):
                self._mark(MarkedPlay(AFTER_RESET, match, player))

    def _take(self, line: TrailLine) -> None:
        if line.action == RESET_PASSWORD:
            kind = "password_reset"
            self._resets.setdefault(line.player or "", line.at)
        elif line.action in LOOK_LASTS_MS:
            kind = "look"
            self._looks[line.match or ""].append((line.at, line.at + LOOK_LASTS_MS[line.action]))
        else:
            return
        self.interventions.append(Intervention(kind, line.at, line.n, line.player, line.match))
        self.intervention_count += 1

    def _reset_by(self, at: int, players: Iterable[str]) -> list[str]:
        """A later change of password clears nothing, since the admin could have made it."""
        return [player for player in players if self._resets.get(player, at + 1) <= at]

    def _was_looked_at(self, room: str, players: Iterable[str], ended_at: int) -> bool:
        """A hand is dealt after the last one has ended, and after each of its players has bought in."""
        began_at = max(self._ready_at.get((room, each), 0) for each in (None, *players))
        self._ready_at[room, None] = ended_at
        looks = self._looks.get(room)
        while looks and looks[0][1] < began_at:
            looks.popleft()
        return bool(looks and looks[0][0] <= ended_at)

    def _mark_hand(self, kind: str, room: str, player: str | None, hand: int) -> None:
        if (run := self._runs.get((kind, room, player))) and run.last_hand == hand - 1:
            run.last_hand = hand
        else:
            self._runs[kind, room, player] = run = MarkedPlay(kind, room, player, hand, hand)
            self._mark(run)

    def _mark(self, play: MarkedPlay) -> None:
        self.marked.append(play)
        self.marked_count += 1
