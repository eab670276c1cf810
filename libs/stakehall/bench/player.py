"""Those on the sockets: players, who make random legal moves, and spectators."""

import asyncio
import random
import time
from array import array
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import orjson

from stakehall.bench.clients import PASSING, RETRY_S, LoadSocket
from stakehall.bench.pace import MovePace

State = dict[str, Any]

_WATCH_AGAIN_S = 1


@dataclass
class LoadTally:
    latencies_ms: defaultdict[str, "array[float]"] = field(
        default_factory=lambda: defaultdict(lambda: array("f"))
    )
    """By game: from when each move was due until it was acknowledged."""
    refusals: Counter[str] = field(default_factory=Counter)
    matches_ended: int = 0
    spectator_frames: int = 0


@dataclass
class Floor:
    """What all the players share."""

    pace: MovePace
    fail: Callable[[str], None]
    tally: LoadTally = field(default_factory=LoadTally)
    on_state: Callable[[State], None] | None = None


class LoadPlayer:
    def __init__(self, floor: Floor, token: str) -> None:
        self.token = token
        self.socket = LoadSocket(self._on_text, floor.fail)
        self._floor = floor
        self._match = ""
        self._state: State | None = None
        """The latest, until a move has been made from it."""
        self._ended: asyncio.Future[None] | None = None
        self._moves = 0
        self._sent: State | None = None
        self._due = 0.0

    def play(self, match: str) -> asyncio.Future[None]:
        """Until the match ends."""
        self._match, self._ended = match, asyncio.get_running_loop().create_future()
        self.socket.send({"type": "watch", "match": match})
        return self._ended

    def move(self, due: float) -> bool:
        state = self._state
        if self._sent or not state or not state["legal"]:
            return False
        self._moves += 1
        self._state, self._due = None, due
        self._sent = {
            "type": "move",
            "match": self._match,
            "id": str(self._moves),
            "move": random.choice(state["legal"]),
            "turn": state["turn"],
        }
        self.socket.send(self._sent)
        return True

    def _on_text(self, text: bytes) -> None:
        frame = orjson.loads(text)
        if frame["type"] == "state":
            self._on_state(frame)
        elif frame["type"] == "refused":
            self._on_refusal(frame)
        if not self._sent and self._state and self._state["legal"]:
            self._floor.pace.offer(self)

    def _on_state(self, state: State) -> None:
        floor = self._floor
        if "ack" in state:
            self._sent = None
            floor.tally.latencies_ms[state["game"]].append(1000 * (time.perf_counter() - self._due))
        if state["match"] == self._match:
            self._state = state
            if floor.on_state:
                floor.on_state(state)
            if state["result"] and self._ended and not self._ended.done():
                self._ended.set_result(None)

    def _on_refusal(self, refusal: State) -> None:
        """Any but a passing one means that the match has moved on, and a newer state is coming."""
        self._floor.tally.refusals[refusal["code"]] += 1
        is_watch = refusal["id"] is None
        if refusal["code"] in PASSING:
            again = {"type": "watch", "match": self._match} if is_watch else self._sent
            asyncio.get_running_loop().call_later(RETRY_S, self.socket.send, again)
        elif is_watch:
            self._floor.fail(f"the hall refused a watch: {refusal['detail']}")
        else:
            self._sent = None


class Spectator:
    """Counts its states without parsing them."""

    def __init__(self, floor: Floor) -> None:
        self.socket = LoadSocket(self._on_text, floor.fail)
        self._floor = floor
        self._match = ""

    def watch(self, match: str | None = None) -> None:
        self._match = match or self._match
        self.socket.send({"type": "watch", "match": self._match})

    def _on_text(self, text: bytes) -> None:
        if b'"version":' in text:
            self._floor.tally.spectator_frames += 1
        elif (frame := orjson.loads(text))["type"] == "refused":
            self._floor.tally.refusals[frame["code"]] += 1
            if frame["code"] in PASSING:
                asyncio.get_running_loop().call_later(_WATCH_AGAIN_S, self.watch)
