"""One log, run again step by step, as an auditor sees it or as one seat did."""

from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing
from dataclasses import dataclass, replace
from typing import Any

from stakehall.audit.evidence import Evidence
from stakehall.audit.logs import describe_mismatch
from stakehall.audit.names import PlayerNames
from stakehall.engine import Catalog, Event, Json
from stakehall.messages.base import Unreadable
from stakehall.messages.calls.table import MatchTerms
from stakehall.messages.records.commits import Commit, Moved
from stakehall.messages.records.ledger import Entry
from stakehall.messages.records.room_inputs import Checkpoint
from stakehall.messages.records.stakes import MatchReversed
from stakehall.messages.refusals import Refusal
from stakehall.messages.snapshots import SPECTATOR, Snapshot
from stakehall.referee import MatchReferee, Referee, Replayer, RoomReferee


@dataclass(frozen=True)
class ReplayStep:
    """It speaks in names."""

    n: int
    at: int
    input: Json
    events: list[Event]
    snapshot: Snapshot
    """The chosen seat's. An auditor gets that of whoever moved last."""
    sketch: list[str]


def replay_strictly(replayer: Replayer, commit: Commit, data: bytes, names: PlayerNames) -> Referee:
    """Raises Unreadable if the commit does not follow from its input."""
    referee = replayer.take(commit, data)
    if mismatch := referee.mismatch:
        what = names.in_text(describe_mismatch(mismatch))
        raise Unreadable(f"match {referee.match_id}, commit {mismatch.n}: {what}")
    return referee


class Replay:
    def __init__(
        self, catalog: Catalog, match: str, *, seat: str | None = None, hand: int | None = None
    ) -> None:
        """`seat` is a player's name or a seat's number. Anything else is a spectator, and None sees all."""
        self.match = match
        self.terms: MatchTerms | None = None
        self.was_seated = False
        self._catalog = catalog
        self._seat = seat
        self._hand = hand
        self._mover = SPECTATOR
        self._names = PlayerNames()
        self._narrowed: Evidence | None = None

    async def steps(self, evidence: Evidence) -> AsyncGenerator[ReplayStep, None]:
        """Raises Unreadable where the log stops replaying. Close the generator with `aclosing`."""
        replayer, found = Replayer(self._catalog), False
        self._names = await evidence.names()
        async with aclosing(self._commits(await self._about_match(evidence))) as commits:
            async for commit, data, is_chosen in commits:
                referee = replay_strictly(replayer, commit, data, self._names)
                if is_chosen and (step := self._step(referee, commit)):
                    self.terms, found = self.terms or referee.terms, True
                    yield step
        if not found and self.match in evidence.left_out:
            detail = "the export leaves out what was in play; export again later, or with --live-secrets"
            raise Refusal("not_found", detail)
        if not found:
            what = f"match {self.match}" if self._hand is None else f"hand {self._hand} in {self.match}"
            raise Refusal("not_found", f"there is no {what}; `stakehall matches` lists the matches")

    async def entries(self, evidence: Evidence) -> list[Entry]:
        """What the ledger did for the match, or for the chosen hand of a room."""
        found, names = [], await evidence.names()
        async with aclosing((await self._about_match(evidence)).entries(self.match)) as entries:
            async for entry in entries:
                request = entry.request
                match = request.match if isinstance(request, MatchReversed) else entry.match
                if match == self.match and self._hand in (None, getattr(request, "hand", None)):
                    found.append(names.in_message(entry))
        return found

    async def _about_match(self, evidence: Evidence) -> Evidence:
        self._narrowed = self._narrowed or await evidence.about(self.match)
        return self._narrowed

    async def _commits(self, evidence: Evidence) -> AsyncGenerator[tuple[Commit, bytes, bool], None]:
        """For one hand of a room, nothing before its checkpoint needs the rules."""
        lead_in: list[tuple[Commit, bytes]] = []
        hand, has_begun = 0, False
        async with aclosing(evidence.commits([self.match])) as commits:
            async for _, commit, data in commits:
                begun = [
                    event.data["number"] for event in commit.events if event.data.get("type") == "hand_begun"
                ]
                hand = begun[-1] if begun else hand
                is_checkpoint = isinstance(commit.input, Checkpoint)
                if self._hand is not None and has_begun and (is_checkpoint or hand != self._hand):
                    return
                lead_in = [] if is_checkpoint else lead_in
                if self._hand not in (None, hand):
                    lead_in.append((commit, data))
                    continue
                for earlier in lead_in:
                    yield *earlier, False
                lead_in, has_begun = [], True
                yield commit, data, True

    def _step(self, referee: Referee, commit: Commit) -> ReplayStep | None:
        """None for one that the seat never heard of."""
        given, events = commit.input.model_dump(mode="json", exclude_none=True), commit.events
        self._mover = commit.input.player if isinstance(commit.input, Moved) else self._mover
        viewer = self._mover if self._seat is None else self._viewer(referee, self._seat)
        snapshot = Snapshot.decode(self._names.in_json(referee.shown(viewer).json))
        if self._seat is not None:
            self.was_seated |= snapshot.seat is not None
            events = [event for event in events if event.reaches(snapshot.seat)]
            if given.get("player") != viewer:
                if snapshot.room and not events:
                    return None
                given = {part: given[part] for part in ("type", "player") if part in given}
        names = self._names
        events = [replace(event, data=names.in_fields(event.data)) for event in events]
        sketch = list(map(names.in_text, self._sketch(referee, snapshot)))
        return ReplayStep(commit.n, commit.at, names.in_fields(given), events, snapshot, sketch)

    def _viewer(self, referee: Referee, seat: str) -> str:
        players = Snapshot.decode(referee.shown(SPECTATOR).json).players
        named = (
            player
            for at, player in enumerate(players)
            if player and seat.lower() in (str(at), self._names.of(player).lower())
        )
        return next(named, SPECTATOR)

    def _sketch(self, referee: Referee, snapshot: Snapshot) -> list[str]:
        module = self._catalog.module(snapshot.game)
        if not snapshot.view or not module.file("sketch.py"):
            return []
        if isinstance(referee, MatchReferee) and referee.match:
            view = referee.match.game.view(snapshot.seat)
        elif isinstance(referee, RoomReferee):
            view = referee.room.view(snapshot.seat)
        sketch: Callable[[Any, list[str]], list[str]] = module.code("sketch").sketch
        try:
            return sketch(view, [player or "" for player in snapshot.players])
        except Exception as error:  # a picture that fails is no reason to withhold the story
            return [f"(sketch.py failed: {type(error).__name__})"]
