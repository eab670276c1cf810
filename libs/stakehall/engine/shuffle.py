"""Mixes the players' entropy into a deal: each pledges a hash, and reveals it once the hall has committed.

docs/proofs.md specifies it for other languages.
"""

import hashlib
import re
import weakref
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from stakehall.engine.clocks import Timer
from stakehall.engine.errors import IllegalMove
from stakehall.engine.events import (
    EntropyMixed,
    EntropyPledged,
    EntropyRevealed,
    EntropyWithheld,
    Json,
    ShuffleOpened,
)
from stakehall.engine.terms.play_terms import over_days_ms

if TYPE_CHECKING:
    from stakehall.engine.game import Game

ENTROPY_BYTES = 32
REVEAL_MS = 2500
"""How long a deal waits for a reveal."""
REVEAL_AFTER_OUTAGE_MS = 20_000
"""Long enough for every client to connect again."""
WITHHOLD = "reveal none"

_REVEAL = re.compile(r"reveal ([0-9a-f]{64})(?: ([0-9a-f]{64}))?")
_PLEDGE = re.compile(r"pledge ([0-9a-f]{64})")


def hash_of(digits: str) -> str:
    """The SHA-256 of bytes, both in hex: the pledge of some entropy, or the commitment to a seed."""
    return hashlib.sha256(bytes.fromhex(digits)).hexdigest()


def mix(key: bytes, reveals: Sequence[str | None]) -> bytes:
    """The seed that follows from the hall's key and each seat's entropy. With no entropy, it is the key."""
    parts = [bytes([seat]) + bytes.fromhex(entropy) for seat, entropy in enumerate(reveals) if entropy]
    return hashlib.sha256(b"".join([b"stakehall mix\0", key, *parts])).digest() if parts else key


def pledge_in(move: str) -> str:
    """Reads the move `pledge HEX`, by which a player takes part in the next deck. Raises IllegalMove."""
    if not (found := _PLEDGE.fullmatch(move)):
        raise IllegalMove("write pledge, and the SHA-256 of your 32 bytes as 64 hex digits")
    return found[1]


@dataclass
class Shuffle:
    """One round of reveals, against one commitment. Its lists are by seat."""

    pledges: list[str | None]
    seal: str | None = None
    """In a sealed game, the commitment to the deck."""
    reveals: list[str | None] = field(default_factory=list)
    is_closed: bool = False
    deck: int | None = None
    """In a sealed game, the number of the hand."""
    until_ms: int = 0
    """The match time until which a deal waits for it."""

    def __post_init__(self) -> None:
        self.reveals = self.reveals or [None] * len(self.pledges)

    @property
    def awaiting(self) -> list[int]:
        return [] if self.is_closed else self._unrevealed()

    @property
    def left_out(self) -> list[int]:
        return self._unrevealed() if self.is_closed else []

    def shown(self, *, is_live: bool) -> Json:
        """As a snapshot has it. A match that is over awaits nobody."""
        awaiting = self.awaiting if is_live else []
        shown = {"pledges": self.pledges, "awaiting": awaiting, "left_out": self.left_out}
        return {**shown, "seal": self.seal, "deck": self.deck} if self.seal else shown

    def check(self, seat: int, move: str) -> tuple[str, str | None]:
        """The entropy and the next pledge of a reveal, or IllegalMove."""
        if not (found := _REVEAL.fullmatch(move)):
            raise IllegalMove("write reveal, 64 hex digits, and if you like the 64 of your next pledge")
        if seat >= len(self.pledges) or not self.pledges[seat]:
            raise IllegalMove("you made no pledge for this deal, so you have nothing to reveal")
        if self.reveals[seat]:
            raise IllegalMove("you have revealed already")
        if self.is_closed:
            raise IllegalMove("your reveal is too late; the deal was made without it")
        if hash_of(found[1]) != self.pledges[seat]:
            raise IllegalMove("the SHA-256 of those 32 bytes is not your pledge")
        if found[2] == self.pledges[seat]:
            raise IllegalMove("your next pledge must be of new bytes, since these are no secret now")
        return found[1], found[2]

    def _unrevealed(self) -> list[int]:
        return [seat for seat, pledge in enumerate(self.pledges) if pledge and not self.reveals[seat]]


class Shuffler:
    """Runs a game's shuffles. Most games have one, before the start; a sealed game has one for each deck."""

    def __init__(self, game: "Game[Any]") -> None:
        self.pledges: list[str | None] = []
        """By seat, those that are unspent. The next shuffle takes them."""
        self.round: Shuffle | None = None
        """The latest, unless nobody had pledged for it."""
        self._owner = weakref.ref(game)  # a cycle would keep every finished match until a full collection
        self._withheld: set[int] = set()
        self._then: Callable[[], None] | None = None
        self._timer: Timer | None = None

    def __getstate__(self) -> Json:
        """A copy of a game gets a shuffler of its own."""
        return {**vars(self), "_owner": self._game}

    def __setstate__(self, state: Json) -> None:
        vars(self).update(state, _owner=weakref.ref(state["_owner"]))

    @property
    def _game(self) -> "Game[Any]":
        game = self._owner()
        assert game
        return game

    @property
    def is_waiting(self) -> bool:
        """Whether play stands still for a reveal."""
        return self._then is not None

    @property
    def is_awaiting(self) -> bool:
        """Whether a seat that is still in may yet reveal."""
        return bool(self._expected())

    @property
    def summoned(self) -> list[int]:
        """In a game over days, the seats that are awaited. They are called as they would be for a turn."""
        return self._expected() if self.is_waiting and self._long_turn_ms() else []

    def open(self) -> None:
        """Shows the pledges and asks for their reveals. The hall must have committed by now."""
        if any(self.pledges):
            self.open_round(Shuffle(list(self.pledges)))

    def open_round(self, shuffle: Shuffle) -> None:
        self.round, self._withheld = shuffle, set()
        shuffle.until_ms = self._game.now_ms + (self._long_turn_ms() or REVEAL_MS)
        self._game.emit(ShuffleOpened(shuffle.pledges, shuffle.seal))

    def wait(self, then: Callable[[], None]) -> None:
        """Calls `then`, a method, once every reveal is in or the time for them is up."""
        self._then = then
        if self.round and self.is_awaiting and self.round.until_ms > self._game.now_ms:
            self._game.pause(self.round.until_ms - self._game.now_ms, self.close)
            self._timer = self._game.clocks.phase
        else:
            self.close()

    def close(self) -> None:
        """Ends the wait. Whoever has not revealed is left out, and has no pledge for the next shuffle."""
        then, self._then, self._timer = self._then, None, None
        if self.round and not self.round.is_closed:
            self.round.is_closed = True
            for seat in self.round.left_out:
                if self.pledges[seat] == self.round.pledges[seat]:
                    self.pledges[seat] = None
            self._game.emit(EntropyMixed(self.round.pledges, self.round.reveals))
        if then:
            then()

    def mixed(self, key: bytes) -> bytes:
        return mix(key, self.round.reveals if self.round else ())

    def is_reveal(self, move: str) -> bool:
        """The move `pledge` counts as one in a sealed game."""
        if not self.round:
            return False
        verb = move.partition(" ")[0]
        return verb == "reveal" or (verb == "pledge" and self.round.seal is not None)

    def accept(self, seat: int, move: str) -> str:
        """Raises IllegalMove unless the seat may send this reveal now."""
        assert self.round
        if move == WITHHOLD:
            if seat not in self._expected():
                raise IllegalMove("no deal is waiting for your reveal")
        elif not move.startswith("pledge"):
            self.round.check(seat, move)
        elif pledge_in(move) and self.pledges[seat]:
            raise IllegalMove("you have a pledge for the next deck already")
        return move

    def take(self, seat: int, move: str) -> None:
        """Makes a reveal that `accept` has passed."""
        assert self.round
        if move.startswith("pledge"):
            self.pledges[seat] = pledge_in(move)
            self._game.emit(EntropyPledged(seat))
            return
        if move == WITHHOLD:
            self._withheld.add(seat)
            self._game.emit(EntropyWithheld(seat))
        else:
            self.round.reveals[seat], self.pledges[seat] = self.round.check(seat, move)
            self._game.emit(EntropyRevealed(seat))
        self.close_if_complete()

    def close_if_complete(self) -> None:
        """Ends the wait once no seat that is still in is awaited."""
        if self.is_waiting and not self.is_awaiting:
            self.close()

    def allow_for_outage(self) -> int:
        """Gives those who are awaited the time to connect again, and returns what that adds to the wait."""
        if not (self.round and self.round.awaiting):
            return 0
        self.round.until_ms = max(self.round.until_ms, self._game.now_ms + REVEAL_AFTER_OUTAGE_MS)
        if not (timer := self._timer):
            return 0
        added_ms = max(0, self.round.until_ms - timer.due_ms)
        timer.due_ms += added_ms
        return added_ms

    def _expected(self) -> list[int]:
        gone = self._game.out | self._withheld
        return [seat for seat in self.round.awaiting if seat not in gone] if self.round else []

    def _long_turn_ms(self) -> int:
        terms = self._game.play_terms
        turn_ms = terms.turn_ms or getattr(self._game.rules, "turn_time", 0)
        return over_days_ms(terms.clock.bank_ms if terms.clock else turn_ms, is_bank=bool(terms.clock))
