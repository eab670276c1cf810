"""The referee of a match for a pot: the engine's Match, with players in its seats and chips at stake."""

import hashlib
from collections.abc import Sequence

import orjson

from stakehall.books import share_out
from stakehall.engine import CannotJoinYet, Catalog, Event, Game, IllegalMove, Match, Result, UnknownGame
from stakehall.engine import events as facts
from stakehall.engine.events import encode
from stakehall.messages.calls.table import MatchTerms, Move
from stakehall.messages.names import is_bot
from stakehall.messages.records.commits import (
    HALL_RULES,
    Answered,
    Commit,
    Expired,
    Input,
    JoinAsked,
    Moved,
    Opened,
    OutageEnded,
    Stopped,
)
from stakehall.messages.records.stakes import MatchEnded, Request, StakeAdded, StakeReturned
from stakehall.messages.refusals import Refusal
from stakehall.messages.snapshots import EncodedSnapshot
from stakehall.referee.base import Effect, Referee, Unplayable

RULES_ERROR = "rules_error"


class MatchReferee(Referee):
    def __init__(self, catalog: Catalog, opened: Opened) -> None:
        super().__init__(opened.match, requests=1)  # matchmaking made the first
        try:
            self.module = catalog.module(opened.game)
        except UnknownGame:
            raise Unplayable(f"the game {opened.game} is not installed here") from None
        if opened.rules_version > self.module.game.latest_version:
            raise Unplayable(f"version {opened.rules_version} of {opened.game} is not installed here")
        if opened.hall_rules > HALL_RULES:
            raise Unplayable(f"version {opened.hall_rules} of the hall's rules is not installed here")
        self.opened = opened
        self.players = list(opened.players)
        self.match: Match | None = None
        """None if the rules could not even start."""
        self.start_error: Exception | None = None
        self._commitment = hashlib.sha256(bytes.fromhex(opened.seed)).hexdigest()
        self._bots = _bot_seats(self.players)
        self._common = b""
        self._started_at = 0
        self._moves = 0
        self._events: list[Event] = []
        self._played: set[tuple[str, str]] = set()

    @property
    def viewers(self) -> list[str]:
        return self.players

    @property
    def terms(self) -> MatchTerms:
        opened = self.opened
        return MatchTerms(
            game=opened.game,
            rules=opened.rules,
            rules_version=opened.rules_version,
            hall_rules=opened.hall_rules,
            stake=opened.stake,
            fee_percent=opened.fee_bps / 100,
            started_at=self._started_at,
        )

    def has_played(self, player: str, move_id: str) -> bool:
        return (player, move_id) in self._played

    def vet(self, move: Move) -> Input:
        if move.player not in self.players:
            raise Refusal("not_seated", "you have no seat in this match")
        if self.result or not self.match:
            raise Refusal("match_over", "the match is over")
        seat = self.players.index(move.player)
        if move.turn is not None and move.turn != self.match.turn(seat):
            raise Refusal("stale_turn", "that move was meant for another turn; look at the match again")
        try:
            return Moved(player=move.player, id=move.id, move=self.match.accept(seat, move.move))
        except IllegalMove as error:
            raise Refusal(error.code, str(error)) from None

    def vet_join(self, player: str, seats: int) -> JoinAsked | None:
        """None if the player is in already, or on the way."""
        joining = [owed.request.player for owed in self.owed.values() if isinstance(owed.request, StakeAdded)]
        if player in self.players or player in joining:
            return None
        if len(self.players) + len(joining) >= seats:
            raise Refusal("table_full", "every seat at this table is taken")
        if hindrance := self._cannot_join():
            cause, words = hindrance
            raise Refusal("table_full", f"the match has started, and {words}", cause=cause)
        return JoinAsked(player=player)

    def looked_up(self, snapshot: bytes) -> bytes:
        """An earlier snapshot as the match's history may show it now."""
        if self.result or not self.match or type(self.match.game).forget is Game.forget:
            return snapshot
        step = orjson.loads(snapshot)
        if step["view"]:
            self.match.game.forget(step["view"], step["events"])
        return encode(step)

    def _cannot_join(self) -> tuple[str, str] | None:
        """Why nobody can be dealt in now: a stable cause, and the same in words."""
        try:
            if self.result or not self.match:
                return "match_over", "it is over"
            self.match.check_join()
        except IllegalMove as error:
            return error.cause if isinstance(error, CannotJoinYet) else "started", str(error)
        return None

    def _run(self, given: Input, at: int) -> Effect:
        if isinstance(given, Stopped):
            return self._call_off(given.reason, given.note)
        if isinstance(given, Opened) and not self.head.n:
            return self._start(at)
        match = self.match
        if not match or self.due is None:
            raise ValueError("the match is not in play")
        if not isinstance(given, OutageEnded) and isinstance(given, Expired) != (self.due <= at):
            raise ValueError("a deadline is handled once it has passed, and before any other input")
        match given:
            case Moved(player=player, move=move) if not self.has_played(player, given.id):
                match.play(self.players.index(player), move, at)
            case Expired():
                match.expire(at)
            case OutageEnded():
                match.resume(at)
            case JoinAsked(player=player):
                return Effect(due=match.due, requests=(StakeAdded(player=player),))
            case Answered():
                return self._on_answer(match, given, at)
            case _:
                raise ValueError(f"a match takes no such {given.type} input")
        return self._effect(match)

    def _start(self, at: int) -> Effect:
        opened = self.opened
        try:
            rules, seed = self.module.stored_rules(opened.rules), bytes.fromhex(opened.seed)
            seats, version = len(self.players), opened.rules_version
            people = attended_seats(self.players, opened.hall_rules)
            match = Match(self.module, rules, seats, seed, at=at, version=version, people=people)
            # There is no earlier commit to fall back on, so whatever a snapshot needs is tried here.
            match.view(None)
            for seat in range(match.seats):
                encode((match.view(seat), match.legal(seat)))
        except Exception as error:
            self.start_error = error
            return self._call_off(RULES_ERROR)
        self.match = match
        return self._effect(match)

    def _on_answer(self, match: Match, answer: Answered, at: int) -> Effect:
        request = self.owed[answer.request].request
        if not isinstance(request, StakeAdded) or answer.declined:
            return Effect(due=match.due)
        if self._cannot_join():
            return Effect(due=match.due, requests=(StakeReturned(player=request.player),))
        match.join(at, person=bool(attended_seats([request.player], self.opened.hall_rules)))
        return self._effect(match)

    def _call_off(self, reason: str, note: str | None = None) -> Effect:
        """Leaves the rules out of it, since they may be the reason."""
        result = Result((), reason, called_off=True)
        return Effect([Event.of(facts.CalledOff(reason))], None, self._ending(result, note), result)

    def _effect(self, match: Match) -> Effect:
        self._moves = match.moves
        result = match.result
        return Effect(match.events, match.due, self._ending(result) if result else None, result)

    def _ending(self, result: Result, note: str | None = None) -> tuple[Request, ...]:
        players, winners = tuple(self.players), result.winners
        idle = self.match.attendance.idle if self.match and not result.called_off else ()
        return (
            MatchEnded(
                players=players,
                winners=winners,
                reason=result.reason,
                called_off=result.called_off,
                note=note,
                idle=idle or None,
            ),
        )

    def _note(self, commit: Commit) -> None:
        self._events, self._common = commit.events, b""
        match commit.input:
            case Moved(player=player, id=move_id):
                self._played.add((player, move_id))
            case Opened():
                self._started_at = commit.at
            case Answered(request=number) if commit.events and number in self.owed:
                if isinstance(request := self.owed[number].request, StakeAdded):
                    self.players.append(request.player)
                    self._bots = _bot_seats(self.players)

    def _show(self, viewer: str) -> EncodedSnapshot:
        seat = self.players.index(viewer) if viewer else None
        live = None if self.result or self.mismatch else self.match
        own = {
            "seat": seat,
            "legal": live.legal(seat) if live and seat is not None else (),
            "turn": live.turn(seat) if live and seat is not None else None,
            "deadline": live.deadline_for(seat) if live else None,
            "view": self._view(seat),
            "events": [event.data for event in self._events if event.reaches(seat)],
        }
        self._common = self._common or self._encode_common()
        return EncodedSnapshot(self.head.n, self.result is not None, self._common + encode(own)[1:])

    def _encode_common(self) -> bytes:
        """The fields of a Snapshot that are the same for every viewer, left open for the rest."""
        result = self.result
        live = None if result or self.mismatch else self.match
        common = {
            "match": self.match_id,
            "game": self.opened.game,
            "version": self.head.n,
            "moves": self._moves,
            "state": ("called_off" if result.called_off else "ended") if result else "playing",
            "at": self.at,
            "players": self.players,
            "bots": self._bots,
            "stake": self.opened.stake,
            "commitment": self._commitment,
            "to_act": live.to_act if live else (),
            "out": sorted(self.match.game.out) if self.match and not self.mismatch else (),
            "absent": sorted(live.attendance.absent - live.game.out) if live else (),
            "result": result and self._outcome(result),
        }
        return encode(common)[:-1] + b","

    def _view(self, seat: int | None) -> object:
        if not self.match or self.mismatch:
            return {}
        if not (self.result and self.result.called_off):
            return self.match.game.view(seat)
        try:
            return self.match.view(seat)
        except Exception:  # the players must still hear that it is off
            return {}

    def _outcome(self, result: Result) -> dict[str, object]:
        payout = share_out([self.opened.stake] * len(self.players), result.winners, self.opened.fee_bps)
        return {
            "winners": result.winners,
            "reason": result.reason,
            "payouts": payout.chips,
            "fee": payout.fee,
            "seed": self.opened.seed if self.match and self.match.game.reveals_seed else None,
        }


def attended_seats(players: Sequence[str | None], hall_rules: int) -> list[int]:
    """The seats that the rule of absence covers."""
    return [seat for seat, player in enumerate(players) if player and not is_bot(player) and hall_rules >= 2]


def _bot_seats(players: list[str]) -> list[int]:
    return [seat for seat, player in enumerate(players) if is_bot(player)]
