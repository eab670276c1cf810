"""The class that a game's rules.py extends."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import ClassVar, Generic, TypeVar

from stakehall.engine.clocks import Clocks
from stakehall.engine.errors import IllegalMove
from stakehall.engine.events import Automatic, CalledOff, Ended, Event, EventTypes, Json
from stakehall.engine.places import places_by
from stakehall.engine.random import RandomStream
from stakehall.engine.rules import Rules
from stakehall.engine.shuffle import Shuffler
from stakehall.engine.terms.play_terms import USUAL_TERMS, Allows

R = TypeVar("R", bound=Rules)

_MOVES_NAMED_IN_A_REFUSAL = 12


@dataclass(frozen=True)
class Result:
    winners: tuple[int, ...]
    """Empty for a draw, and for a match that was called off."""
    reason: str
    called_off: bool = False
    places: tuple[int, ...] | None = None
    """By seat. 1 is the winners', or everybody's in a draw. None for a match that was called off."""


class Game(ABC, Generic[R]):
    """The state and rules of one match.

    A game keeps its state in attributes that it sets in `start`. It reads no clock and draws only on
    `self.random`. Each step ends with somebody asked, a pause, or a result. What a clock calls is a method
    of the game and never a closure, so that a match can be copied.
    """

    latest_version: ClassVar[int] = 1
    """Raised by any change that alters a replay. Old logs keep their behaviour through `self.version`."""

    event_types: ClassVar[EventTypes] = ()
    """The dataclasses that this class emits, for the game's schema. A module stands for all that it defines.

    Those of its base classes and of the engine are added.
    """

    has_chance: ClassVar[bool] = True
    """Unset where nothing is dealt, thrown or secretly timed, so that `verify` has no deal to prove."""

    starts_undealt: ClassVar[bool] = False
    """Set in a game of chance whose first throw is a move. Until that, a match can be aborted."""

    allows: ClassVar[Allows] = Allows.CLOCK
    """Which of the engine's options and offers make sense in this game."""

    ranks_by_elimination: ClassVar[bool] = True
    """Seats that are out are placed last, in the order that they left. Unset it to go by score alone."""

    claimable_draw: str | None = None
    """While a player may claim a draw, the reason that the result would have."""

    keeps_seed = True
    """Unset it in a game of chance whose secrets end with the match. A folded card's does not.

    The game then shows its seed when it ends, and each player checks the deal from that.
    """

    reveals_seed = False
    """Set where the seed of a finished match would show nothing that the rules keep hidden.

    Set on the class, it unsets `keeps_seed`. It alone decides for a game without chance, and for a match
    from before version 3 of the hall's rules.
    """

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls.keeps_seed &= not cls.reveals_seed

    def __init__(self, rules: R, seats: int, seed: bytes, version: int, origin_ms: int) -> None:
        self.rules = rules
        self.seats = seats
        self.version = version
        self.clocks = Clocks(origin_ms)
        self.to_act: tuple[int, ...] = ()
        self.turns = [1] * seats
        """The number of each seat's present turn, or of its next one."""
        self.out: set[int] = set()
        self.moves = 0
        self.seats_that_moved: set[int] = set()
        """An automatic move counts, and so does one that was taken back."""
        self.events: list[Event] = []
        """What the present step has caused so far."""
        self.result: Result | None = None
        self.play_terms = USUAL_TERMS
        self.starting_seat: int | None = None
        """The seat that went first, once `draw_first` has said."""
        self.standing_moves: list[tuple[int, str]] | None = None
        """Each move that stands, with its seat. It is kept only where moves can be taken back."""
        self._is_losing_on_time = False
        self._exit_order: dict[int, int] = {}
        """The seats that are out, numbered as they left. Those that left together have one number."""
        self._final_scores: Sequence[int] = ()
        self.shuffler = Shuffler(self)
        self.reseed(seed)

    # What every game says.

    @abstractmethod
    def start(self) -> None:
        """Sets the match up and begins its first turn or pause."""

    @abstractmethod
    def legal(self, seat: int) -> list[str]:
        """The moves of a seat that is to act."""

    @abstractmethod
    def play(self, seat: int, move: str) -> None:
        """Makes a move that `accept` has passed."""

    @abstractmethod
    def view(self, seat: int | None) -> object:
        """A dataclass built from what this seat may see; None is a spectator.

        Name it as the return type: the game's schema is made from that.
        """

    @abstractmethod
    def bound_ms(self) -> int:
        """The longest that the match should last, with every turn at its full clock."""

    # What a game may say otherwise.

    def before_start(self) -> None:
        """Opens the first shuffle. A game with a sealed deck seals it here, before anyone reveals."""
        self.shuffler.open()

    def accept(self, seat: int, move: str, legal: Sequence[str]) -> str:
        """The move as the log will spell it, or IllegalMove. It must change nothing."""
        if move in legal:
            return move
        hint = f"; choose from {', '.join(legal)}" if len(legal) <= _MOVES_NAMED_IN_A_REFUSAL else ""
        raise IllegalMove(f"that is not a legal move now{hint}")

    def unlisted(self, seat: int) -> list[str]:
        """The moves that `accept` returns and `legal` leaves out. `verify` needs them to replay a match."""
        return []

    def automatic(self, seat: int) -> str:
        """The move made for a seat whose time ran out."""
        return self.automatic_random.choice(sorted(self.legal(seat)))

    def resign(self, seat: int) -> None:
        """Follows a resignation, or a loss on time. The seat is already out."""
        if len(self.seats_in) == 1:
            self.finish(filter(self.could_win, self.seats_in), "resigned")
        else:
            self.go_on_without(seat)

    def could_win(self, seat: int) -> bool:
        """False if no play from here could make this seat the winner. It then draws when left alone."""
        return True

    def score_for_place(self, seat: int) -> int:
        """Orders the seats that did not win, highest first. Places are public, so it must use no secret."""
        return self._final_scores[seat] if self._final_scores else 0

    def go_on_without(self, seat: int) -> None:
        """Follows a resignation that leaves two or more. If still asked, the seat plays automatically."""

    def forget(self, view: Json, events: list[Json]) -> None:
        """Blanks, in an earlier step of this live match, what players must remember and not look up."""

    def check_join(self) -> None:
        """Raises IllegalMove unless one more player could be dealt in right now."""
        raise IllegalMove("this game has no late joining")

    def join(self, seat: int) -> None:
        """Deals in a late player, once `check_join` has passed."""
        raise NotImplementedError

    # What a game can do.

    @property
    def now_ms(self) -> int:
        """Time since the start, outages left out."""
        return self.clocks.now_ms

    @property
    def seats_in(self) -> list[int]:
        return [seat for seat in range(self.seats) if seat not in self.out]

    def after(self, seat: int) -> int:
        """The next seat that is still in."""
        seat = (seat + 1) % self.seats
        return self.after(seat) if seat in self.out else seat

    def draw_first(self, ahead: int = 0) -> int:
        """Draws the seat that starts, unless the table has chosen it.

        To draw a dealer instead, say how many seats `ahead` of the dealer play begins.
        """
        drawn = self.first_seat_stream().below(self.seats)  # in any case, so that the choice changes no deal
        if self.play_terms.first is not None:
            drawn = (self.play_terms.first - ahead) % self.seats
        self.starting_seat = (drawn + ahead) % self.seats
        return drawn

    def random_for(self, seat: int) -> RandomStream:
        """A stream for one seat's own dice, so that no rival's move can change them."""
        if seat not in self._seat_streams:
            self._seat_streams[seat] = self.random.beside(f"seat {seat}")
        return self._seat_streams[seat]

    def emit(self, fact: object, *, to: Iterable[int] | None = None) -> None:
        """Records a dataclass as an event: for everyone, or only for the seats given."""
        self.events.append(Event.of(fact, to, self.version))

    def ask(self, seats: int | Iterable[int], within_ms: int) -> None:
        """Begins a turn for one seat, or for several on one clock. It lasts until the next ask or pause."""
        self.excuse(*self.to_act)
        self.to_act = (seats,) if isinstance(seats, int) else tuple(sorted(seats))
        chosen_ms = self.play_terms.turn_ms
        self.set_clock(max(within_ms, chosen_ms) if chosen_ms else within_ms)

    def excuse(self, *seats: int) -> None:
        """Ends these seats' turns, and leaves the clock running for the rest."""
        for seat in seats:
            self.turns[seat] += 1
        self.to_act = tuple(seat for seat in self.to_act if seat not in seats)

    def pause(self, length_ms: int, then: Callable[[], None]) -> None:
        """Nobody is to act until `then`, a method of the game, is called."""
        self.excuse(*self.to_act)
        self.set_clock(length_ms, then)

    def set_clock(
        self, length_ms: int, then: Callable[[], None] | None = None, *, secret: bool = False
    ) -> None:
        """Replaces the clock of the present turn. With `then`, it calls that instead of moving for anyone."""
        self.clocks.phase = self.clocks.timer(length_ms, then, secret=secret)

    def set_timer(self, name: str, length_ms: int, then: Callable[[], None]) -> None:
        """Starts a timer that runs on through turns and pauses, and that no deadline shows."""
        self.cancel_timer(name)
        self.clocks.timers[name] = self.clocks.timer(length_ms, then, secret=True)

    def cancel_timer(self, name: str) -> None:
        self.clocks.timers.pop(name, None)

    def autoplay(self, seat: int) -> None:
        """Makes the automatic move for a seat that is to act."""
        self.emit(Automatic(seat))
        self.make(seat, self.automatic(seat))

    def finish(self, winners: Iterable[int], reason: str) -> None:
        """Ends the match. No winners is a draw, and so is a first place shared by every seat."""
        first = tuple(sorted(winners))
        reason = "time" if self._is_losing_on_time else reason
        result = Result(() if len(first) == self.seats else first, reason, places=self._final_places(first))
        self._end(result, Ended(result.winners, reason))

    def finish_on_score(self, scores: Sequence[int], reason: str) -> None:
        """Ends the match in favour of the best score among the seats still in. The rest follow by score."""
        self._final_scores = scores
        best = max(scores[seat] for seat in self.seats_in)
        self.finish((seat for seat in self.seats_in if scores[seat] == best), reason)

    def call_off(self, reason: str) -> None:
        self._end(Result((), reason, called_off=True), CalledOff(reason))

    # The engine's own.

    def first_seat_stream(self) -> RandomStream:
        return self.random

    def reseed(self, seed: bytes) -> None:
        self.random = RandomStream(seed, "deal")
        self.automatic_random = RandomStream(seed, "automatic")
        self._seat_streams: dict[int, RandomStream] = {}

    def make(self, seat: int, move: str) -> None:
        """Plays a move and spends the turn number that it was made under."""
        turn = self.turns[seat]
        self.moves += 1
        self.seats_that_moved.add(seat)
        if self.standing_moves is not None:
            self.standing_moves.append((seat, move))
        self.play(seat, move)
        self.turns[seat] = max(self.turns[seat], turn + 1)

    @property
    def chance_has_acted(self) -> bool:
        """Whether chance has decided anything but who starts."""
        return self.has_chance and (self.moves > 0 or not self.starts_undealt)

    def lose_seat_on_time(self, seat: int) -> None:
        """Takes out a seat whose time has run out. The rules treat it as a resignation."""
        self.out.add(seat)
        self._is_losing_on_time = True
        self.resign(seat)
        self._is_losing_on_time = False

    def note_eliminations(self) -> None:
        """Records that the seats put out since the last call left together."""
        if self.out != self._exit_order.keys():
            latest = 1 + max(self._exit_order.values(), default=0)
            self._exit_order = {seat: self._exit_order.get(seat, latest) for seat in self.out}

    def _final_places(self, winners: Sequence[int]) -> tuple[int, ...]:
        self.note_eliminations()
        exits = self._exit_order if self.ranks_by_elimination else {}
        return places_by(
            [
                (0, seat not in exits, exits.get(seat, 0), self.score_for_place(seat))
                if winners and seat not in winners
                else (1,)
                for seat in range(self.seats)
            ]
        )

    def _end(self, result: Result, fact: object) -> None:
        self.excuse(*self.to_act)
        self.clocks.stop()
        self.result = result
        self.emit(fact)
