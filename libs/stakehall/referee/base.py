"""What every referee does: make a commit from an input, and check a stored commit against its input."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from operator import attrgetter

from stakehall.engine import Event, Result
from stakehall.messages.base import Head, Unreadable
from stakehall.messages.calls.table import MatchTerms, Move
from stakehall.messages.records.commits import Answered, Commit, Input
from stakehall.messages.records.stakes import Request
from stakehall.messages.snapshots import SPECTATOR, EncodedSnapshot

_PARTS = ("events", "result", "requests", "due", "hand", "checkpoint")
_parts_of = attrgetter(*_PARTS)


class Unplayable(Unreadable):
    """This replica lacks the game, or that version of it. Another may have it, so nothing is written."""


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


class Referee(ABC):
    def __init__(self, match: str, requests: int) -> None:
        self.match_id = match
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

    @property
    @abstractmethod
    def viewers(self) -> list[str]:
        """The players whose snapshot is not the spectator's."""

    @property
    @abstractmethod
    def terms(self) -> MatchTerms: ...

    @abstractmethod
    def has_played(self, player: str, move_id: str) -> bool: ...

    @abstractmethod
    def vet(self, move: Move) -> Input:
        """The move as the log will hold it, or a Refusal. It changes nothing."""

    @abstractmethod
    def _run(self, given: Input, at: int) -> Effect:
        """Puts an input to the rules."""

    @abstractmethod
    def _note(self, commit: Commit) -> None:
        """Keeps what can be known from a commit without the rules."""

    @abstractmethod
    def _show(self, viewer: str) -> EncodedSnapshot: ...

    def step(self, given: Input, at: int) -> bytes:
        """The next commit, ready to store. If it raises, or is not stored, this referee is of no more use."""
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
        return data

    def replay(self, commit: Commit, data: bytes) -> None:
        """Takes the next stored commit, and sets `mismatch` if its input does not lead to it."""
        if not self.mismatch:
            self.mismatch = self._compare(commit)
        self._advance(commit, data)

    def shown(self, viewer: str) -> EncodedSnapshot:
        """Made once for each version, however many ask."""
        if viewer not in self._shown:
            if viewer != SPECTATOR and viewer not in self.viewers:
                return self.shown(SPECTATOR)
            self._shown[viewer] = self._show(viewer)
        return self._shown[viewer]

    def views(self) -> dict[str, EncodedSnapshot]:
        """Whom to tell of the last commit, and what."""
        for viewer in (*self.viewers, SPECTATOR):
            if viewer not in self._shown:
                self._shown[viewer] = self._show(viewer)
        return self._shown

    def _compare(self, commit: Commit) -> Mismatch | None:
        if self.result or commit.at < self.at:
            return Mismatch(
                commit.n, "place", "a commit", "none after the end, or before the last one's time"
            )
        try:
            effect = self._run(commit.input, commit.at)
        except Exception as error:
            return Mismatch(commit.n, "input", commit.input, f"{type(error).__name__}: {error}")
        if _parts_of(effect) == _parts_of(commit):
            return None
        part = next(part for part in _PARTS if getattr(effect, part) != getattr(commit, part))
        return Mismatch(commit.n, part, getattr(commit, part), getattr(effect, part))

    def _advance(self, commit: Commit, data: bytes) -> None:
        self.head = self.head.after(data)
        self.at, self.due = commit.at, commit.due
        self.result = self.result or commit.result
        self._shown = {}
        self._note(commit)
        if isinstance(commit.input, Answered):
            self.owed.pop(commit.input.request, None)
        for request in commit.requests or ():
            self.requests += 1
            self.owed[self.requests] = Owed(self.requests, commit.at, self.head.hash, request)
