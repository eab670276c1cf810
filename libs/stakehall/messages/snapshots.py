"""A match as one viewer may see it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from operator import not_
from typing import Literal, NotRequired, Self, TypedDict

from pydantic import Field

from stakehall.engine import Json
from stakehall.engine.terms.offers import SeatOffer
from stakehall.messages.base import Message
from stakehall.messages.records.pools import TournamentTag


class Outcome(Message):
    winners: list[int] = Field(description="Seats. A draw has none.")
    places: list[int] = Field(
        [], description="By seat, 1 being the best. Ties share a place. Empty if it was called off."
    )
    reason: str
    payouts: list[int] = Field(description="The chips that each seat gets from the pot, refunds included.")
    fee: int
    seed: str | None = Field(description="The match's seed in hex, unless that would show a secret.")
    seed_source: str | None = Field(
        None, description="With a seed and pledges: the JSON text whose SHA-256 is the seed."
    )


class ShownShuffle(Message):
    pledges: list[str | None] = Field(description="By seat.")
    awaiting: list[int] = Field(description="The seats that are to send `reveal`.")
    left_out: list[int] = Field(description="The seats whose reveal did not come in time.")
    seal: str | None = Field(
        None, exclude_if=not_, description="In a game with sealed decks: the commitment to this deck."
    )
    deck: int | None = Field(None, exclude_if=not_, description="The number of the hand that it is for.")


class OpenOffer(Message):
    seat: int = Field(description="The one that made it.")
    kind: Literal["draw", "takeback"]


class Snapshot(Message):
    match: str
    game: str
    room: str | None = Field(None, description="A room's name. A match has none.")
    version: int = Field(description="Rises with every commit that others may know of.")
    moves: int = Field(description="Rises with every move, automatic ones included.")
    state: Literal["playing", "ended", "called_off"]
    at: int = Field(description="When this version was made.")
    players: list[str | None] = Field(description="By seat. An empty seat in a room is null.")
    bots: list[int] = Field(description="The seats of the house's bots and of bot accounts.")
    stake: int
    commitment: str | None = Field(description="The SHA-256 of the match's seed.")
    shuffle: ShownShuffle | None = Field(None, description="Null if nobody pledged, or nothing is dealt.")
    seat: int | None = Field(description="The viewer's; null for a spectator.")
    to_act: list[int]
    out: list[int] = Field([], description="The seats that have resigned or been knocked out.")
    absent: list[int] = Field([], description="The seats whose last three turns ran out.")
    legal: list[str]
    turn: int | None = Field(description="Names the seat's present turn, or its next one.")
    deadline: int | None
    clocks: list[int] | None = Field(
        None, description="The milliseconds left by seat, as of `at`. They run for the seats in `to_act`."
    )
    offers: list[OpenOffer] = Field([], description="Those that wait for an answer.")
    may: list[str] = Field([], description="The offers, answers, claims and aborts that the viewer may send.")
    view: Json = Field(description="The game's own: enough to play from. Empty until the first shuffle ends.")
    events: list[Json] = Field(description="Those of the latest commit that the viewer may know of.")
    result: Outcome | None
    tournament: TournamentTag | None = Field(None, description="Left out unless it is a tournament's.")


class OutcomeFields(TypedDict):
    winners: Sequence[int]
    places: Sequence[int]
    reason: str
    payouts: Sequence[int]
    fee: int
    seed: str | None
    seed_source: str | None


class SharedFields(TypedDict):
    """What every viewer's Snapshot has alike, with no validation to pay for. `players` comes first."""

    players: Sequence[str | None]
    match: str
    game: str
    room: str | None
    version: int
    moves: int
    state: Literal["playing", "ended", "called_off"]
    at: int
    bots: Sequence[int]
    stake: int
    commitment: str | None
    shuffle: Json | None
    to_act: Sequence[int]
    out: Sequence[int]
    absent: Sequence[int]
    clocks: Sequence[int] | None
    offers: Sequence[SeatOffer]
    result: OutcomeFields | None
    tournament: NotRequired[Json]


class ViewerFields(TypedDict):
    """The rest of a Snapshot."""

    seat: int | None
    legal: Sequence[str]
    turn: int | None
    deadline: int | None
    may: Sequence[str]
    view: object
    events: list[Json]


class History(Message):
    steps: list[Snapshot]
    more: bool = Field(description="Set past 32 MB: ask again with `after` set to the last version here.")


@dataclass(slots=True)
class EncodedSnapshot:
    """A Snapshot as the table wrote it. Whoever passes it on need not parse it."""

    version: int
    over: bool
    json: bytes
    """Empty for a viewer who has this version already."""

    def encode(self) -> bytes:
        return b"%d %d %b" % (self.version, self.over, self.json)

    @classmethod
    def decode(cls, data: bytes) -> Self:
        version, over, json = data.split(b" ", 2)
        return cls(int(version), over == b"1", json)


@dataclass(frozen=True, slots=True)
class Verbatim:
    """JSON to be passed on as it is."""

    json: bytes

    def encode(self) -> bytes:
        return self.json

    @classmethod
    def decode(cls, data: bytes) -> Self:
        return cls(data)


def history_of(snapshots: Iterable[bytes], *, more: bool = False) -> Verbatim:
    """A History, from encoded snapshots."""
    return Verbatim(b'{"more":%b,"steps":[%b]}' % (b"true" if more else b"false", b",".join(snapshots)))


SPECTATOR = ""
"""The viewer whose snapshot anyone with no seat gets."""


def pack_views(match: str, views: dict[str, EncodedSnapshot | None]) -> bytes:
    """One commit's snapshots as a line.

    Every seated player is named, with None if the caller has not asked.
    """
    parts = [
        b"%b %b" % (viewer.encode(), shown.encode() if shown else b"") for viewer, shown in views.items()
    ]
    return b"\t".join([match.encode(), *parts])


def unpack_views(line: bytes) -> tuple[str, dict[str, bytes]]:
    """The match, and each viewer's snapshot, still encoded."""
    match, *parts = line.split(b"\t")
    return match.decode(), {
        viewer.decode(): shown for viewer, _, shown in (part.partition(b" ") for part in parts)
    }
