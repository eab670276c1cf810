"""A replay in words, like a hand history."""

from collections.abc import Iterator, Sequence

from stakehall.audit.findings import quote
from stakehall.audit.replay import ReplayStep
from stakehall.engine import Event
from stakehall.exports.times import stamp
from stakehall.messages.calls.table import MatchTerms
from stakehall.messages.names import BOT_MARK, is_bot
from stakehall.messages.records.ledger import FEES, HOUSE, Entry
from stakehall.messages.records.stakes import MatchReversed
from stakehall.texts import Texts

_INDENT = " " * 6
_INPUTS = {
    "opened": "The match opens",
    "expired": "[clock] A deadline passes",
    "resumed": "[outage] The hall is back",
    "called_off": "[hall] Called off",
    "answered": "[wallet] Answered",
    "checkpoint": "Checkpoint",
}
_DETAILS = ("player", "move", "reason", "note", "connected", "chips", "declined")
_ACCOUNTS = {FEES: "fee", HOUSE: "house"}
_ENTRIES = {"match_proposed": "Stakes", "match_ended": "Payout", "match_reversed": "Reversed"}


class Narrator:
    def __init__(self, texts: Texts) -> None:
        self._texts = texts
        self._sketch: list[str] = []
        self._players: list[str | None] = []

    def heading(self, terms: MatchTerms, first: ReplayStep) -> Iterator[str]:
        snapshot = first.snapshot
        room = f"room {snapshot.room}, " if snapshot.room else ""
        yield f"{self._texts.say('name')}, {room}{snapshot.match}"
        if not snapshot.room:
            seats = enumerate(snapshot.players)
            marked = (
                name + BOT_MARK * (seat in snapshot.bots and not is_bot(name)) for seat, name in seats if name
            )
            yield f"Players: {', '.join(marked)}"
            yield f"Stake: {terms.stake} each, with a fee of {terms.fee_percent:g}% on a pot that is won"
            yield f"Commitment: {snapshot.commitment}"
        yield "Times are UTC."

    def step(self, step: ReplayStep) -> Iterator[str]:
        # Whoever leaves a room in this step is still named in it.
        before = dict(enumerate(self._players))
        players = [player or before.get(seat) for seat, player in enumerate(step.snapshot.players)]
        self._players = step.snapshot.players
        yield ""
        yield f"{f'#{step.n}':<5} {stamp(step.at)}  {_cause(step)}"
        yield from (_INDENT + line for event in step.events if (line := self._event(event, players)))
        if step.sketch != self._sketch:
            self._sketch = step.sketch
            yield from (f"{_INDENT}  {line}".rstrip() for line in step.sketch)

    def ending(self, last: ReplayStep, entries: Sequence[Entry]) -> Iterator[str]:
        snapshot, result = last.snapshot, last.snapshot.result
        yield ""
        if result:
            winners = ", ".join(snapshot.players[seat] or "" for seat in result.winners)
            outcome = (
                f"won by {winners}" if winners else "a draw" if snapshot.state == "ended" else "called off"
            )
            yield f"Result: {outcome} ({self._texts.word(result.reason)})"
        elif not snapshot.room:
            yield "The match goes on from here."
        yield from map(_entry, entries)
        if result and not any(entry.request and entry.request.type == "match_ended" for entry in entries):
            yield "The wallet has yet to settle it."

    def _event(self, event: Event, players: Sequence[str | None]) -> str:
        """An event with no text of its own is spelt out, since the log may be all that knows of it."""
        if f"log.{event.data['type']}" in self._texts.entries:
            line = self._texts.log_line(event.data, players)
        else:
            facts = {
                key: value for key, value in event.data.items() if key not in ("type", "leaves", "salts")
            }
            line = f"{event.data['type']} {quote(facts)}"
        if not line or event.to is None:
            return line
        return f"{line} [seen by {', '.join(players[seat] or '?' for seat in event.to) or 'nobody'}]"


def _cause(step: ReplayStep) -> str:
    given = step.input
    if given["type"] == "moved":
        return f"{given['player']}: {given['move']}" if "move" in given else f"{given['player']} moves"
    is_automatic = given["type"] == "expired" and any(
        each.data["type"] == "automatic" for each in step.events
    )
    cause = "[automatic] Time ran out" if is_automatic else _INPUTS.get(given["type"], _spaced(given["type"]))
    details = ", ".join(f"{part} {given[part]}" for part in _DETAILS if part in given)
    return f"{cause}: {details}" if details else cause


def _entry(entry: Entry) -> str:
    """Only a hand of a room moves chips between holds alone."""
    kind = entry.request.type if entry.request else "request"
    postings = [posting for posting in entry.postings if "/" not in posting[0]] or entry.postings
    moved = ", ".join(f"{_ACCOUNTS.get(name, name.rpartition('/')[2])} {chips:+}" for name, chips in postings)
    line = f"{_ENTRIES.get(kind, _spaced(kind))}: "
    line += f"declined ({entry.declined})" if entry.declined else moved or "no chips moved"
    return f"{line} ({entry.request.reason})" if isinstance(entry.request, MatchReversed) else line


def _spaced(kind: str) -> str:
    return kind.replace("_", " ").capitalize()
