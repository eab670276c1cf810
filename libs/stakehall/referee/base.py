"""What every referee does: make a commit from an input, and check a stored commit against its input."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import zip_longest
from operator import attrgetter

import orjson

from stakehall.engine import Catalog, ConfigError, Event, Json, Module, Result
from stakehall.engine.events import encode
from stakehall.engine.stepper import Stepper
from stakehall.messages.base import Head, Unreadable
from stakehall.messages.calls.table import MatchTerms, Move
from stakehall.messages.errors import describe
from stakehall.messages.names import is_program
from stakehall.messages.records.commits import Answered, Commit, Expired, Input
from stakehall.messages.records.privacy import Privacy, may_see
from stakehall.messages.records.room_inputs import Checkpoint
from stakehall.messages.records.stakes import Request
from stakehall.messages.snapshots import SPECTATOR, EncodedSnapshot, OutcomeFields, SharedFields, ViewerFields

_PARTS = ("events", "result", "requests", "due", "hand", "checkpoint")
_parts_of = attrgetter(*_PARTS)


class Unplayable(Unreadable):
    """This replica lacks the game, or that version of it. Another may have it, so nothing is written."""


def installed(catalog: Catalog, game: str, rules_version: int) -> Module:
    """The game that a log is played by. Raises Unplayable."""
    if game not in catalog:
        raise Unplayable(f"the game {game} is not installed here")
    if rules_version > (module := catalog.module(game)).game.latest_version:
        raise Unplayable(f"version {rules_version} of {game} is not installed here")
    return module


@dataclass(slots=True)
class Effect:
    """All that an input causes."""

    events: list[Event] = field(default_factory=list)
    due: int | None = None
    requests: tuple[Request, ...] | None = None
    result: Result | None = None
    hand: int | None = None
    checkpoint: int | None = None


@dataclass(frozen=True)
class Owed:
    """A request to the wallet that a commit made."""

    n: int
    at: int
    commit: str
    request: Request


@dataclass(frozen=True)
class Mismatch:
    """The first commit that does not follow from its input. It may hold secrets: it is for auditors only."""

    n: int
    part: str
    stored: object
    replayed: object
    error: Exception | None = None
    """What the rules raised, if they did."""

    @property
    def cause(self) -> str:
        """For the hall's log: it names keys, fields and lines of code, and never a card."""
        if self.error:
            why = self.error if isinstance(self.error, ConfigError) else describe(self.error)
            return f"the rules {'cannot start' if self.part == 'start' else 'refuse its input'}: {why}"
        if self.part == "input":
            return str(self.replayed)
        if self.part != "events":
            return f"the rules give another `{self.part}`"
        assert isinstance(self.stored, list) and isinstance(self.replayed, list)
        old, new = next(pair for pair in zip_longest(self.stored, self.replayed) if pair[0] != pair[1])
        was, now = (f"`{event.data.get('type')}`" if event else "nothing" for event in (old, new))
        if was != now:
            return f"the rules emit {now} where the log has {was}"
        if added := self.added_fields:
            return f"the event {now} has gained `{added[0]}`; declare a new field with `since`"
        changed = [
            name for name, value in old.data.items() if name not in new.data or new.data[name] != value
        ]
        return f"the event {now} differs in {f'`{changed[0]}`' if changed else 'who is told'}"

    @property
    def added_fields(self) -> list[str]:
        """Those that the first event to differ has today, and lacks in the log."""
        if isinstance(self.stored, list) and isinstance(self.replayed, list):
            for old, new in zip(self.stored, self.replayed, strict=False):
                if old != new:
                    is_same_kind = old.data.get("type") == new.data["type"]
                    return [name for name in new.data if is_same_kind and name not in old.data]
        return []


class Referee(ABC):
    stake = 0
    has_clock = False
    start_error: Exception | None = None
    """Why the rules could not start, if they could not."""
    commitment: str | None = None
    room_name: str | None = None
    privacy: Privacy | None = None
    tournament: Json | None = None
    """Its TournamentTag, as a snapshot has it."""

    def __init__(self, match: str, game: str, requests: int) -> None:
        self.match_id = match
        self.game_id = game
        self.version = 0
        """How many commits others may know of."""
        self.changed_at = 0
        """The time of the last of those."""
        self.is_step_hidden = False
        """Whether the last commit was one that they may not."""
        self.ahead_ms = 0
        self._events: list[Event] = []
        self.head = Head()
        self.at = 0
        """The time of the last commit."""
        self.due: int | None = None
        self.result: Result | None = None
        self.mismatch: Mismatch | None = None
        """Once set, the rules are no longer run, and the log is taken at its word."""
        self.requests = requests
        """How many the match has made of the wallet."""
        self.owed: dict[int, Owed] = {}
        """Those that no commit has recorded an answer to."""
        self._shown: dict[str, EncodedSnapshot] = {}
        self._shared = b""
        """The start of each snapshot of the present version."""

    @property
    @abstractmethod
    def stepper(self) -> Stepper | None:
        """None if the rules could not start."""

    @property
    @abstractmethod
    def seated(self) -> Sequence[str | None]:
        """The players by seat."""

    @property
    def viewers(self) -> list[str]:
        """The players whose snapshot is not the spectator's."""
        return [player for player in self.seated if player]

    @property
    def is_shuffling(self) -> bool:
        """Whether a reveal is awaited."""
        return bool(not self.result and (stepper := self.stepper) and stepper.game.shuffler.is_awaiting)

    def leaves_out(self, given: Input, now: int) -> bool:
        """Whether an input that is due would end a shuffle with a reveal still awaited."""
        if not (isinstance(given, Expired | Checkpoint) and self.is_shuffling and self.stepper):
            return False
        game = self.stepper.game
        return bool(game.shuffler.round and game.clocks.origin_ms + game.shuffler.round.until_ms <= now)

    @property
    @abstractmethod
    def terms(self) -> MatchTerms: ...

    @abstractmethod
    def has_played(self, player: str, move_id: str) -> bool: ...

    @abstractmethod
    def vet(self, move: Move, at: int | None = None) -> Input:
        """The move as the log will hold it, or a Refusal. It changes nothing."""

    @abstractmethod
    def _run(self, given: Input, at: int) -> Effect:
        """Puts an input to the rules."""

    @abstractmethod
    def _note(self, commit: Commit) -> None:
        """Keeps what can be known from a commit without the rules."""

    def _outcome(self) -> OutcomeFields | None:
        return None

    def step(self, given: Input, at: int) -> tuple[Commit, bytes]:
        """The next commit, and its bytes. If it raises, or is not stored, this referee is of no more use."""
        at = max(at, self.at)
        effect = self._run(given, at)
        commit = Commit(
            n=self.head.n + 1,
            at=at,
            prev=self.head.hash,
            input=given,
            events=effect.events,
            due=effect.due,
            requests=effect.requests,
            result=effect.result,
            hand=effect.hand,
            checkpoint=effect.checkpoint,
        )
        data = commit.encode()
        self._advance(commit, data)
        return commit, data

    def replay(self, commit: Commit, data: bytes) -> None:
        """Takes the next stored commit, and sets `mismatch` if its input does not lead to it."""
        if not self.mismatch:
            self.mismatch = self._compare(commit)
        self._advance(commit, data)

    def admits(self, viewer: str) -> bool:
        """Whether a viewer may know of this match at all."""
        return may_see(viewer, self.privacy, self.seated)

    def shown(self, viewer: str) -> EncodedSnapshot:
        """A viewer's snapshot. It is made once for each version, however many ask."""
        if not (shown := self._shown.get(viewer)):
            seat = self._seat(viewer)
            if seat is None and viewer != SPECTATOR:
                return self.shown(SPECTATOR)
            shown = self._shown[viewer] = self._snapshot(seat, self._view(seat), self.seen(seat))
        return shown

    def set_ahead(self, ahead_ms: int) -> None:
        """Says how far the log's times are ahead of a wall clock that stepped back.

        Snapshots allow for it.
        """
        if ahead_ms != self.ahead_ms:
            self.ahead_ms, self._shown, self._shared = ahead_ms, {}, b""

    def seen(self, seat: int | None) -> list[Event]:
        """The events of the present version that a seat may know of."""
        return [event for event in self._events if event.to is None or seat in event.to]

    def _seat(self, player: str) -> int | None:
        seated = self.seated
        return seated.index(player) if player in seated else None

    def _view(self, seat: int | None) -> object:
        if not (stepper := self.stepper) or self.mismatch:
            return {}
        stepper.game.clocks.origin_ms -= self.ahead_ms  # a view's countdowns are shown by the wall clock
        try:
            if not (self.result and self.result.called_off):
                return stepper.shown_to(seat)
            with suppress(Exception):  # the players must still hear that it is off
                return orjson.Fragment(encode(stepper.shown_to(seat)))
            return {}
        finally:
            stepper.game.clocks.origin_ms += self.ahead_ms

    def _snapshot(self, seat: int | None, view: object, events: list[Event]) -> EncodedSnapshot:
        live = None if self.result or self.mismatch else self.stepper
        deadline = live.deadline_for(seat) if live else None
        own: ViewerFields = {
            "seat": seat,
            "legal": live.legal(seat) if live and seat is not None else (),
            "turn": live.game.turns[seat] if live and seat is not None else None,
            "deadline": deadline and deadline - self.ahead_ms,
            "may": live.may(seat) if live and seat is not None else (),
            "view": view,
            "events": [event.data for event in events],
        }
        # Only copies are kept: what orjson returns takes 8 KB, however short it is.
        self._shared = self._shared or encode(self._shared_fields(live))[:-1]
        json = b"%b,%b" % (self._shared, encode(own)[1:])
        return EncodedSnapshot(self.version, self.result is not None, json)

    def _shared_fields(self, live: Stepper | None) -> SharedFields:
        result, players = self.result, self.seated
        game = stepper.game if (stepper := self.stepper) else None
        shuffle = game.shuffler.round if game else None
        fields: SharedFields = {
            "players": players,
            "match": self.match_id,
            "game": self.game_id,
            "room": self.room_name,
            "version": self.version,
            "moves": game.moves if game else 0,
            "state": ("called_off" if result.called_off else "ended") if result else "playing",
            "at": self.changed_at - self.ahead_ms,
            "bots": [seat for seat, player in enumerate(players) if player and is_program(player)],
            "stake": self.stake,
            "commitment": self.commitment,
            "shuffle": shuffle.shown(is_live=bool(live)) if shuffle else None,
            "to_act": live.game.to_act if live else (),
            "out": sorted(game.out) if game else (),
            "absent": live.absent if live else (),
            "clocks": stepper.clocks_at(self.changed_at) if stepper and not self.mismatch else None,
            "offers": live.offers if live else (),
            "result": self._outcome() if result else None,
        }
        if self.tournament:
            fields["tournament"] = self.tournament
        return fields

    def _compare(self, commit: Commit) -> Mismatch | None:
        if self.result or commit.at < self.at:
            return Mismatch(
                commit.n, "place", "a commit", "none after the end, or before the last one's time"
            )
        try:
            effect = self._run(commit.input, commit.at)
        except Exception as error:
            return Mismatch(commit.n, "input", commit.input, f"{type(error).__name__}: {error}", error)
        if _parts_of(effect) == _parts_of(commit):
            return None
        if failure := self.start_error:
            return Mismatch(commit.n, "start", commit.input, f"{type(failure).__name__}: {failure}", failure)
        part = next(part for part in _PARTS if getattr(effect, part) != getattr(commit, part))
        return Mismatch(commit.n, part, getattr(commit, part), getattr(effect, part))

    def _advance(self, commit: Commit, data: bytes) -> None:
        self.head = self.head.after(data)
        self.at, self.due = commit.at, commit.due
        self.result = self.result or commit.result
        self._shown, self._shared = {}, b""
        self._note(commit)
        if not self.is_step_hidden:
            self.version, self.changed_at, self._events = self.version + 1, commit.at, commit.events
        if isinstance(commit.input, Answered):
            self.owed.pop(commit.input.request, None)
        for request in commit.requests or ():
            self.requests += 1
            self.owed[self.requests] = Owed(self.requests, commit.at, self.head.hash, request)
