"""The shards of the lobby: which of them takes each call, and how one asks the others.

A player's tickets, and the tables that they open, are all in their home shard. So their limits and their own
ids are checked in one place. The id of a table or ticket names its shard, and it never moves.
"""

import hashlib
from collections.abc import Callable
from functools import partial
from typing import Any

from stakehall.core.base import Core
from stakehall.core.flows import Flow
from stakehall.core.outputs import Resume
from stakehall.messages.base import A
from stakehall.messages.calls import lobby as calls
from stakehall.messages.calls.replicas import Alive
from stakehall.messages.names import home_among, id_in_shard
from stakehall.messages.records.privacy import ADMIN
from stakehall.messages.refusals import Refusal, Unavailable
from stakehall_matchmaking.state import LobbyState

NEW_FOR_MS = 3_600_000
"""For this long, a shard that has been added looks for a repeated id in the player's earlier homes too."""


class Shards:
    def __init__(self, core: Core, state: LobbyState, own: int, count: int) -> None:
        self.own = own
        self.count = max(count, own + 1)
        self._core = core
        self._state = state

    def hear(self, alive: Alive) -> None:
        if alive.service == "matchmaking":
            self.count = max(self.count, alive.shares)

    def home_of(self, key: str) -> int:
        return home_among(self.count, key)

    def id_for(self, call: calls.Opening[Any]) -> str:
        """Of the table or ticket that a call opens here. The same call gives the same one."""
        return id_in_shard(_digits(call), self.own)

    def new_id(self) -> str:
        return id_in_shard(self._core.random.randbytes(8).hex(), self.own)

    def route(self, take: Callable[[Any], Any], call: calls.LobbyCall[Any]) -> Any:
        """Takes a call here, or passes it on to its shard."""
        if self.count == 1:
            return take(call)
        home = call.home(self.count) if call.shard is None else None
        if home is not None and home != self.own and home < self.count:
            return self._core.ask(_sent_to(home, call))
        is_new_shard = self._core.now - self._state.began_at < NEW_FOR_MS
        if is_new_shard and isinstance(call, calls.Opening) and call.may_be_repeated:
            return self._take_unless_repeated(take, call)
        return take(call)

    def ask_others(self, call: calls.LobbyCall[A]) -> Flow[list[A]]:
        """The other shards' answers to a call that is for all of them. None, if one of them is asking."""
        others = [shard for shard in range(self.count) if shard != self.own and call.shard is None]
        answers: dict[int, A] = {}

        def take(resume: Resume, shard: int, outcome: Any) -> None:
            answers[shard] = outcome
            if len(answers) == len(others):
                resume(next((each for each in answers.values() if isinstance(each, Refusal)), None))

        def ask(resume: Resume) -> None:
            for shard in others:
                self._core.call(_sent_to(shard, call), partial(take, resume, shard))

        if others:
            yield ask
        return [answers[shard] for shard in others]

    def _take_unless_repeated(self, take: Callable[[Any], Any], call: calls.Opening[Any]) -> Flow[Any]:
        homes = {home_among(count, call.owner) for count in range(1, self.own + 1)}
        for shard in sorted(homes):
            earlier = id_in_shard(_digits(call), shard)
            try:
                if isinstance(call, calls.TakeTicket):
                    yield from self._core.ask(
                        calls.FindTicket(shard=shard, ticket=earlier, player=call.player)
                    )
                else:
                    yield from self._core.ask(calls.FindTable(shard=shard, table=earlier, viewer=ADMIN))
            except Unavailable:
                raise
            except Refusal:
                continue
            return (yield from self._core.ask(_sent_to(shard, call)))
        return (yield from take(call))


def _sent_to(shard: int, call: calls.LobbyCall[Any]) -> calls.LobbyCall[Any]:
    return call.model_copy(update={"shard": shard})


def _digits(call: calls.Opening[Any]) -> str:
    return hashlib.sha256(call.repeat_key.encode()).hexdigest()[:16]
