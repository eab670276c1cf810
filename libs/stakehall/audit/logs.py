"""One log of a match or a room: run again by the rules, and held against what the ledger did for it."""

from collections import Counter

from stakehall.audit.chains import ChainCheck
from stakehall.audit.disk_index import BookedRequest, DiskIndex
from stakehall.audit.findings import Tally, difference, quote
from stakehall.audit.shuffles import ShuffleCount
from stakehall.books import free_stack_in
from stakehall.engine import Catalog, ConfigError
from stakehall.messages.base import Unreadable
from stakehall.messages.names import is_room
from stakehall.messages.records.commits import Answered, Commit, Opened
from stakehall.messages.records.room_inputs import Carried, Checkpoint
from stakehall.messages.records.room_stakes import HandSettled, RoomClosed, StackBought
from stakehall.messages.records.seed_source import DealTerms, covers
from stakehall.messages.records.stakes import MatchEnded, MatchProposed, Request, StakeAdded, match_subject
from stakehall.referee import Mismatch, Referee, Replayer, RoomReferee, Unplayable
from stakehall.referee.matches import RULES_ERROR


def describe_mismatch(mismatch: Mismatch) -> str:
    if mismatch.part == "place":
        return "it comes after the end of the match, or is dated before the commit that it follows"
    if mismatch.part == "input":
        return f"the rules refuse its input {quote(mismatch.stored)} ({mismatch.replayed})"
    if mismatch.part == "start":
        said = "" if isinstance(mismatch.error, ConfigError) else f" ({mismatch.replayed})"
        return mismatch.cause + said
    if mismatch.added_fields:
        return (
            f"{difference('events', mismatch.stored, mismatch.replayed, 'the rules give')}: {mismatch.cause}"
        )
    if mismatch.part == "events" and _has_another_seal(mismatch):
        return "the deck that it sealed is not the proper deck that its seed gives"
    return difference(mismatch.part, mismatch.stored, mismatch.replayed, "the rules give")


def _has_another_seal(mismatch: Mismatch) -> bool:
    """Whether the first event that differs commits to another deck, and is otherwise alike."""
    assert isinstance(mismatch.stored, list) and isinstance(mismatch.replayed, list)
    for stored, drawn in zip(mismatch.stored, mismatch.replayed, strict=False):
        if stored != drawn:
            changed = {name for name, value in drawn.data.items() if stored.data.get(name) != value}
            return changed in ({"seal"}, {"commitment", "leaves"})
    return False


def needs_its_commit(booked: BookedRequest, *, is_left_out: bool) -> bool:
    """Whether a log must account for a request. One that is left out as live may have settled nothing."""
    return not is_left_out or isinstance(booked.entry.request, MatchEnded | HandSettled)


def log_check(match: str, catalog: Catalog, scratch: DiskIndex, tally: Tally) -> "LogCheck":
    return (RoomCheck if is_room(match) else MatchCheck)(match, catalog, scratch, tally)


class LogCheck:
    """What the log asked of the wallet is taken from the stored commits, and so needs no rules."""

    def __init__(self, match: str, catalog: Catalog, scratch: DiskIndex, tally: Tally) -> None:
        self.match = match
        self.chain = ChainCheck()
        self._catalog = catalog
        self._scratch = scratch
        self._tally = tally
        self._subject = match_subject(match)
        self._replayer: Replayer | None = Replayer(catalog)
        """None once the log has proved unplayable."""
        self._unplayable: str | None = None
        self._last: Commit | None = None
        self._requests = 0
        self._is_booked = True
        """Whether the ledger has dealt with every request so far."""
        self._holds = Counter[str]()
        self._shuffles = ShuffleCount(match, tally)

    def take(self, commit: Commit, data: bytes) -> None:
        """The next commit, once `chain` has taken it."""
        if not self._last:
            self._check_first(commit)
        self._last = commit
        self._replay(commit, data)
        self._shuffles.take(commit)
        if isinstance(commit.input, Answered):
            self._check_answer(commit.n, commit.input)
        for request in commit.requests or ():
            self._check_request(commit, request)

    def close(self, *, is_left_out: bool = False) -> None:
        """`is_left_out` says that an export lacks the rest of the log, since that is in play."""
        for later in self._scratch.requests_after(self._subject, self._requests):
            if needs_its_commit(later, is_left_out=is_left_out):
                what = f"no commit made request {later.entry.n}, {quote(later.entry.request)}"
                self._problem(what, batch=later.batch)
        self._report_replay()
        self._scratch.put_away(self.match, self.chain)

    def _check_first(self, first: Commit) -> None:
        raise NotImplementedError

    def _may_go_unreplayed(self) -> bool:
        """Whether nobody can have gained by what the rules would have said."""
        raise NotImplementedError

    @property
    def _referee(self) -> Referee | None:
        return self._replayer.referee if self._replayer else None

    def _replay(self, commit: Commit, data: bytes) -> None:
        replayer, self._replayer = self._replayer, None
        try:
            if replayer:
                replayer.take(commit, data)
            self._replayer = replayer
        except (Unplayable, ConfigError) as error:
            self._unplayable = f"it was not replayed: {error}; give its folder with --modules"
        except (Unreadable, ValueError) as error:
            self._problem(f"it cannot be replayed: {error}", commit.n)

    def _report_replay(self) -> None:
        findings = self._tally.notes if self._may_go_unreplayed() else self._tally.problems
        if self._unplayable:
            findings.add(self._unplayable, self.match)
        elif self._referee and (mismatch := self._referee.mismatch):
            findings.add(describe_mismatch(mismatch), self.match, mismatch.n)

    def _check_answer(self, n: int, answer: Answered) -> None:
        was_asked = 0 < answer.request <= self._requests
        if not (booked := self._scratch.request(self._subject, answer.request) if was_asked else None):
            self._problem(f"it holds an answer to request {answer.request}, which the ledger never gave", n)
            return
        given = {
            "batch": booked.batch,
            "declined": booked.entry.declined,
            "chips": sum(self._into_holds(booked).values()),
            "free": free_stack_in(booked.entry),
        }
        for part, value in given.items():
            self._compare(n, booked, part, getattr(answer, part), value)

    def _check_request(self, commit: Commit, request: Request) -> None:
        self._requests += 1
        if not (booked := self._scratch.request(self._subject, self._requests)):
            self._is_booked = False
            return
        self._holds.update(self._into_holds(booked))
        if isinstance(request, RoomClosed):  # after a repair, it releases stacks that the log has not seen
            self._holds.clear()
        self._compare(commit.n, booked, "request", request, booked.entry.request)
        self._compare(commit.n, booked, "hash", self.chain.hash, booked.commit)
        if (declined := booked.entry.declined) and not isinstance(request, StakeAdded | StackBought):
            self._problem(f"the wallet declined its {request.type} ({declined})", commit.n, booked.batch)

    def _into_holds(self, booked: BookedRequest) -> Counter[str]:
        holds = Counter[str]()
        for account, chips in booked.entry.postings:
            match, _, player = account.partition("/")
            if match == self.match:
                holds[player] += chips
        return holds

    def _compare(self, n: int, booked: BookedRequest, part: str, logged: object, in_ledger: object) -> None:
        if logged != in_ledger:
            self._problem(difference(part, logged, in_ledger, "the ledger has"), n, booked.batch)

    def _problem(self, what: str, commit: int | None = None, batch: int | None = None) -> None:
        self._tally.problems.add(what, self.match, commit, batch)


class MatchCheck(LogCheck):
    def close(self, *, is_left_out: bool = False) -> None:
        is_over = bool(self._last and self._last.result)
        self._tally.matches += 1
        self._tally.live += not is_over
        if is_over and not self._is_booked:
            self._tally.notes.add("it has ended, and the wallet has yet to settle it", self.match)
        super().close(is_left_out=is_left_out)

    def _check_first(self, first: Commit) -> None:
        self._requests = 1  # matchmaking made it
        if not isinstance(opened := first.input, Opened) or opened.match != self.match:
            self._problem("it does not open this match", first.n)
            return
        booked = self._scratch.request(self._subject, 1)
        if not booked or booked.entry.declined or not isinstance(booked.entry.request, MatchProposed):
            self._problem("the ledger never held its stakes", first.n)
            return
        self._compare(first.n, booked, "batch", opened.batch, booked.batch)
        for part in ("game", "players", "stake", "fee_bps", "privacy", "tournament"):
            self._compare(first.n, booked, part, getattr(opened, part), getattr(booked.entry.request, part))
        if opened.pledges or self._has_chance(opened):
            self._compare(first.n, booked, "pledges", opened.pledges_by_player, booked.entry.request.pledges)
        if opened.pledges and not covers(opened.seed_source, opened.seed, DealTerms.of(opened)):
            self._problem("its seed does not cover its pledges and terms", first.n)

    def _has_chance(self, opened: Opened) -> bool:
        """A match that opened with no rules was called off at once, and had no shuffle."""
        catalog = self._catalog
        return bool(opened.rules) and opened.game in catalog and catalog.module(opened.game).game.has_chance

    def _may_go_unreplayed(self) -> bool:
        if not self._last or not self._last.result:
            return bool(self._unplayable)
        ended = (self._last.requests or (None,))[-1]
        if not isinstance(ended, MatchEnded) or ended.winners:
            return False
        # Rules that failed may have been mended since.
        return bool(self._unplayable) or (ended.called_off and ended.reason == RULES_ERROR)


class RoomCheck(LogCheck):
    """A hand that does not replay is reported, and the room is taken up again at the next checkpoint."""

    def take(self, commit: Commit, data: bytes) -> None:
        is_checkpoint = isinstance(commit.input, Checkpoint)
        if is_checkpoint and self._referee and self._referee.mismatch:
            self._report_replay()
        elif is_checkpoint:
            self._check_stacks(commit.n)
        super().take(commit, data)

    def close(self, *, is_left_out: bool = False) -> None:
        self._tally.rooms += 1
        super().close(is_left_out=is_left_out)

    def _check_first(self, first: Commit) -> None:
        given = first.input
        if not isinstance(given, Checkpoint) or given.match != self.match:
            self._problem("it does not open this room", first.n)
        elif given.saved or given.carried != Carried():
            self._problem("it carries something over, though nothing came before it", first.n)

    def _may_go_unreplayed(self) -> bool:
        return bool(self._unplayable and self._last and not self._last.hand)

    def _check_stacks(self, n: int) -> None:
        referee, self._holds = self._referee, +self._holds
        if isinstance(referee, RoomReferee) and self._is_booked and not referee.owed:
            stacks = +Counter(referee.room.stacks)
            if stacks != self._holds:
                self._problem(difference("stacks", dict(stacks), dict(self._holds), "the ledger holds"), n)
