"""The referee of a match for a pot: the engine's Match, with players in its seats and chips at stake."""

from collections.abc import Sequence
from dataclasses import replace

import orjson

from stakehall.books import share_out
from stakehall.engine import CannotJoinYet, Catalog, Event, Game, IllegalMove, Match, Result
from stakehall.engine import events as facts
from stakehall.engine.events import encode
from stakehall.engine.places import places_from_winners
from stakehall.engine.shuffle import hash_of
from stakehall.engine.terms.play_terms import USUAL_TERMS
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
from stakehall.messages.records.privacy import no_such_match
from stakehall.messages.records.stakes import MatchEnded, Request, StakeAdded, StakeReturned
from stakehall.messages.refusals import Refusal
from stakehall.messages.snapshots import OutcomeFields
from stakehall.referee.base import Effect, Mismatch, Referee, Unplayable, installed

RULES_ERROR = "rules_error"


class MatchReferee(Referee):
    def __init__(self, catalog: Catalog | None, opened: Opened) -> None:
        """With no catalog the rules are left out, and the log is taken at its word."""
        super().__init__(opened.match, opened.game, requests=1)  # matchmaking made the first
        self.module = installed(catalog, opened.game, opened.rules_version) if catalog else None
        if catalog and opened.hall_rules > HALL_RULES:
            raise Unplayable(f"version {opened.hall_rules} of the hall's rules is not installed here")
        if not catalog:
            self.mismatch = Mismatch(1, "input", opened, "the game is not installed")
        self.stake = opened.stake
        self.has_clock = bool(opened.play and opened.play.clock)
        self.privacy = opened.privacy
        self.tournament = opened.tournament.model_dump() if opened.tournament else None
        self.opened = opened
        self.players = list(opened.players)
        self.match: Match | None = None
        """None if the rules could not even start."""
        self.commitment = hash_of(opened.seed)
        self._started_at = 0
        self._played: set[tuple[str, str]] = set()

    @property
    def stepper(self) -> Match | None:
        return self.match

    @property
    def seated(self) -> list[str]:
        return self.players

    @property
    def terms(self) -> MatchTerms:
        opened = self.opened
        return MatchTerms(
            game=opened.game,
            rules=opened.rules,
            rules_version=opened.rules_version,
            hall_rules=opened.hall_rules,
            play=opened.play or USUAL_TERMS,
            stake=opened.stake,
            fee_percent=opened.fee_bps / 100,
            started_at=self._started_at,
            private=bool(opened.privacy),
            tournament=opened.tournament,
        )

    def has_played(self, player: str, move_id: str) -> bool:
        return (player, move_id) in self._played

    def vet(self, move: Move, at: int | None = None) -> Input:
        if move.player not in self.players:
            if not self.admits(move.player):
                raise no_such_match()
            raise Refusal("not_seated", "you have no seat in this match")
        if self.result or not self.match:
            raise Refusal("match_over", "the match is over")
        seat = self.players.index(move.player)
        is_stale = move.turn is not None and move.turn != self.match.turn(seat)
        if is_stale and not self.match.game.shuffler.is_reveal(move.move):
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
                match.resume(at, given.lost_ms)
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
            assert self.module
            rules, seed = self.module.stored_rules(opened.rules), bytes.fromhex(opened.seed)
            seats, version = len(self.players), opened.rules_version
            people = attended_seats(self.players, opened.hall_rules)
            terms = opened.play or USUAL_TERMS
            match = Match(
                self.module,
                rules,
                seats,
                seed,
                at=at,
                version=version,
                people=people,
                terms=terms,
                pledges=opened.pledges or (),
            )
            # There is no earlier commit to fall back on, so whatever a snapshot needs is tried here.
            match.view(None)
            for seat in range(match.seats):
                encode((match.view(seat), match.legal(seat)))
        except Exception as error:
            self.start_error = error
            return self._call_off(RULES_ERROR)
        self.match = match
        if (first := match.game.shuffler.round) and first.seal:
            self.commitment = first.seal  # the seed is never shown, so its hash would prove nothing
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
        result = match.result
        if result and self.opened.hall_rules < 2:
            result = replace(result, places=None)
        return Effect(match.events, match.due, self._ending(result) if result else None, result)

    def _ending(self, result: Result, note: str | None = None) -> tuple[Request, ...]:
        players, winners = tuple(self.players), result.winners
        idle = self.match.attendance.idle if self.match and not result.called_off else ()
        is_resigned = result.reason == "resigned" and self.opened.hall_rules >= 2
        unspent = (self.match.game.shuffler.pledges if self.match else self.opened.pledges) or ()
        return (
            MatchEnded(
                players=players,
                winners=winners,
                reason=result.reason,
                called_off=result.called_off,
                note=note,
                idle=idle or None,
                moves=self.match.moves if self.match and is_resigned else None,
                places=result.places,
                next_pledges={players[seat]: pledge for seat, pledge in enumerate(unspent) if pledge} or None,
            ),
        )

    def _note(self, commit: Commit) -> None:
        match commit.input:
            case Moved(player=player, id=move_id):
                self._played.add((player, move_id))
            case Opened():
                self._started_at = commit.at
            case Answered(request=number) if commit.events and number in self.owed:
                if isinstance(request := self.owed[number].request, StakeAdded):
                    self.players.append(request.player)

    def _places(self, stored: Result) -> tuple[int, ...]:
        """A log under `hall_rules` 1 holds none, but replaying it finds them."""
        if stored.called_off:
            return ()
        replayed = self.match.result if self.match and not self.mismatch else None
        return (replayed or stored).places or places_from_winners(stored.winners, len(self.players))

    def _outcome(self) -> OutcomeFields:
        assert self.result
        winners, opened = self.result.winners, self.opened
        payout = share_out([opened.stake] * len(self.players), winners, opened.fee_bps)
        shows_seed = self._shows_seed()
        return {
            "winners": winners,
            "places": self._places(self.result),
            "reason": self.result.reason,
            "payouts": payout.chips,
            "fee": payout.fee,
            "seed": opened.seed if shows_seed else None,
            "seed_source": opened.seed_source if shows_seed else None,
        }

    def _shows_seed(self) -> bool:
        if not self.match:
            return False
        game = self.match.game
        return not game.keeps_seed if game.has_chance and self.opened.hall_rules >= 3 else game.reveals_seed


def attended_seats(players: Sequence[str | None], hall_rules: int) -> list[int]:
    """The seats that the rule of absence covers."""
    return [seat for seat, player in enumerate(players) if player and not is_bot(player) and hall_rules >= 2]
