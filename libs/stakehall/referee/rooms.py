"""The referee of a room: one endless match, which can be taken up at any of its checkpoints."""

from collections import Counter, deque
from typing import Any

from stakehall.engine import Catalog, IllegalMove, Room
from stakehall.engine.errors import MAX_MOVE_LENGTH
from stakehall.engine.room import Funding
from stakehall.messages.base import Head
from stakehall.messages.calls.table import MatchTerms, Move
from stakehall.messages.records.commits import Answered, Commit, Expired, Input, Moved, OutageEnded, Stopped
from stakehall.messages.records.room_inputs import Carried, Checkpoint, Directed, Unanswered
from stakehall.messages.records.room_stakes import RoomClosed, RoomEmptied, RoomOpened, StackBought
from stakehall.messages.refusals import Refusal
from stakehall.messages.snapshots import EncodedSnapshot
from stakehall.referee.base import Effect, Owed, Referee, installed
from stakehall.referee.move_ids import MoveIds
from stakehall.referee.sitting import Sitting

ADMIN = "hall:admin"
"""Whose move ids the admin's are kept under."""
MAX_COMMANDS_IN_A_HAND = 100
"""For each player. It bounds what has to be read to load a room."""

_DECLINES_KEPT = 32
_NO_FREE_STACK = {
    "not_broke": ", and the house gives none while you have chips at another table",
    "too_soon": ", and you have had all of the house's free rebuys for these 24 hours",
}


class RoomReferee(Referee):
    def __init__(self, catalog: Catalog, checkpoint: Checkpoint, head: Head) -> None:
        """`head` is where the log stands before that checkpoint."""
        carried = checkpoint.carried
        super().__init__(checkpoint.match, checkpoint.game, carried.requests)
        self.room_name = checkpoint.room
        self._catalog = catalog
        self.head = head
        self.owed = {each.n: Owed(each.n, each.at, each.commit, each.request) for each in carried.owed}
        self.checkpoint = checkpoint
        """The latest."""
        self.checkpoint_n = self._checkpoint_at = 0
        self.is_open, self.version, self.hands = carried.is_open, carried.version, carried.hands
        self.sitting: Sitting | None = None
        self._ids = MoveIds(carried.move_ids)
        self._commands: Counter[str] = Counter()
        self._declined: deque[tuple[str, str]] = deque(maxlen=_DECLINES_KEPT)
        """The latest players whom the wallet gave nothing to sit with, and why."""
        installed(catalog, checkpoint.game, checkpoint.rules_version)

    @property
    def room(self) -> Room[Any]:
        assert self.sitting
        return self.sitting.room

    @property
    def stepper(self) -> Sitting | None:
        return self.sitting

    @property
    def seated(self) -> list[str | None]:
        return self.room.players if self.sitting else []

    @property
    def terms(self) -> MatchTerms:
        game, rules = self.checkpoint.game, self.checkpoint.rules
        return MatchTerms(game=game, rules=rules, stake=0, fee_percent=0, started_at=self._checkpoint_at)

    @property
    def arriving(self) -> list[str]:
        """Those who will have a seat once the wallet has answered."""
        requests = [owed.request for owed in self.owed.values()]
        return [each.player for each in requests if isinstance(each, StackBought) and not each.rebuy]

    def carried(self) -> Carried:
        """For the next checkpoint."""
        room = self.sitting.room if self.sitting else None
        return Carried(
            is_open=self.is_open,
            version=self.version,
            moves=room.moves if room else self.checkpoint.carried.moves,
            hands=self.hands,
            turns=tuple(room.turns) if room else self.checkpoint.carried.turns,
            lost_ms=room.clocks.origin_ms if room else 0,
            requests=self.requests,
            owed=tuple(Unanswered(**vars(owed)) for owed in self.owed.values()),
            move_ids=self._ids.kept([*self.viewers, *self.arriving]),
        )

    def has_played(self, player: str, move_id: str) -> bool:
        return self._ids.has(player, move_id)

    def vet(self, move: Move, at: int | None = None) -> Input:
        """As of `at`: an idle room's last commit may be long past."""
        room, seat = self.room, self._seat(move.player)
        room.clocks.now_ms = (at or self.at) - room.clocks.origin_ms
        is_stale = seat is not None and move.turn is not None and move.turn != room.turns[seat]
        if is_stale and not room.shuffler.is_reveal(move.move):
            raise Refusal("stale_turn", "that move was meant for another turn; look at the room again")
        asked = (*room.to_act, *(room.shuffler.round.awaiting if room.shuffler.round else ()))
        if self._commands[move.player] >= MAX_COMMANDS_IN_A_HAND and seat not in asked:
            detail = "that is too many commands in one hand; wait for the next"
            raise Refusal("rate_limited", detail, retry_after_ms=10_000)  # advice: a hand has no set length
        spelt = self._vet(move.player, move.move)
        if move.pledge and not spelt.startswith("sit "):
            raise Refusal("invalid", "pledge: it goes beside `sit`; once seated, send the move `pledge HEX`")
        return Moved(player=move.player, id=move.id, move=spelt, pledge=move.pledge)

    def vet_admin(self, command: Directed) -> Directed:
        return Directed(id=command.id, move=self._vet(None, command.move))

    def observed(self) -> EncodedSnapshot:
        """The admin's snapshot."""
        return self._snapshot(None, self.room.observe(), self._events)

    def _vet(self, player: str | None, move: str) -> str:
        if not self.is_open:
            raise self.closed()
        try:
            return self.room.vet(player, " ".join(move[:MAX_MOVE_LENGTH].lower().split()))
        except IllegalMove as error:
            raise Refusal(error.code, str(error)) from None

    def closed(self) -> Refusal:
        return Refusal(
            "table_closed", f"The room {self.checkpoint.room} is closed; choose another", cause="room_closed"
        )

    def no_chips(self, player: str) -> Refusal:
        """Why the wallet gave a player nothing to sit with."""
        cause = _NO_FREE_STACK.get(dict(self._declined).get(player, ""), "")
        return Refusal("insufficient_funds", f"your wallet does not have the chips to sit with{cause}")

    def _run(self, given: Input, at: int) -> Effect:
        if isinstance(given, Checkpoint):
            self._check(given)
            self.sitting = Sitting(installed(self._catalog, given.game, given.rules_version), given, at)
        else:
            self._take(given, at)
        assert self.sitting
        room, checkpoint = self.room, self.head.n + 1 if isinstance(given, Checkpoint) else self.checkpoint_n
        requests = self.sitting.requests or None
        return Effect(room.events, self.sitting.due, requests, hand=room.hands, checkpoint=checkpoint)

    def _check(self, checkpoint: Checkpoint) -> None:
        if not self.sitting:
            return
        if checkpoint.carried != self.carried():
            raise ValueError("the checkpoint does not carry what the commits before it left")
        if checkpoint.saved is not None and (self.room.in_hand or checkpoint.saved != self.room.save()):
            raise ValueError("the checkpoint does not hold the room as the last hand left it")

    def _take(self, given: Input, at: int) -> None:
        if not (sitting := self.sitting):
            raise ValueError("a room begins with a checkpoint")
        if isinstance(given, OutageEnded):
            # From the last public commit: the time of a private one must not show in any countdown.
            most = at - self.changed_at
            lost_ms = most if given.lost_ms is None else min(most, given.lost_ms)
            sitting.skip_outage(at, lost_ms, any_turn_afresh=given.lost_ms is None)
            return
        is_due = sitting.due is not None and sitting.due <= at
        if not isinstance(given, Stopped) and isinstance(given, Expired) != is_due:
            raise ValueError("a deadline is handled once it has passed, and before any other input")
        if isinstance(given, Moved) and self.has_played(given.player, given.id):
            raise ValueError("that move has been played")
        sitting.begin_step(at)
        if not isinstance(given, Answered):
            sitting.take(given)
        elif isinstance(request := self.owed[given.request].request, StackBought) and self._stands(given):
            sitting.room.fund(request.player, Funding(given.chips, bool(given.free), given.declined))

    def _stands(self, answer: Answered) -> bool:
        """False if the room has been emptied since the request."""
        later = [owed.request for owed in self.owed.values() if owed.n > answer.request]
        return not any(isinstance(request, RoomEmptied | RoomClosed) for request in later)

    def _note(self, commit: Commit) -> None:
        given = commit.input
        match given:
            case Checkpoint():
                self.checkpoint, self.checkpoint_n, self._checkpoint_at = given, commit.n, commit.at
                self._ids, self._commands = MoveIds(given.carried.move_ids), Counter()
            case Moved(player=player):
                self._ids.add(player, given.id)
                self._commands[player] += 1
            case Directed():
                self._ids.add(ADMIN, given.id)
            case Answered(request=number) if given.declined and number in self.owed:
                if isinstance(request := self.owed[number].request, StackBought) and not request.rebuy:
                    self._ids.forget_last(request.player)  # a refused id is not remembered
                    self._declined.append((request.player, given.declined))
        for request in commit.requests or ():
            if isinstance(request, RoomOpened | RoomClosed):
                self.is_open = isinstance(request, RoomOpened)
        self.hands = commit.hand or 0
        self.is_step_hidden = not (commit.events or isinstance(given, Checkpoint))
