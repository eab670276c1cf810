"""Announces the turns of the players who have asked for Web Push. With none, a move does no work for it."""

from collections.abc import Callable, Container, Iterable

from stakehall.core.base import Core
from stakehall.messages.calls.web_push import PushSubscribers, TurnBegan
from stakehall.messages.records.commits import Input, Moved
from stakehall.messages.records.web_push import PlayerTurn
from stakehall.referee import Referee

Turns = dict[str, tuple[int, int]]
"""By player: their seat, and the number of their turn."""


class TurnNews:
    def __init__(self, core: Core, loaded: Callable[[], Iterable[Referee]]) -> None:
        self.subscribers: set[str] = set()
        self._core = core
        self._loaded = loaded

    def hear(self, notice: PushSubscribers) -> None:
        if not notice.are_subscribed:
            self.subscribers.difference_update(notice.players)
            return
        self.subscribers.update(notice.players)
        if notice.may_have_missed:
            players = set(notice.players)
            for referee in self._loaded():
                self.repeat(referee, players, is_known=False)

    def before_step(self, referee: Referee) -> Turns:
        return _turns(referee, self.subscribers) if referee.version else {}

    def after_step(self, referee: Referee, given: Input, before: Turns) -> None:
        for player, turn in _turns(referee, self.subscribers).items():
            if turn != before.get(player) and not referee.is_step_hidden:
                is_own_doing = isinstance(given, Moved) and given.player == player and player in before
                self._announce(referee, player, *turn, is_known=is_own_doing)

    def repeat(self, referee: Referee, players: Container[str], *, is_known: bool) -> None:
        for player, turn in _turns(referee, players).items():
            self._announce(referee, player, *turn, is_known=is_known)

    def _announce(self, referee: Referee, player: str, seat: int, number: int, *, is_known: bool) -> None:
        assert referee.stepper
        deadline = referee.stepper.deadline_for(seat)
        turn = PlayerTurn(
            match=referee.match_id,
            game=referee.game_id,
            room=referee.room_name,
            player=player,
            number=number,
            version=referee.version,
            at=referee.changed_at - referee.ahead_ms,
            deadline=deadline and deadline - referee.ahead_ms,
        )
        self._core.send(TurnBegan(turn=turn, is_known=is_known))


def _turns(referee: Referee, players: Container[str]) -> Turns:
    if not (stepper := referee.stepper) or referee.result or referee.mismatch:
        return {}
    game, seated = stepper.game, referee.seated
    return {
        player: (seat, game.turns[seat] if game.to_act else 0)  # a reveal comes before turn 1
        for seat in game.to_act or game.shuffler.summoned
        if (player := seated[seat]) and player in players
    }
