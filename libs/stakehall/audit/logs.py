"""One match's log: run again by the rules, and held against what the ledger did for it."""

from stakehall.audit.chains import ChainCheck
from stakehall.audit.findings import Tally, difference, quote
from stakehall.audit.scratch import Booked, Scratch
from stakehall.engine import Catalog, ConfigError
from stakehall.events.base import Unreadable
from stakehall.events.commits import Answered, Commit, Opened
from stakehall.events.stakes import MatchEnded, MatchProposed, Request, Stake, match_subject
from stakehall.referee import Mismatch, Referee, Unplayable, referee_for
from stakehall.referee.matches import RULES_ERROR


def describe_mismatch(mismatch: Mismatch) -> str:
    if mismatch.part == "place":
        return "it comes after the end of the match, or is dated before the commit that it follows"
    if mismatch.part == "input":
        return f"the rules refuse its input {quote(mismatch.stored)} ({mismatch.replayed})"
    return difference(mismatch.part, mismatch.stored, mismatch.replayed, "the rules give")


class LogCheck:
    """What the log asked of the wallet is taken from the stored commits, and so needs no rules."""

    def __init__(self, match: str, catalog: Catalog, scratch: Scratch, tally: Tally) -> None:
        self.match = match
        self.chain = ChainCheck()
        self._catalog = catalog
        self._scratch = scratch
        self._tally = tally
        self._subject = match_subject(match)
        self._referee: Referee | None = None
        self._unplayable: str | None = None
        self._last: Commit | None = None
        self._requests = 1
        self._unbooked: int | None = None
        """The first commit with a request that the ledger has yet to deal with."""

    def take(self, commit: Commit, data: bytes) -> None:
        """The next commit, once `chain` has taken it."""
        if not self._last:
            self._begin(commit)
        self._last = commit
        if self._referee:
            self._referee.replay(commit, data)
        if isinstance(commit.input, Answered):
            self._check_answer(commit.n, commit.input)
        for request in commit.requests or ():
            self._check_request(commit, request)

    def close(self) -> None:
        result = self._last.result if self._last else None
        self._tally.matches += 1
        self._tally.live += not result
        for stray in self._scratch.requests(self._subject, self._requests + 1):
            request = Stake.decode(stray.data).request
            self._problem(f"no commit made request {stray.n}, {quote(request)}", batch=stray.batch)
        if self._unbooked and result:
            self._tally.notes.add("it has ended, and the wallet has yet to settle it", self.match)
        if self._unplayable:
            findings = self._tally.notes if not result or self._is_refunded() else self._tally.problems
            findings.add(
                f"it was not replayed: {self._unplayable}; give its folder with --modules", self.match
            )
        elif self._referee and (mismatch := self._referee.mismatch):
            # Rules that failed may have been mended since. Nobody gained by them.
            is_excused = result and result.reason == RULES_ERROR and result.called_off and self._is_refunded()
            findings = self._tally.notes if is_excused else self._tally.problems
            findings.add(describe_mismatch(mismatch), self.match, mismatch.n)
        self._scratch.put_away(self.match, self.chain)

    def _is_refunded(self) -> bool:
        requests = self._last and self._last.requests
        return bool(requests and isinstance(requests[-1], MatchEnded) and not requests[-1].winners)

    def _begin(self, first: Commit) -> None:
        try:
            self._referee = referee_for(self._catalog, first)
        except (Unplayable, ConfigError) as error:
            self._unplayable = str(error)
        except (Unreadable, ValueError) as error:
            self._problem(f"it cannot be replayed: {error}", first.n)
        if isinstance(first.input, Opened):
            self._check_opening(first.n, first.input)

    def _check_opening(self, n: int, opened: Opened) -> None:
        if opened.match != self.match:
            self._problem(f"it opens another match, {opened.match}", n)
        booked = self._scratch.request(self._subject, 1)
        proposal = Stake.decode(booked.data).request if booked else None
        if not booked or booked.declined or not isinstance(proposal, MatchProposed):
            self._problem("the ledger never held its stakes", n)
            return
        self._compare(n, booked, "batch", opened.batch, booked.batch)
        for part in ("game", "players", "stake", "fee_bps"):
            self._compare(n, booked, part, getattr(opened, part), getattr(proposal, part))

    def _check_answer(self, n: int, answer: Answered) -> None:
        if not (booked := self._scratch.request(self._subject, min(answer.request, self._requests + 1))):
            self._problem(f"it holds an answer to request {answer.request}, which the ledger never gave", n)
            return
        for part in ("batch", "declined", "chips"):
            self._compare(n, booked, part, getattr(answer, part), getattr(booked, part))

    def _check_request(self, commit: Commit, request: Request) -> None:
        self._requests += 1
        if not (booked := self._scratch.request(self._subject, self._requests)):
            self._unbooked = self._unbooked or commit.n
            return
        stake = Stake.decode(booked.data)
        self._compare(commit.n, booked, "request", request, stake.request)
        self._compare(commit.n, booked, "hash", self.chain.hash, stake.commit)
        if booked.declined and isinstance(request, MatchEnded):
            self._problem(f"the wallet would not settle it ({booked.declined})", commit.n, booked.batch)

    def _compare(self, n: int, booked: Booked, part: str, logged: object, in_ledger: object) -> None:
        if logged != in_ledger:
            self._problem(difference(part, logged, in_ledger, "the ledger has"), n, booked.batch)

    def _problem(self, what: str, commit: int | None = None, batch: int | None = None) -> None:
        self._tally.problems.add(what, self.match, commit, batch)
