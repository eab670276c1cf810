"""Poker: a no-limit hold'em sit-and-go, played until one seat holds every point."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Self

from pydantic import Field, ValidationInfo, model_validator

from stakehall.config import STORED
from stakehall.engine import Allows, Duration, Flag, Rules, Whole
from stakehall.holdem import PACK, Dealer, HandView, Lineup, Positions, Procedure
from stakehall.holdem import events as hand_events
from stakehall.rules.seal import SealedGame

MAX_POINTS = 10**9


class PokerRules(Rules):
    host_choices = {
        "starting_points": (500, 1000, 2000, 5000),
        "small_blind": (5, 10, 25, 50),
        "hands_per_level": (4, 8, 12, 20),
    }

    players: Annotated[Whole, Field(ge=2, le=9)]
    starting_points: Annotated[Whole, Field(ge=1, le=MAX_POINTS)]
    small_blind: Annotated[Whole, Field(ge=1, le=MAX_POINTS)]
    hands_per_level: Annotated[Whole, Field(ge=1, le=1000)]
    rabbit_enabled: Flag
    turn_time: Duration
    hand_pause: Duration
    runout_pause: Duration

    @model_validator(mode="after")
    def _points_cover_a_blind(self, info: ValidationInfo) -> Self:
        points, big = self.starting_points, 2 * self.small_blind
        if points < big and info.context != STORED:
            raise ValueError(f"starting_points: {points} is below the big blind, {big}; write at least that")
        return self


@dataclass(frozen=True)
class BlindsRaised:
    small_blind: int
    big_blind: int


@dataclass(frozen=True)
class KnockedOut:
    seat: int
    place: int


@dataclass
class View:
    hand: HandView
    """The hand in play, or during the pause the one just over."""
    points: list[int]
    """What each seat has behind."""
    places: list[int | None]
    """Where each seat finished; None while it is still in."""
    blinds_rise_at: int | None
    """The number of the next hand at which the blinds double, if they still will."""


class Poker(SealedGame[PokerRules]):
    event_types = (BlindsRaised, KnockedOut, hand_events)
    latest_version = 2
    pack = PACK
    allows = Allows.CLOCK | Allows.FIRST
    ranks_by_elimination = False  # it keeps its own places

    def start(self) -> None:
        self.points = [self.rules.starting_points] * self.seats
        self.places: list[int | None] = [None] * self.seats
        self.doublings = 0
        """How often the blinds double: until the small one covers every point."""
        while self.rules.small_blind << self.doublings < sum(self.points):
            self.doublings += 1
        self.most_hands = self.rules.hands_per_level * self.doublings + 10 * self.seats + 40
        button = self.draw_first(ahead=0 if self.seats == 2 else 3)  # the seat after the big blind starts
        self.deal(1, Positions.first(button, self.seats_in))

    def legal(self, seat: int) -> list[str]:
        return self.dealer.hand.legal()

    def accept(self, seat: int, move: str, legal: Sequence[str]) -> str:
        return self.dealer.hand.accept(move)

    def automatic(self, seat: int) -> str:
        return self.dealer.automatic()

    def play(self, seat: int, move: str) -> None:
        self.dealer.play(move)

    def resign(self, seat: int) -> None:
        self.places[seat] = len(self.seats_in) + 1
        if len(self.seats_in) == 1:
            self.places[self.seats_in[0]] = 1
        super().resign(seat)

    def score_for_place(self, seat: int) -> int:
        return -(self.places[seat] or 0)

    def go_on_without(self, seat: int) -> None:
        if self.dealer.over:
            self.points[seat] = 0
        else:
            self.dealer.fold(seat)

    def view(self, seat: int | None) -> View:
        hand, points = self.dealer.view(seat), self.points.copy()
        for player in () if self.dealer.over else hand.players:
            points[player.seat] = player.stack
        level = self.level(self.dealer.lineup.number)
        rise_at = (level + 1) * self.rules.hands_per_level + 1 if level < self.doublings else None
        return View(hand, points, self.places, rise_at)

    def bound_ms(self) -> int:
        return self.most_hands * (4 * self.seats * self.rules.turn_time + 15_000)

    def level(self, number: int) -> int:
        return min((number - 1) // self.rules.hands_per_level, self.doublings)

    def deal(self, number: int, positions: Positions) -> None:
        rules, seats = self.rules, tuple(self.seats_in)
        small = rules.small_blind << self.level(number)
        if number > 1 and self.level(number) > self.level(number - 1):
            self.emit(BlindsRaised(small, 2 * small))
        stacks = tuple(self.points[seat] for seat in seats)
        lineup = Lineup(number, seats, stacks, positions, (small, 2 * small))
        procedure = Procedure(rules.turn_time, rules.runout_pause, rules.rabbit_enabled)
        deal = self.next_deal(number) if self.is_next_deal_pledged else None
        self.dealer: Dealer = Dealer(self, lineup, procedure, deal=deal, on_over=self.end_hand)
        self.dealer.begin()

    def deal_next(self) -> None:
        last = self.dealer.lineup
        self.deal(last.number + 1, last.positions.moved_on(self.seats_in))

    def end_hand(self) -> None:
        stacks = self.dealer.stacks
        self.knock_out([seat for seat in self.seats_in if not stacks[seat]])
        self.points = [0 if seat in self.out else stacks[seat] for seat in range(self.seats)]
        if len(self.seats_in) == 1:
            self.places[self.seats_in[0]] = 1
        # Nobody is left if a seat resigned while all-in and then won every point: the places still decide.
        if len(self.seats_in) <= 1:
            self.finish((seat for seat, place in enumerate(self.places) if place == 1), "last_one_in")
        elif self.dealer.lineup.number >= self.most_hands:
            self.call_off("hand_limit")
        else:
            self.pause_before_deal(self.dealer.lineup.number + 1, self.rules.hand_pause, self.deal_next)

    def knock_out(self, broke: Sequence[int]) -> None:
        """They rank by the points that they began the hand with."""
        self.out.update(broke)
        for seat in sorted(broke, key=self.points.__getitem__):
            place = len(self.seats_in) + 1 + sum(self.points[other] > self.points[seat] for other in broke)
            self.places[seat] = place
            self.emit(KnockedOut(seat, place))
