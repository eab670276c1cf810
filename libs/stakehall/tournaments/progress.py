"""A tournament from its start: the rounds so far, and who has withdrawn."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from stakehall.tournaments.pairing import MatchOutcome, Pairing
from stakehall.tournaments.terms import Format


@dataclass
class TournamentProgress:
    """The same facts, taken in the same order, always give the same state."""

    format: Format
    players: tuple[str, ...]
    """The best seed first."""
    seats: int
    planned_rounds: int
    rounds: list[list[Pairing]] = field(default_factory=list)
    withdrawn: dict[str, int] = field(default_factory=dict)
    """Each player who has left, and how many rounds were over by then."""

    @property
    def is_round_over(self) -> bool:
        """Also true before the first round."""
        return not self.rounds or all(pairing.is_settled for pairing in self.rounds[-1])

    @property
    def remaining(self) -> list[str]:
        """Those who have not withdrawn, in seed order."""
        return [player for player in self.players if player not in self.withdrawn]

    def points_of(self, pairing: Pairing) -> tuple[float, ...] | None:
        """What it adds to each player's score. In a round robin everybody has a bye, and it gives nothing."""
        return (0.0,) if pairing.decided_by == "bye" and self.format == "round_robin" else pairing.points

    def begin_round(self, pairings: Iterable[Sequence[str]]) -> None:
        self.rounds.append([Pairing(tuple(players)) for players in pairings])
        for pairing in self.rounds[-1]:
            pairing.begin(self.withdrawn)

    def record(self, index: int, outcome: MatchOutcome) -> None:
        """Takes the end of the match that a pairing of the latest round was playing."""
        self.rounds[-1][index].record(outcome, self.withdrawn, needs_winner=self.format == "knockout")

    def draw_lot(self, index: int, share: str) -> None:
        self.rounds[-1][index].draw_lot(share)

    def withdraw(self, player: str) -> None:
        """The player forfeits every match that is not yet due. One that is due is still played."""
        self.withdrawn.setdefault(player, len(self.rounds) - (not self.is_round_over))
