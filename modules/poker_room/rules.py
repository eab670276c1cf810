"""The poker cash room: hands of no-limit hold'em, for as long as two want to play."""

from stakehall.holdem import PACK
from stakehall.holdem import events as hand_events
from stakehall.rules.seal import events as seal_events

from . import commands, events
from .dealing import Dealing
from .view import View, view_room


class PokerRoom(Dealing):
    event_types = (events, hand_events, seal_events)
    latest_version = 3
    pack = PACK

    def view(self, seat: int | None) -> View:
        return view_room(self, seat)

    def observe(self) -> View:
        return view_room(self, None, sees_all=True)

    # Commands.

    def vet(self, player: str | None, move: str) -> str:
        return commands.vet(self, player, move)

    def obey(self, player: str | None, move: str) -> None:
        match move.split():
            case ["sit", number, *chips] if player:
                self.sit(player, int(number), int(chips[0]) if chips else None)
            case ["reveal", *_]:
                self.reveal(player, move)
            case ["pledge", pledge] if player:
                self.take_pledge(player, pledge)
            case ["addbot", number]:
                self.add_bot(int(number))
            case ["removebot", number]:
                self.stand(int(number), "removed", folds=bool(player) and self.may_be_folded(int(number)))
            case ["blinds", small, big]:
                self.set_blinds(int(small), int(big), player)
            case ["stand"] if (claimed := self.state.claim_of(player)) is not None:
                self.drop_claim(claimed, "stood")
            case _:
                own = self.state.seat_of(player)
                assert own is not None
                self.obey_seat(own, move)
        if self.events and move.split()[0] in commands.FORMS:
            self.moves += 1

    def obey_seat(self, number: int, move: str) -> None:
        self.state.seats[number].missed_turns = 0
        match move.split():
            case ["stand"]:
                self.stand(number, "stood")
            case ["away"]:
                self.go_away(number)
            case ["back", entry]:
                self.come_back(number, entry)
            case ["pre", "none"]:
                self.queued.pop(number, None)
            case ["pre", action] if self.dealer:
                self.queued[number] = action, self.dealer.hand.street
            case _:
                self.make(number, move)
