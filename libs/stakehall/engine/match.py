"""One match: a game's rules, with the turn-taking, clocks and limits that all games share."""

import copy
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Self

from stakehall.engine import events as facts
from stakehall.engine.attendance import ABSENT_TURN_MS, Attendance
from stakehall.engine.catalog import Catalog, Module
from stakehall.engine.errors import MAX_MOVE_LENGTH, CannotJoinYet, IllegalMove, MatchOver, NotYourTurn
from stakehall.engine.events import Absent, Event, Joined, Json, Resigned, Returned, plain
from stakehall.engine.game import Result
from stakehall.engine.random import SEED_BYTES
from stakehall.engine.rules import Rules
from stakehall.engine.stepper import Stepper
from stakehall.engine.terms.offers import TABLE_MOVES, SeatOffer
from stakehall.engine.terms.options import choose
from stakehall.engine.terms.play_terms import USUAL_TERMS, PlayTerms
from stakehall.engine.terms.table_moves import TableMoves
from stakehall.engine.terms.takebacks import rewound
from stakehall.engine.terms.timekeeper import Timekeeper, lose_on_time

LAST_RESORT_GRACE_MS = 60_000
_MAX_AUTOMATIC_MOVES_IN_A_STEP = 1000


class Match(Stepper):
    """Every method that changes it is one *step*, and leaves that step's events in `events`.

    Time is always an argument, in Unix milliseconds. A time before the last step's counts as that one.

    The hall names the seats that `people` play. The match then hurries the absent, and ends once no person
    is playing it. Without them it plays on, whoever moves.

    With `pledges`, by seat, a game of chance starts only once they are revealed, or the time for that is up.
    """

    def __init__(
        self,
        module: Module,
        rules: Rules,
        seats: int,
        seed: bytes,
        *,
        at: int = 0,
        version: int | None = None,
        people: Iterable[int] = (),
        terms: PlayTerms = USUAL_TERMS,
        pledges: Sequence[str | None] = (),
    ) -> None:
        if module.is_room:
            raise ValueError(f"{module.id} is a room, and has no matches")
        if seats not in rules.seat_counts:
            raise ValueError(f"{module.id} seats {', '.join(map(str, rules.seat_counts))}, not {seats}")
        if len(seed) != SEED_BYTES:
            raise ValueError(f"a seed is {SEED_BYTES} bytes, not {len(seed)}")
        if pledges and len(pledges) != seats:
            raise ValueError(f"give a pledge or None for each of the {seats} seats, not for {len(pledges)}")
        super().__init__(module.game(rules, seats, seed, version or module.game.latest_version, at))
        self.game.play_terms = terms
        self.game.shuffler.pledges = list(pledges) if self.game.has_chance else []
        self.has_started = False
        """False during the first shuffle. Until it ends the game has no state, and so no view."""
        self._started_ms = 0
        self._resigned_early: list[int] = []
        self.attendance = Attendance(people)
        self._seed = seed
        self._table_moves = TableMoves(self.game)
        self._timekeeper = Timekeeper(terms.clock, seats) if terms.clock else None
        if self._table_moves.allows_takebacks:
            self.game.standing_moves = []
        self._legal: dict[int, list[str]] = {}
        self._accepted: tuple[int, str] | None = None
        """The last move to pass unchanged since the last step. Playing it need not check it again."""
        self._limit_ms = 0
        self._step(at, self._open)

    @classmethod
    def start(
        cls,
        game: str,
        seats: int = 2,
        *,
        seed: bytes,
        options: Mapping[str, object] | None = None,
        at: int = 0,
        catalog: Catalog | None = None,
        pledges: Sequence[str | None] = (),
    ) -> Self:
        """Starts a match of a game in `catalog`: by default a bundled one, or one in STAKEHALL_MODULES.

        `options` are a table's, and any key of the game's config.yml. The match is unrated unless they say.
        """
        module, options = (catalog or Catalog.installed()).module(game), options or {}
        chosen = choose(module, options, any_key=True)
        chosen = replace(chosen, rated=chosen.rated and "rated" in options)
        terms = chosen.play_terms(is_free=True)
        return cls(module, chosen.rules, seats, seed, at=at, terms=terms, pledges=pledges)

    @property
    def seats(self) -> int:
        return self.game.seats

    @property
    def to_act(self) -> tuple[int, ...]:
        return self.game.to_act

    @property
    def moves(self) -> int:
        return self.game.moves

    @property
    def result(self) -> Result | None:
        return self.game.result

    @property
    def events(self) -> list[Event]:
        """Those of the last step, secret ones included."""
        return self.game.events

    @property
    def absent(self) -> list[int]:
        return sorted(self.attendance.absent - self.game.out)

    @property
    def offers(self) -> list[SeatOffer]:
        """Those that wait for an answer."""
        return [] if self.game.result else list(self._table_moves.offers.open)

    @property
    def clocks(self) -> list[int] | None:
        """Each seat's bank in milliseconds, as of the last step."""
        return self.clocks_at(self.at)

    def clocks_at(self, at: int) -> list[int] | None:
        if not self._timekeeper:
            return None
        return list(self._timekeeper.banks.at(at - self.game.clocks.origin_ms))

    def may(self, seat: int) -> list[str]:
        """The offers, answers, claims and aborts that a seat may send now."""
        game = self.game
        return [] if game.result or seat in game.out else self._table_moves.may(game, seat)

    def deadline_for(self, seat: int | None) -> int | None:
        """Seats that share a turn may have less time than others: by their banks, or by being absent."""
        if self._timekeeper and seat is not None and seat in self._timekeeper.banks.running:
            return self.game.clocks.origin_ms + self._timekeeper.banks.flag_ms(seat)
        absent = self.attendance.absent
        if (
            absent
            and absent.issuperset([seat] if seat in self.to_act else self.to_act)
            and (ms := self._hurry_ms())
        ):
            return self.game.clocks.origin_ms + ms
        return super().deadline_for(seat)

    @property
    def due(self) -> int | None:
        """When `expire` next has something to do. This may be a secret: never show it."""
        if self.result:
            return None
        clocks = self.game.clocks
        timer = clocks.earliest()
        due_ms = min(timer.due_ms, self._limit_ms) if timer else self._limit_ms
        return clocks.origin_ms + min(due_ms, self._hurry_ms() or due_ms)

    def turn(self, seat: int) -> int:
        """Names the seat's present turn, or its next one."""
        return self.game.turns[seat]

    def legal(self, seat: int) -> list[str]:
        if seat not in self.game.to_act:
            return []
        if seat not in self._legal:
            self._legal[seat] = self.game.legal(seat)
        return self._legal[seat].copy()

    def view(self, seat: int | None) -> Json:
        if seat is not None and seat not in range(self.seats):
            raise ValueError(f"this match has no seat {seat}")
        return plain(self.shown_to(seat))

    def shown_to(self, seat: int | None) -> object:
        return self.game.view(seat) if self.has_started else {}

    def seen(self, seat: int | None) -> list[Json]:
        """The events of the last step that this seat may know of."""
        return [event.data for event in self.game.events if event.reaches(seat)]

    def accept(self, seat: int, move: str) -> str:
        """The move as the log would spell it, or IllegalMove. It changes nothing."""
        self._refuse_if_over()
        if not isinstance(move, str) or len(move) > MAX_MOVE_LENGTH:
            raise IllegalMove(f"a move is text of at most {MAX_MOVE_LENGTH} characters")
        if type(seat) is not int or not 0 <= seat < self.seats:
            raise NotYourTurn("this match has no such seat")
        move = " ".join(move.lower().split())
        if self._is_reveal(seat, move):
            return self.game.shuffler.accept(seat, move)
        if seat in self.game.out:
            raise NotYourTurn("you are out of this match")
        if move == "resign":
            return move
        if self._is_table_move(seat, move):
            return self._table_moves.accept(self.game, seat, move)
        if seat not in self.game.to_act:
            raise NotYourTurn("it is not your turn")
        spelt = self.game.accept(seat, move, self.legal(seat))
        self._accepted = (seat, move) if spelt == move else None
        return spelt

    def play(self, seat: int, move: str, at: int | None = None) -> str:
        """Makes a move, after any deadline up to `at`, and returns it as the log spells it.

        Raises IllegalMove, and then changes nothing.
        """
        if at is not None and self._is_due(at):
            trial = copy.deepcopy(self)
            trial._catch_up(at)
            trial.accept(seat, move)
            self._catch_up(at)
        if self._accepted != (seat, move) or type(seat) is not int:  # True == 1
            move = self.accept(seat, move)
        if move == "resign":
            self._step(at, partial(self._resign, seat))
        elif self._is_reveal(seat, move):
            self._step(at, partial(self.game.shuffler.take, seat, move))
        elif self._is_table_move(seat, move):
            self._step(at, partial(self._table_move, seat, move))
        else:
            self._step(at, partial(self._move, seat, move))
        return move

    def expire(self, at: int | None = None) -> None:
        """Does what is due at the next deadline, as of that time or of a later `at`."""
        due = self.due
        if due is None:
            raise MatchOver("the match is over")
        self._step(max(due, at or due), self._run_out)

    def resume(self, at: int, lost_ms: int | None = None) -> None:
        """Goes on after an outage that took `lost_ms`.

        By default it took all the time since the last step, and the present turn starts afresh however long.
        """
        self._refuse_if_over()
        at = max(at, self.at)
        if lost_ms is None:
            self.skip_outage(at, at - self.at, any_turn_afresh=True)
        else:
            self._limit_ms += self.skip_outage(at, min(lost_ms, at - self.at))

    def check_join(self) -> None:
        """Raises IllegalMove unless `join` would work now."""
        self._refuse_if_over()
        if not self.has_started and self.game.rules.allows_late_join:
            raise CannotJoinYet("shuffling", "the cards are not dealt yet; join again once they are")
        self.game.check_join()

    def join(self, at: int | None = None, *, person: bool = False) -> int:
        """Deals in a late player, and returns their seat."""
        self.check_join()
        seat = self.seats
        if person:
            self.attendance.missed[seat] = 0
        if self._timekeeper:
            self._timekeeper.add_seat()
        self._step(at, partial(self._seat, seat))
        self._set_limit()
        return seat

    def call_off(self, reason: str, at: int | None = None) -> None:
        self._refuse_if_over()
        self._step(at, partial(self.game.call_off, reason))

    def _step(self, at: int | None, action: Callable[[], None]) -> None:
        self.begin_step(self.at if at is None else max(at, self.at))
        self._legal, self._accepted = {}, None
        action()
        game = self.game
        if game.out:
            game.note_eliminations()
            self._autoplay_while(lambda: [seat for seat in game.to_act if seat in game.out])
        if (game.out or self.attendance.absent) and self.attendance.missed and not game.result:
            self._end_if_deserted()
        if game.out:
            game.note_eliminations()
        self.attendance.asked.update(game.to_act)
        if self._table_moves.offers.open and not game.result:
            self._table_moves.drop_lapsed(game)
        if self._timekeeper:
            self._timekeeper.follow(game)

    def _open(self) -> None:
        game, terms = self.game, self.game.play_terms
        if terms.clock:
            game.emit(facts.ClocksSet(terms.clock.bank_ms, terms.clock.increment_ms))
        elif terms.turn_ms and terms.loses_on_time:
            game.emit(facts.LongTurnsSet(terms.turn_ms))
        game.before_start()
        game.shuffler.wait(self._start)
        if game.clocks.phase and not self.has_started:
            self._limit_ms = game.clocks.phase.due_ms + LAST_RESORT_GRACE_MS

    def _start(self) -> None:
        """Deals. The rules hear of a resignation during the shuffle only now."""
        game = self.game
        if game.shuffler.round and not game.keeps_seed:
            game.reseed(game.shuffler.mixed(self._seed))
        game.clocks.phase = None
        game.out.clear()
        self.has_started, self._started_ms = True, game.now_ms
        game.start()
        self._set_limit()
        for seat in self._resigned_early:
            game.out.add(seat)
            if not game.result:
                game.resign(seat)

    def _is_reveal(self, seat: int, move: str) -> bool:
        """A game's own move of the same name comes first."""
        return self.game.shuffler.is_reveal(move) and move not in self.legal(seat)

    def _is_table_move(self, seat: int, move: str) -> bool:
        """A game's own move of the same name comes first."""
        return move in TABLE_MOVES and move not in self.legal(seat)

    def _table_move(self, seat: int, move: str) -> None:
        self._table_moves.play(self.game, seat, move)
        if move == "accept takeback":
            self._take_back(1 - seat)

    def _take_back(self, seat: int) -> None:
        """Undoes the seat's last move, and all that followed it."""
        made = self.game.standing_moves or []
        kept = max(number for number, (mover, _) in enumerate(made) if mover == seat)
        self.game.emit(facts.TakenBack(seat, len(made) - kept))
        self.game = rewound(self.game, self._seed, kept)
        self._legal = {}
        if self._timekeeper:
            self._timekeeper.rewind(kept, self.game.now_ms)
        self._limit_ms = max(self._limit_ms, self.game.now_ms + self._longest_ms())

    def _end_if_deserted(self) -> None:
        """Ends a match in which every person is out or absent."""
        game, absent = self.game, self.attendance.absent
        people = [seat for seat in game.seats_in if seat in self.attendance.missed]
        if not absent.issuperset(people):
            return
        if people:
            # Where the absent are on both sides, resigning them one by one would make the last a winner.
            trial = copy.deepcopy(self)
            trial._resign_all(people)
            if people == game.seats_in or (trial.result and absent.intersection(trial.result.winners)):
                game.call_off("abandoned")
                return
            self._resign_all(people)
        if not game.result:
            game.finish(game.seats_in, "bots_left")

    def _resign_all(self, seats: list[int]) -> None:
        for seat in seats:
            if not self.result and seat not in self.game.out:
                self._resign(seat)

    def _move(self, seat: int, move: str) -> None:
        if self.attendance.note_move(seat):
            self.game.emit(Returned(seat))
        phase = self.game.clocks.phase
        self.game.make(seat, move)
        if self._timekeeper:
            self._timekeeper.note_move(self.game, seat, phase)

    def _resign(self, seat: int) -> None:
        self.attendance.note_resignation(seat)
        self.game.moves += 1
        self.game.out.add(seat)
        self.game.emit(Resigned(seat))
        if self.has_started:
            self.game.resign(seat)
        else:
            self._resigned_early.append(seat)
        if not self.has_started and len(self.game.seats_in) == 1:
            self.game.shuffler.close()
        elif not self.result:
            self.game.shuffler.close_if_complete()

    def _seat(self, seat: int) -> None:
        self.game.seats += 1
        self.game.turns.append(1)
        self.game.shuffler.pledges.append(None)
        self.game.emit(Joined(seat))
        self.game.join(seat)

    def _hurry_ms(self) -> int | None:
        """When the turn of an absent seat runs out, if that is before the turn's own clock does."""
        absent, phase = self.attendance.absent, self.game.clocks.phase
        if not absent or not phase or phase.then or absent.isdisjoint(self.to_act):
            return None
        return phase.due_ms - phase.length_ms + ABSENT_TURN_MS if phase.length_ms > ABSENT_TURN_MS else None

    def _run_out(self) -> None:
        game, clocks, absent = self.game, self.game.clocks, self.attendance.absent
        timer, phase, hurry_ms = clocks.earliest(), clocks.phase, self._hurry_ms()
        if timer and hurry_ms and hurry_ms < min(timer.due_ms, self._limit_ms):
            self._autoplay_while(lambda: sorted(absent & {*game.to_act}) if clocks.phase is phase else [])
            return
        if timer is None or timer.due_ms > self._limit_ms:
            game.call_off("time_limit")
            return
        if timer.then is None and game.play_terms.loses_on_time:
            late = self._timekeeper.flag(timer.due_ms) if self._timekeeper else list(game.to_act)
            lose_on_time(game, late, aborts=self._table_moves.can_abort(game))
            return
        turns = {seat: game.turns[seat] for seat in game.to_act if timer is phase}
        if timer.then is None:
            self._autoplay_while(lambda: list(game.to_act) if clocks.phase is timer else [])
            clocks.discard(timer)
        else:
            clocks.discard(timer)
            timer.then()
            if game.shuffler.is_waiting and clocks.phase and clocks.phase is not phase:
                self._limit_ms += clocks.phase.length_ms  # no bound or bank counts a wait for reveals
        for seat, turn in turns.items():
            if game.turns[seat] > turn and not game.result and self.attendance.note_missed_turn(seat):
                game.emit(Absent(seat))

    def _autoplay_while(self, waiting: Callable[[], list[int]]) -> None:
        for _ in range(_MAX_AUTOMATIC_MOVES_IN_A_STEP):
            seats = waiting()
            if not seats:
                return
            self.game.autoplay(seats[0])
        raise RuntimeError("automatic moves never end the turn")

    def _set_limit(self) -> None:
        self._limit_ms = self._started_ms + self._longest_ms()

    def _longest_ms(self) -> int:
        """The game's bound counts turns of its `turn_time`, and a table's terms may make them longer."""
        game, terms = self.game, self.game.play_terms
        bound_ms = game.bound_ms()
        if terms.clock:
            turns = bound_ms // game.rules.turn_time + 1
            bound_ms += game.seats * terms.clock.bank_ms + turns * terms.clock.increment_ms
        return bound_ms + (terms.turn_ms or 0) + LAST_RESORT_GRACE_MS

    def _is_due(self, at: int) -> bool:
        due = self.due
        return due is not None and due <= at

    def _catch_up(self, at: int) -> None:
        while self._is_due(at):
            self.expire()

    def _refuse_if_over(self) -> None:
        if self.result:
            raise MatchOver("the match is over")
