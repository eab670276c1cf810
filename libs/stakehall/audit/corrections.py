"""What the admin did to the books. An audit lists each, since no rule can say whether it was right."""

from dataclasses import dataclass, replace

from stakehall.audit.disk_index import DiskIndex
from stakehall.audit.findings import difference
from stakehall.audit.names import PlayerNames
from stakehall.books import reversal_of
from stakehall.exports.times import stamp
from stakehall.messages.records.ledger import Entry
from stakehall.messages.records.pools import PoolReturned, PrizesReversed
from stakehall.messages.records.stakes import Adjusted, MatchEnded, MatchReversed, match_subject


@dataclass(frozen=True)
class Correction:
    kind: str
    """called_off, reversed or adjusted."""
    at: int
    batch: int
    match: str | None
    """Or the tournament."""
    reason: str
    postings: dict[str, int]
    """What each wallet, the house and the fees gained by it."""
    covered: dict[str, int]
    """What the house put in for those who had spent their winnings."""

    def named(self, names: PlayerNames) -> "Correction":
        return replace(
            self,
            postings={names.of(account): chips for account, chips in self.postings.items()},
            covered={names.of(account): chips for account, chips in self.covered.items()},
        )

    def __str__(self) -> str:
        moved = ", ".join(f"{account} {chips:+}" for account, chips in self.postings.items())
        covered = "".join(
            f"; the house covered {chips} for {player}" for player, chips in self.covered.items()
        )
        what = f"{self.kind.replace('_', ' ')} {self.match or 'a wallet'}"
        return f'{stamp(self.at)} {what}: "{self.reason}" ({moved or "no chips moved"}{covered})'


def correction_in(entry: Entry, batch: int) -> Correction | None:
    match None if entry.declined else entry.request:
        case MatchEnded(note=str(reason)):
            kind, match = "called_off", entry.match
        case MatchReversed(match=match, reason=reason):
            kind = "reversed"
        case PoolReturned(note=str(reason)):
            kind, match = "called_off", entry.tournament
        case PrizesReversed(reason=reason):
            kind, match = "reversed", entry.tournament
        case Adjusted(reason=reason):
            kind, match = "adjusted", None
        case _:
            return None
    postings: dict[str, int] = {}
    for account, chips in entry.postings:
        if "/" not in account:
            postings[account] = postings.get(account, 0) + chips
    return Correction(kind, entry.at, batch, match, reason, postings, dict(entry.covered or ()))


def fault_in_reversal(reversal: MatchReversed, scratch: DiskIndex) -> str | None:
    """The books take a reversal's word for what the match paid, so it is worked out again here."""
    subject, hand = match_subject(reversal.match), reversal.hand
    last = scratch.last_request(subject) if hand is None else scratch.hand_settlement(subject, hand)
    due = reversal_of(last.entry, reversal.reason, reversal.lent) if last else None
    if not due:
        return "it was reversed, but it had never been settled with a result"
    parts = (part for part in MatchReversed.model_fields if getattr(reversal, part) != getattr(due, part))
    if part := next(parts, None):
        return difference(
            f"its reversal's {part}", getattr(reversal, part), getattr(due, part), "it settled with"
        )
    return None
