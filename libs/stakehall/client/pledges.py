"""A player's side of the shuffle, with no I/O: secrets, what each was revealed against, and warnings."""

import logging
import secrets
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, TypeVar

from stakehall.engine.shuffle import ENTROPY_BYTES, hash_of
from stakehall.messages.snapshots import ShownShuffle, Snapshot

K = TypeVar("K")
V = TypeVar("V")

MOST_KEPT = 20_000
"""Of secrets, of shuffles and of warnings. Past it, the oldest is forgotten."""
_LONG_WAIT_MS = 60_000

Concern = Literal[
    "called_off_after_reveal",
    "void_after_reveal",
    "set_aside_after_reveal",
    "committed_again",
    "left_out",
    "secret_elsewhere",
]
_WORDS: dict[Concern, str] = {
    "called_off_after_reveal": "it was called off after your reveal, when the hall knew the deal",
    "void_after_reveal": "a hand was void after your reveal, when the hall knew its deal",
    "set_aside_after_reveal": "a deck that you had revealed for was not dealt",
    "committed_again": "the hall took your reveal, and then committed to another deal",
    "left_out": "a player was left out of the shuffle, so the deal is not proven",
    "secret_elsewhere": "it waits for a secret that this client lacks; if that is lost, move `reveal none`",
}
_log = logging.getLogger("stakehall.client")


@dataclass(frozen=True)
class KeptShuffle:
    """What the hall showed before this player revealed. `verify` takes its `commitment` and `pledge`."""

    match: str
    deck: int | None
    """The hand's number, in a game with sealed decks."""
    commitment: str
    pledge: str
    pledges: tuple[str | None, ...]
    """By seat."""


@dataclass(frozen=True)
class DealWarning:
    """A sign that the hall may have had a choice of deals. An honest hall causes one now and then."""

    match: str
    deck: int | None
    concern: Concern

    def __str__(self) -> str:
        return f"match {self.match}: {_WORDS[self.concern]}"


class PledgeBook:
    def __init__(self, draw: Callable[[int], bytes] = secrets.token_bytes) -> None:
        self._draw = draw
        self._secrets: dict[str, str] = {}
        """By pledge, those that are not revealed yet."""
        self._spent: dict[str, tuple[KeptShuffle, str]] = {}
        """By pledge: what it was revealed against, and the move, for a retry."""
        self._decks: dict[tuple[str, int | None], None] = {}
        """Each match and deck that was revealed for."""
        self._latest: dict[str, KeptShuffle] = {}
        """By match, until it is seen to end."""
        self._undealt: dict[str, KeptShuffle] = {}
        """By room, the latest deck that was revealed for, until this player is seen to be dealt from it."""
        self._warnings: dict[DealWarning, None] = {}

    @property
    def warnings(self) -> list[DealWarning]:
        return list(self._warnings)

    @property
    def in_play(self) -> list[str]:
        """The matches and rooms that this player revealed in, and has not seen end."""
        return list(self._latest)

    def kept(self, match: str) -> list[KeptShuffle]:
        return [kept for kept, _ in self._spent.values() if kept.match == match]

    def holds(self, pledge: str | None) -> bool:
        return pledge in self._secrets

    def is_stuck(self, snapshot: Snapshot) -> bool:
        """Whether a deal will wait long for a secret that was never in this book."""
        shuffle, seat = snapshot.shuffle, snapshot.seat
        if not shuffle or seat is None or seat not in shuffle.awaiting:
            return False
        is_known = shuffle.pledges[seat] in self._secrets or shuffle.pledges[seat] in self._spent
        return not is_known and (snapshot.deadline or 0) - snapshot.at > _LONG_WAIT_MS

    def pledge(self) -> str:
        secret = self._draw(ENTROPY_BYTES).hex()
        _put(self._secrets, pledge := hash_of(secret), secret)
        return pledge

    def discard(self, pledge: str | None) -> None:
        self._secrets.pop(pledge or "", None)

    def answer(self, snapshot: Snapshot) -> str | None:
        """The move that a snapshot asks of this player's client, if any.

        A secret is revealed against one commitment only. The same snapshot gives the same move again.
        """
        self.note(snapshot)
        shuffle, seat = snapshot.shuffle, snapshot.seat
        if not shuffle or seat is None or seat not in shuffle.awaiting:
            return None
        pledge, commitment = shuffle.pledges[seat] or "", shuffle.seal or snapshot.commitment or ""
        kept = KeptShuffle(snapshot.match, shuffle.deck, commitment, pledge, tuple(shuffle.pledges))
        if spent := self._spent.get(pledge):
            if spent[0] == kept:
                return spent[1]
            self._warn(kept, "committed_again")
            return None
        if not (secret := self._secrets.pop(pledge, None)):
            # Another device may still reveal it, so only the program can say that it is lost.
            if self.is_stuck(snapshot):
                self._warn(kept, "secret_elsewhere")
            return None
        if (kept.match, kept.deck) in self._decks:  # an honest room may set a deck aside
            self._warn(kept, "set_aside_after_reveal" if snapshot.room else "committed_again")
        elif (last := self._undealt.get(kept.match)) and self._spent.get(last.pledge, (last, ""))[1].endswith(
            pledge
        ):
            self._warn(last, "set_aside_after_reveal")  # this is the very next deck for this player
        has_more_deals = shuffle.seal or snapshot.tournament
        move = f"reveal {secret} {self.pledge()}" if has_more_deals else f"reveal {secret}"
        _put(self._spent, pledge, (kept, move))
        _put(self._decks, (kept.match, kept.deck), None)
        _put(self._latest, kept.match, kept)
        if snapshot.room:
            _put(self._undealt, kept.match, kept)
        return move

    def note(self, snapshot: Snapshot) -> None:
        """Warns of whatever in a snapshot may have cost this player the deal that they revealed for."""
        shuffle = snapshot.shuffle
        if shuffle and shuffle.left_out and snapshot.seat is not None:
            self._add(DealWarning(snapshot.match, shuffle.deck, "left_out"))
            self.discard(_own_pledge(shuffle, snapshot.seat) if snapshot.seat in shuffle.left_out else None)
        if not (kept := self._latest.get(snapshot.match)):
            return
        if not kept.deck and (kept.commitment, kept.pledges) != _shown_in(snapshot):
            self._warn(kept, "committed_again")
        if snapshot.room and _is_dealt_in(snapshot, kept.commitment):
            self._undealt.pop(kept.match, None)
        for event in snapshot.events:
            if event["type"] == "hand_voided":
                self._warn(kept, "void_after_reveal")
            elif event["type"] == "deck_set_aside" and event["deck"] == kept.deck:
                self._warn(kept, "set_aside_after_reveal")
        if snapshot.result:
            self.note_end(snapshot.match, called_off=snapshot.state == "called_off")

    def note_end(self, match: str, *, called_off: bool) -> None:
        if (kept := self._latest.pop(match, None)) and called_off:
            self._warn(kept, "called_off_after_reveal")

    def _warn(self, kept: KeptShuffle, concern: Concern) -> None:
        self._add(DealWarning(kept.match, kept.deck, concern))

    def _add(self, warning: DealWarning) -> None:
        if warning not in self._warnings:
            _put(self._warnings, warning, None)
            _log.warning("%s", warning)


def _shown_in(snapshot: Snapshot) -> tuple[str | None, tuple[str | None, ...]]:
    return snapshot.commitment, tuple(snapshot.shuffle.pledges if snapshot.shuffle else ())


def _is_dealt_in(room: Snapshot, seal: str) -> bool:
    hand = room.view.get("hand")
    return bool(
        hand and hand["commitment"] == seal and any(each["seat"] == room.seat for each in hand["players"])
    )


def _own_pledge(shuffle: ShownShuffle, seat: int) -> str | None:
    return shuffle.pledges[seat] if seat < len(shuffle.pledges) else None


def _put(entries: dict[K, V], key: K, value: V) -> None:
    entries[key] = value
    if len(entries) > MOST_KEPT:
        del entries[next(iter(entries))]
