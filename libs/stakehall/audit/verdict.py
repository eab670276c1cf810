"""What a player kept of a shuffle, and what their download proves with it."""

from dataclasses import dataclass, field
from typing import Literal

Deal = Literal["proven", "fixed", "unproven", "failed", "no_chance"]
Why = Literal[
    "not_over", "seed_secret", "no_rules", "not_dealt", "no_cards", "left_out", "no_pledge", "not_kept"
]
Caution = Literal["called_off_after_reveal", "void_after_reveal", "set_aside_after_reveal"]

_FIXED: tuple[Why, ...] = ("no_pledge", "not_kept")
_WHYS: dict[Why, str] = {
    "not_over": "the match is not over, so its seed is still secret",
    "seed_secret": "the hall has not shown this match's seed",
    "no_rules": "this game, or this version of it, is not installed here; give --modules",
    "not_dealt": "the match ended before anything was dealt",
    "no_cards": "no card of the sealed decks was shown to you",
    "left_out": "a player was left out of the shuffle, which gave somebody a choice between two deals",
    "no_pledge": "the deal was fixed before play, but with no pledge of yours the hall may have chosen it",
    "not_kept": "the deal was fixed before play, but without the commitment and the pledge that you kept, "
    "this download is checked only against itself",
}
WARNINGS: dict[Caution, str] = {
    "called_off_after_reveal": "the match was called off after your reveal, when the hall knew the deal",
    "void_after_reveal": "a hand was void after your reveal, when the hall knew its deal",
    "set_aside_after_reveal": "a deck that you had revealed for was not dealt to you",
}


@dataclass(frozen=True)
class Kept:
    """What the player's own client noted before it revealed: one of each for every shuffle, in order."""

    commitments: tuple[str, ...] = ()
    pledges: tuple[str, ...] = ()


@dataclass
class Verdict:
    match: str
    commitment: str | None
    deal: Deal = "unproven"
    """`fixed` is a deal that was fixed before play, but that the hall may have chosen.

    `no_chance` is a game in which nothing is dealt, thrown or secretly timed.
    """
    why: Why | None = None
    """Why a deal is `unproven` or only `fixed`."""
    warnings: list[Caution] = field(default_factory=list)
    seed: str | None = None
    """Set if it was revealed, and is the one committed to."""
    steps_rerun: int = 0
    hands: int = 0
    cards: int = 0
    """Those opened against their hand's seal."""
    problems: list[str] = field(default_factory=list)

    def conclude(self, *, has_chance: bool) -> None:
        """Sets `deal` from what has been found."""
        if self.problems or not has_chance:
            self.deal, self.why = "failed" if self.problems else "no_chance", None
        else:
            self.deal = "proven" if not self.why else "fixed" if self.why in _FIXED else "unproven"

    @property
    def headline(self) -> str:
        """All of it in one line: proven, not proven and why, or failed."""
        if self.problems:
            line = f"FAILED: {self.problems[0]}."
        elif self.why:
            line = f"NOT PROVEN: {_WHYS[self.why]}."
        elif self.deal == "no_chance":
            line = "Nothing is dealt or thrown in this game, so there is no deal to prove."
        else:
            line = "PROVEN: the hall could not choose what you were dealt, though it knew the deal."
        return " ".join([line, *(f"Warning: {WARNINGS[each]}." for each in self.warnings)])
