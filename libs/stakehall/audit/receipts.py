"""Holds what a hall once signed against what it now says has happened."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import aclosing, suppress
from dataclasses import dataclass

from stakehall.audit.disk_index import DiskIndex
from stakehall.audit.evidence import Evidence
from stakehall.audit.findings import Findings
from stakehall.messages.base import Head, Unreadable
from stakehall.messages.names import is_room
from stakehall.messages.records.commits import Commit, Opened
from stakehall.messages.records.room_stakes import HandSettled
from stakehall.messages.records.stakes import MatchEnded, match_subject
from stakehall.signing.notes import BadNote, SignedNote, VerifierKey
from stakehall.signing.receipts import ReceiptFields, hand_receipt, match_receipt, read_receipt


@dataclass(frozen=True)
class KeptReceipt:
    file: str
    note: SignedNote


@dataclass
class CheckedReceipt:
    file: str
    match: str | None = None
    hand: int | None = None
    key: str | None = None
    """The one that signed it. None if it is refused."""
    holds: bool = False


@dataclass(frozen=True)
class TrustedKeys:
    keys: Sequence[VerifierKey]
    are_given: bool
    """Whether the auditor named them. Otherwise they are the source's own word."""

    @classmethod
    async def of(cls, evidence: Evidence, given: Sequence[VerifierKey]) -> "TrustedKeys":
        keys = []
        with suppress(Unreadable):  # that is among the audit's problems
            for text in () if given else await evidence.keys():
                with suppress(BadNote):
                    keys.append(VerifierKey.parse(text))
        return cls(given or keys, bool(given))

    def signer(self, note: SignedNote) -> VerifierKey:
        if not self.keys:
            raise BadNote("the source names no key to check it against; give the hall's with --key")
        return note.signer(*self.keys)


class ReceiptCheck:
    def __init__(self, kept: Sequence[KeptReceipt], keys: TrustedKeys, problems: Findings) -> None:
        self.checked: list[CheckedReceipt] = []
        self._problems = problems
        self._awaited: dict[tuple[str, int | None], list[tuple[CheckedReceipt, ReceiptFields]]] = defaultdict(
            list
        )
        for receipt in kept:
            self.checked.append(checked := CheckedReceipt(receipt.file))
            try:
                fields = read_receipt(receipt.note.text)
                checked.match = match = fields["match"]
                checked.hand = int(fields["hand"]) if is_room(match) else None
                checked.key = str(keys.signer(receipt.note))
                self._awaited[match, checked.hand].append((checked, fields))
            except BadNote as error:
                self._problem(checked, f"is refused: {error}")

    async def run(self, evidence: Evidence, scratch: DiskIndex) -> None:
        """`scratch` has the ledger's requests. The rest of the audit checks their postings."""
        with suppress(Unreadable):  # the audit names the damage, and what comes after it is lacking
            await self._read_logs(evidence, scratch)
        for receipts in self._awaited.values():
            for checked, _ in receipts:
                cause = "history was rewritten or cut short, or the source is older than the receipt"
                if evidence.is_partial:
                    cause = "this export has the logs of chosen matches only"
                self._problem(checked, f"names a commit that the source lacks: {cause}")

    async def _read_logs(self, evidence: Evidence, scratch: DiskIndex) -> None:
        openings: dict[str, Opened] = {}
        requests = Counter[str]()
        async with aclosing(evidence.commits({match for match, _ in self._awaited})) as commits:
            async for match, commit, data in commits:
                if isinstance(commit.input, Opened):
                    openings[match], requests[match] = commit.input, 1  # matchmaking made the first
                if (match, commit.hand) in self._awaited:
                    head = Head(commit.n, hashlib.sha256(data).hexdigest())
                    if found := _receipt_at(match, openings.get(match), commit, head):
                        is_paid = _is_paid(match, commit, head, requests[match], scratch)
                        for checked, fields in self._awaited.pop((match, commit.hand)):
                            self._compare(checked, fields, found, is_paid)
                requests[match] += len(commit.requests or ())
                if not self._awaited:
                    return

    def _compare(
        self, checked: CheckedReceipt, signed: ReceiptFields, found: ReceiptFields, is_paid: bool
    ) -> None:
        if names := [name for name in signed | found if signed.get(name) != found.get(name)]:
            said, stored = (
                ", ".join(f"{name} {each.get(name, '-')}" for name in names) for each in (signed, found)
            )
            self._problem(
                checked, f"shows that history was rewritten: it has {said}, and the source has {stored}"
            )
        elif not is_paid:
            self._problem(checked, "names payouts that the source's ledger lacks")
        else:
            checked.holds = True

    def _problem(self, checked: CheckedReceipt, what: str) -> None:
        hand = "" if checked.hand is None else f" for hand {checked.hand}"
        self._problems.add(f"the receipt{hand} in {checked.file} {what}", checked.match)


def _receipt_at(match: str, opened: Opened | None, commit: Commit, head: Head) -> ReceiptFields | None:
    """What the hall would sign, if this commit is an end."""
    if is_room(match):
        return hand_receipt(match, commit, head.hash)
    if opened and commit.result and set(commit.result.winners) <= set(range(len(opened.players))):
        return match_receipt(opened, commit, head)
    return None


def _is_paid(match: str, commit: Commit, head: Head, earlier_requests: int, scratch: DiskIndex) -> bool:
    for n, request in enumerate(commit.requests or (), earlier_requests + 1):
        if isinstance(request, MatchEnded | HandSettled):
            booked = scratch.request(match_subject(match), n)
            return bool(
                booked
                and (booked.commit, booked.entry.request, booked.entry.declined) == (head.hash, request, None)
            )
    return is_room(match)  # a void hand moves no chips
