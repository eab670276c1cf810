"""One table of a round: its players, the matches that they played, and how it was decided."""

from collections.abc import Container
from dataclasses import dataclass, field
from typing import Literal, Self

from stakehall.messages.records.stakes import MatchEnded
from stakehall.tournaments.lots import draw

TRIES = 4
"""The most matches of one pairing. It is even, so that two players start equally often."""

Decision = Literal["play", "bye", "forfeit", "lot", "called_off"]


@dataclass(frozen=True)
class MatchOutcome:
    """How one match ended."""

    match: str
    players: tuple[str, ...]
    """By seat."""
    places: tuple[int, ...] | None
    """By seat, 1 being the best. None if the match was called off."""
    absent: tuple[str, ...] = ()
    """The no-shows. They lose, whatever the automatic moves did for them."""

    @classmethod
    def of(cls, match: str, ended: MatchEnded) -> Self:
        players = ended.players
        if ended.called_off:
            return cls(match, players, None, players if ended.reason == "abandoned" else ())
        # A resignation or an agreed draw can end a match before anybody has had the time to move.
        idle = () if ended.reason in ("resigned", "agreed") else ended.idle or ()
        return cls(match, players, ended.seat_places, tuple(players[seat] for seat in idle))

    @property
    def is_void(self) -> bool:
        """Called off through no fault of the players."""
        return self.places is None and not self.absent


@dataclass
class Pairing:
    players: tuple[str, ...]
    """The first one starts. One alone has a bye."""
    outcomes: list[MatchOutcome] = field(default_factory=list)
    playing: tuple[str, ...] = ()
    """By seat, the players of the match that is to be opened or is in play."""
    leaders: tuple[str, ...] = ()
    """Those who can still win it. Once it is settled: the winner, the two who drew, or nobody."""
    beaten: list[tuple[str, ...]] = field(default_factory=list)
    """The others, best first, in groups of level players."""
    decided_by: Decision | None = None
    lot: str | None = None
    """The share that the lot was drawn from."""

    @property
    def is_settled(self) -> bool:
        return self.decided_by is not None

    @property
    def needs_lot(self) -> bool:
        return not self.is_settled and not self.playing

    @property
    def winner(self) -> str | None:
        return self.leaders[0] if self.is_settled and len(self.leaders) == 1 else None

    @property
    def points(self) -> tuple[float, ...] | None:
        """In the order of `players`. A bye shows the point that it gives in a Swiss."""
        if not self.is_settled:
            return None
        return tuple(1 / len(self.leaders) if player in self.leaders else 0.0 for player in self.players)

    @property
    def places(self) -> tuple[int, ...] | None:
        """In the order of `players`."""
        return tuple(map(self.place_of, self.players)) if self.is_settled else None

    def place_of(self, player: str) -> int:
        """Only a leader has place 1, even where nobody leads."""
        if player in self.leaders:
            return 1
        ahead = len(self.leaders)
        for group in self.beaten:
            if player in group:
                break
            ahead += len(group)
        return max(ahead + 1, 2)

    def begin(self, withdrawn: Container[str]) -> None:
        self.leaders = self.players
        if len(self.players) == 1:
            self.decided_by = "bye"
        else:
            self._play_on(withdrawn, needs_winner=False)

    def record(self, outcome: MatchOutcome, withdrawn: Container[str], *, needs_winner: bool) -> None:
        if outcome.players != self.playing:
            raise ValueError(f"match {outcome.match} does not have the players who were due to play")
        self.outcomes.append(outcome)
        self.playing = ()
        self._drop(outcome.absent)
        if len(self.leaders) < 2:
            self.decided_by = "forfeit"
            return
        if outcome.places is not None:
            places = dict(zip(outcome.players, outcome.places, strict=True))
            for place in sorted({places[player] for player in self.leaders}, reverse=True)[:-1]:
                self._drop([player for player in self.leaders if places[player] == place])
            if len(self.leaders) == 1 or not needs_winner:
                self.decided_by = "play"
                return
            self.leaders = (*self.leaders[1:], self.leaders[0])
        self._play_on(withdrawn, needs_winner=needs_winner)

    def draw_lot(self, share: str) -> None:
        if not self.needs_lot:
            raise ValueError("no lot is due")
        winner = draw(share, [player for player in self.outcomes[-1].players if player in self.leaders])
        self._drop([player for player in self.leaders if player != winner])
        self.lot, self.decided_by = share, "lot"

    def _play_on(self, withdrawn: Container[str], *, needs_winner: bool) -> None:
        self._drop(withdrawn)
        if len(self.leaders) < 2:
            self.decided_by = "forfeit"
        elif len(self.outcomes) < TRIES:
            self.playing = self.leaders
        elif not needs_winner:
            self.decided_by = "called_off"

    def _drop(self, players: Container[str]) -> None:
        """Puts those of the leaders behind the rest of them, and ahead of all who were dropped before."""
        if dropped := tuple(player for player in self.leaders if player in players):
            self.beaten.insert(0, dropped)
            self.leaders = tuple(player for player in self.leaders if player not in dropped)
