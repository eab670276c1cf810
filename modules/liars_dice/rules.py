"""Liar's Dice: bid on the dice under every cup, or call the last bid a lie."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from stakehall.engine import Allows, Duration, Flag, Game, Rules, Whole

BIDS = [f"bid {quantity} {face}" for quantity in range(1, 37) for face in range(1, 7)]
"""Lowest first, up to the 36 dice of the largest table."""


class LiarsRules(Rules):
    host_choices = {"dice": (3, 4, 5, 6), "wild_ones": (True, False)}

    players: Annotated[Whole, Field(ge=2, le=6)]
    dice: Annotated[Whole, Field(ge=1, le=6)]
    wild_ones: Flag
    turn_time: Duration
    reveal_time: Duration

    def faces_for(self, face: int) -> list[int]:
        """The faces that count towards a bid on this one."""
        return [1, face] if self.wild_ones and face != 1 else [face]

    def count(self, dice: Iterable[int], face: int) -> int:
        faces = self.faces_for(face)
        return sum(die in faces for die in dice)


@dataclass(frozen=True)
class Shaken:
    counts: list[int]
    opener: int


@dataclass(frozen=True)
class Peeked:
    seat: int
    dice: list[int]


@dataclass(frozen=True)
class Bid:
    seat: int
    quantity: int
    face: int


@dataclass(frozen=True)
class Challenged:
    seat: int
    bidder: int
    quantity: int
    face: int
    found: int
    cups: list[list[int]]


@dataclass(frozen=True)
class DieLost:
    seat: int
    left: int


@dataclass(frozen=True)
class KnockedOut:
    seat: int


@dataclass(frozen=True)
class RoundVoided:
    pass


@dataclass(frozen=True)
class Showdown:
    challenger: int
    faces: list[int]
    """Those that count towards the bid."""
    found: int
    loser: int


@dataclass(frozen=True)
class View:
    round: int
    wild_ones: bool
    counts: list[int]
    """The dice that each seat has left; 0 once it is out."""
    cups: list[list[int] | None]
    """Each seat's dice as they were thrown, or None under a cup that the viewer may not lift."""
    bids: list[Bid]
    """This round's. The last one stands."""
    showdown: Showdown | None
    """From a challenge until the next throw."""


class LiarsDice(Game[LiarsRules]):
    event_types = (Shaken, Peeked, Bid, Challenged, DieLost, KnockedOut, RoundVoided)
    keeps_seed = False
    latest_version = 2
    allows = Allows.CLOCK | Allows.FIRST

    def start(self) -> None:
        self.counts = [self.rules.dice] * self.seats
        self.round = 0
        self.any_voided = False
        self.opener = self.draw_first()
        self.shake()

    def shake(self) -> None:
        if self.opener in self.out:
            self.opener = self.after(self.opener)
        self.round += 1
        self.cups = [
            (self.random_for(seat) if self.version >= 2 else self.random).dice(count)
            for seat, count in enumerate(self.counts)
        ]
        self.bids: list[Bid] = []
        self.showdown: Showdown | None = None
        self.emit(Shaken(self.counts, self.opener))
        for seat in self.seats_in:
            self.emit(Peeked(seat, self.cups[seat]), to=[seat])
        self.ask(self.opener, self.rules.turn_time)

    def legal(self, seat: int) -> list[str]:
        possible = BIDS[: 6 * sum(self.counts)]
        if not self.bids:
            return possible
        standing = self.bids[-1]
        return [*possible[6 * (standing.quantity - 1) + standing.face :], "liar"]

    def automatic(self, seat: int) -> str:
        return "liar" if self.bids else BIDS[0]

    def play(self, seat: int, move: str) -> None:
        if move == "liar":
            self.challenge(seat, self.bids[-1])
        else:
            _, quantity, face = move.split()
            self.bids.append(Bid(seat, int(quantity), int(face)))
            self.emit(self.bids[-1])
            self.ask(self.after(seat), self.rules.turn_time)

    def challenge(self, seat: int, bid: Bid) -> None:
        found = sum(self.rules.count(cup, bid.face) for cup in self.cups)
        loser = seat if found >= bid.quantity else bid.seat
        self.showdown = Showdown(seat, self.rules.faces_for(bid.face), found, loser)
        self.counts[loser] -= 1
        self.emit(Challenged(seat, bid.seat, bid.quantity, bid.face, found, self.cups))
        self.emit(DieLost(loser, self.counts[loser]))
        if not self.counts[loser]:
            self.out.add(loser)
            self.emit(KnockedOut(loser))

        if len(self.seats_in) == 1:
            self.reveals_seed = not self.any_voided  # only a voided round's dice were never shown
            self.finish(self.seats_in, "last_one_in")
        else:
            self.opener = loser
            self.pause(self.rules.reveal_time, self.shake)

    def resign(self, seat: int) -> None:
        self.counts[seat] = 0
        super().resign(seat)

    def go_on_without(self, seat: int) -> None:
        if not self.showdown:
            self.any_voided = True
            self.emit(RoundVoided())
            self.opener = self.after(seat)
            self.shake()

    def view(self, seat: int | None) -> View:
        cups = [cup if self.showdown or owner == seat else None for owner, cup in enumerate(self.cups)]
        return View(self.round, self.rules.wild_ones, self.counts, cups, self.bids, self.showdown)

    def bound_ms(self) -> int:
        # A round with n dice takes at most 6n bids and a challenge.
        rounds = range(2, self.seats * self.rules.dice + 1)
        return sum((6 * dice + 1) * self.rules.turn_time + self.rules.reveal_time for dice in rounds)
