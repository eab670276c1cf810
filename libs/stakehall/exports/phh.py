"""Hands of poker as a Poker Hand History file: TOML, with one numbered table for each hand."""

from collections.abc import Iterable, Iterator
from datetime import time

from stakehall.engine import Json
from stakehall.exports.hands import HandRecord
from stakehall.exports.times import utc
from stakehall.messages.snapshots import Snapshot

GAMES = ("poker", "poker_room")


class HandFinder:
    """For one match or room. A hand that was never finished, or whose start was not seen, is left out."""

    def __init__(self) -> None:
        self._hand: HandRecord | None = None
        self._began: Snapshot | None = None

    def take(self, step: Snapshot) -> Iterator[tuple[Snapshot, Json]]:
        """Each hand that ends in this step: the step in which it began, and its PHH fields."""
        for event in step.events:
            if event["type"] == "hand_begun":
                self._hand, self._began = HandRecord(event), step
            elif self._hand and self._began:
                self._hand.take(event)
                if self._hand.finishing_stacks:
                    yield self._began, _fields(self._hand, self._began)
                    self._hand = None


def phh_of(steps: Iterable[Snapshot]) -> str:
    finder = HandFinder()
    hands = (fields for step in steps for _, fields in finder.take(step))
    return "".join(as_table(number, fields) for number, fields in enumerate(hands, 1))


def as_table(number: int, fields: Json) -> str:
    return f"[{number}]\n" + "".join(f"{key} = {_toml(value)}\n" for key, value in fields.items()) + "\n"


def _fields(hand: HandRecord, began: Snapshot) -> Json:
    order, started = hand.order, utc(began.at)
    return {
        "variant": "NT",
        "ante_trimming_status": not any(hand.antes),  # trimming would give a lone ante back
        "antes": hand.antes,
        "blinds_or_straddles": hand.blinds,
        "min_bet": hand.big_blind,
        "starting_stacks": [hand.starting_stacks[seat] for seat in order],
        "actions": hand.actions,
        "venue": "Stakehall",
        "time": started.time().replace(microsecond=0),
        "time_zone": "UTC",
        "day": started.day,
        "month": started.month,
        "year": started.year,
        "hand": hand.number,
        "seats": [seat + 1 for seat in order],
        "seat_count": len(began.players),
        "players": [began.players[seat] or "" for seat in order],
        "finishing_stacks": [hand.finishing_stacks[seat] for seat in order],
        "_match": began.match,
        "_commitment": hand.commitment,
        **(
            {"_bots": bots} if (bots := [began.players[seat] for seat in order if seat in began.bots]) else {}
        ),
        **({"_late_blinds": late_blinds} if (late_blinds := hand.late_blinds) else {}),
        **({"_departures": departures} if (departures := hand.departures) else {}),
    }


def _toml(value: object) -> str:
    match value:
        case bool():
            return str(value).lower()
        case int() | time():
            return str(value)
        case list():
            return f"[{', '.join(map(_toml, value))}]"
    escaped = (
        char if char.isprintable() and char not in '"\\' else f"\\U{ord(char):08X}" for char in str(value)
    )
    return f'"{"".join(escaped)}"'
