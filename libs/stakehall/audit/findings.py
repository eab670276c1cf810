"""What an audit has to say."""

from dataclasses import dataclass, field, replace

from stakehall.audit.names import PlayerNames
from stakehall.engine.events import Event, encode
from stakehall.messages.base import Message

MAX_LISTED = 1000
"""Of problems, and of notes. The rest are counted."""
_MAX_QUOTE = 300


@dataclass(frozen=True)
class Finding:
    what: str
    match: str | None = None
    commit: int | None = None
    batch: int | None = None
    tournament: str | None = None

    def named(self, names: PlayerNames) -> "Finding":
        return replace(self, what=names.in_text(self.what))

    def __str__(self) -> str:
        places = (
            ("tournament", self.tournament),
            ("match", self.match),
            ("commit", self.commit),
            ("ledger batch", self.batch),
        )
        place = ", ".join(f"{kind} {name}" for kind, name in places if name is not None)
        return f"{place}: {self.what}" if place else self.what


@dataclass
class Findings:
    listed: list[Finding] = field(default_factory=list)
    count: int = 0

    def add(
        self,
        what: str,
        match: str | None = None,
        commit: int | None = None,
        batch: int | None = None,
        tournament: str | None = None,
    ) -> None:
        self.count += 1
        if len(self.listed) < MAX_LISTED:
            self.listed.append(Finding(what, match, commit, batch, tournament))

    def merge(self, other: "Findings") -> None:
        self.count += other.count
        self.listed += other.listed[: MAX_LISTED - len(self.listed)]


@dataclass
class Tally:
    """Of one part of an audit, or of all of it."""

    matches: int = 0
    live: int = 0
    rooms: int = 0
    tournaments: int = 0
    commits: int = 0
    shuffles: int = 0
    left_out: int = 0
    """The shuffles that somebody was left out of."""
    discarded: Findings = field(default_factory=Findings)
    """The deals that were called off, void or set aside after a reveal."""
    problems: Findings = field(default_factory=Findings)
    notes: Findings = field(default_factory=Findings)
    """Worth knowing, and no sign of anything wrong."""

    def merge(self, other: "Tally") -> None:
        self.matches += other.matches
        self.live += other.live
        self.rooms += other.rooms
        self.tournaments += other.tournaments
        self.commits += other.commits
        self.shuffles += other.shuffles
        self.left_out += other.left_out
        self.discarded.merge(other.discarded)
        self.problems.merge(other.problems)
        self.notes.merge(other.notes)


def difference(part: str, stored: object, derived: object, source: str) -> str:
    """Of two lists of events, only the first pair that differs is quoted."""
    if isinstance(stored, list) and isinstance(derived, list):
        pairs = zip([*stored, None], [*derived, None], strict=False)
        stored, derived = next(((one, other) for one, other in pairs if one != other), (stored, derived))
    return f"{part}: stored {quote(stored)}, but {source} {quote(derived)}"


def quote(value: object) -> str:
    text = "nothing" if value is None else _json(value)
    return text if len(text) <= _MAX_QUOTE else text[:_MAX_QUOTE] + "…"


def _json(value: object) -> str:
    if isinstance(value, Message):
        return value.encode().decode()
    if isinstance(value, tuple):
        return f"[{','.join(map(_json, value))}]"
    if isinstance(value, Event):
        return _json(value.data) + ("" if value.to is None else f" for seats {list(value.to)}")
    try:
        return encode(value).decode()
    except TypeError:  # a forged number may be too large for it
        return repr(value)
