"""A room's rules from one checkpoint to the next: each input as a step of the game."""

from dataclasses import asdict
from typing import Any

from stakehall.engine import Module, Room
from stakehall.engine.room import BuyIn, Order, Settlement
from stakehall.engine.stepper import Stepper
from stakehall.messages.records.commits import Expired, Input, Moved, Stopped
from stakehall.messages.records.room_inputs import (
    Checkpoint,
    ConnectionChanged,
    Directed,
    Evicted,
    Kicked,
    Pardoned,
    Seeded,
)
from stakehall.messages.records.room_stakes import (
    HandSettled,
    RoomClosed,
    RoomEmptied,
    RoomOpened,
    RoomRequest,
    StackBought,
    StackReleased,
)

MAX_UNANSWERED = 32
"""While the wallet is away, hands are dealt until this many requests await it."""


class Sitting(Stepper):
    def __init__(self, module: Module, checkpoint: Checkpoint, at: int) -> None:
        """Taking up the checkpoint is the first step."""
        assert issubclass(module.game, Room)
        carried, rules = checkpoint.carried, module.stored_rules(checkpoint.rules)
        room = module.game(rules, bytes.fromhex(checkpoint.seed), checkpoint.rules_version, carried.lost_ms)
        super().__init__(room)
        self.room: Room[Any] = room
        self._escrow_requests: list[RoomRequest] = []
        room.hands, room.moves, room.turns = carried.hands, carried.moves, list(carried.turns or room.turns)
        self.begin_step(at)
        room.start()
        if checkpoint.saved is not None:
            room.load(checkpoint.saved)
        if not checkpoint.listed:
            room.close()
            self._escrow_requests = [RoomClosed()] if carried.is_open else []
        elif not carried.is_open:
            self._escrow_requests = [RoomOpened(game=checkpoint.game, room=checkpoint.room)]
        elif checkpoint.saved is None:
            self._escrow_requests = [RoomEmptied()]
        elif len(carried.owed) < MAX_UNANSWERED and room.can_deal(watched=checkpoint.watched):
            room.deal()

    @property
    def requests(self) -> tuple[RoomRequest, ...]:
        """Those of the last step."""
        return (*self._escrow_requests, *map(_request, self.room.orders))

    def begin_step(self, at: int) -> None:
        super().begin_step(at)
        self.room.orders, self._escrow_requests = [], []

    def take(self, given: Input) -> None:
        room = self.room
        match given:
            case Moved(player=player, move=move):
                room.obey(player, room.vet(player, move))
                if given.pledge:
                    room.take_pledge(player, given.pledge)
            case Seeded(seed=seed) if room.wants_seed:
                room.take_seed(bytes.fromhex(seed))
            case Directed(move=move):
                room.obey(None, room.vet(None, move))
            case Expired():
                self._expire()
            case ConnectionChanged(player=player, connected=connected):
                room.connect(player, connected=connected)
            case Kicked(player=player):
                room.kick(player)
            case Evicted(player=player):
                room.evict(player)
            case Pardoned(player=player):
                room.pardon(player)
            case Stopped(reason=reason) if room.in_hand:
                room.void(reason)
            case Stopped() if room.has_sealed_deck:
                room.set_deck_aside()
            case _:
                raise ValueError(f"a room takes no such {given.type} input")

    def _expire(self) -> None:
        room = self.room
        timer = room.clocks.earliest()
        assert timer
        room.clocks.discard(timer)
        if timer.then:
            timer.then()
        else:
            room.time_out(room.to_act[0])


def _request(order: Order) -> RoomRequest:
    if isinstance(order, BuyIn):
        return StackBought.model_validate(asdict(order))
    return HandSettled(**asdict(order)) if isinstance(order, Settlement) else StackReleased(**asdict(order))
