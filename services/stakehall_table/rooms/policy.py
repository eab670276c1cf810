"""How a room is run. It is never called off: at worst a hand is void, or everybody is stood up."""

from stakehall.core.base import Core
from stakehall.core.configuration import ListedRoom
from stakehall.engine import Json, Rules
from stakehall.engine.events import plain
from stakehall.engine.random import SEED_BYTES
from stakehall.messages.calls.room import RENEWAL_MS, Expected, PlayedHand
from stakehall.messages.records.commits import Commit, Input, Moved, OutageEnded, Stopped
from stakehall.messages.records.notes import PLAYED_KEY, Outage
from stakehall.messages.records.room_inputs import Checkpoint, Directed, Seeded
from stakehall.referee import Referee, RoomReferee
from stakehall.referee.checkpoints import RoomConditions
from stakehall.referee.matches import RULES_ERROR
from stakehall_table.policy import Policy, reason_to_stop
from stakehall_table.rooms.presence import RoomPresence


class RoomPolicy(Policy):
    def __init__(self, core: Core, match: str, played: dict[str, int]) -> None:
        """`played` is the index of the players' lists of hands."""
        self.presence = RoomPresence(max(3 * RENEWAL_MS, core.hall.settings.lease_time), core.steady)
        self.expected = Expected(match=match, players=())
        self._core = core
        self._match = match
        self._played = played
        self._listed_hand = 0
        self._rules: tuple[Rules, Json] | None = None

    def starts_loading(self, commit: bytes) -> bool:
        return is_checkpoint(commit)

    def due(self, referee: Referee, now: int) -> Input | None:
        referee = as_room(referee)
        if not referee.room.in_hand:
            conditions = self._conditions(referee)
            if conditions.call_for_checkpoint(referee, now):
                return conditions.checkpoint(referee, self._core.random.randbytes(SEED_BYTES))
        if given := super().due(referee, now) or self.presence.change(referee.room.connections):
            return given
        if referee.room.wants_seed and self._conditions(referee).listed:
            return Seeded(seed=self._core.random.randbytes(SEED_BYTES).hex())
        return None

    def after_commit(self, referee: Referee, commit: Commit) -> None:
        room = as_room(referee).room
        if room.recaps and self._listed_hand != room.hands:
            for player, recap in room.recaps.items():
                key = f"{PLAYED_KEY}{self._match}.{player}"
                hand = PlayedHand(hand=room.hands, at=commit.at, recap=plain(recap))
                self._core.write(key, hand.encode(), self._played.get(key, 0))
                self._played[key] = self._core.page
        self.after_loading(referee)

    def after_loading(self, referee: Referee) -> None:
        room = as_room(referee).room
        self._listed_hand = room.hands if room.recaps else self._listed_hand
        if (players := tuple(room.connections)) != self.expected.players:
            self.expected = Expected(match=self._match, players=players)
            self._core.send(self.expected)

    def after_outage(self, referee: Referee, outage: Outage, max_outage: int) -> list[Input]:
        """The outage is taken off the clocks first, so that the seats' countdowns lose nothing."""
        room = as_room(referee).room
        is_at_stake = room.in_hand or (room.has_sealed_deck and outage.restored)  # it may have been dealt
        reason = is_at_stake and reason_to_stop(referee, outage, max_outage)
        return [OutageEnded(lost_ms=outage.lost_ms), *([Stopped(reason=reason)] if reason else [])]

    def after_mismatch(self, referee: Referee | None) -> Input:
        """Starts the room empty. Each stack goes back to its wallet as the last settled hand left it."""
        last = as_room(referee) if referee else None
        return self._conditions(last).checkpoint(last, self._core.random.randbytes(SEED_BYTES), afresh=True)

    def after_failure(self, referee: Referee, given: Input | None) -> Input | None:
        if as_room(referee).room.in_hand and not isinstance(given, Stopped):
            return Stopped(reason=RULES_ERROR)
        return None if isinstance(given, Moved | Directed) else self.after_mismatch(referee)

    def _conditions(self, referee: RoomReferee | None) -> RoomConditions:
        hall = self._core.hall
        listed = hall.rooms.get(self._match)
        own = ListedRoom(referee.checkpoint.game, referee.checkpoint.room) if referee else listed
        assert own
        rules = hall.config(own.game).rules
        if not self._rules or self._rules[0] is not rules:
            self._rules = rules, rules.model_dump(mode="json")
        return RoomConditions(
            match=self._match,
            game=own.game,
            room=own.name,
            rules_version=hall.module(own.game).game.latest_version,
            rules=self._rules[1],
            listed=listed is not None and listed.game == own.game,
            watched=self.presence.is_watched,
        )


def is_checkpoint(commit: bytes) -> bool:
    return b'"type":"checkpoint"' in commit and isinstance(Commit.decode(commit).input, Checkpoint)


def as_room(referee: Referee | None) -> RoomReferee:
    assert isinstance(referee, RoomReferee)
    return referee
