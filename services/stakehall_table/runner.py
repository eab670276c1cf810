"""Runs one match or room: loads it, commits each input, meets its deadlines and tells its watchers."""

from collections.abc import Callable, Iterator
from contextlib import suppress

import structlog
from prometheus_client import Counter, Histogram

from stakehall.core.base import Core
from stakehall.core.flows import Flow, T
from stakehall.core.outputs import Push
from stakehall.core.wallet_client import WalletClient
from stakehall.engine import Catalog
from stakehall.messages.base import Head, NewerFormat, Unreadable
from stakehall.messages.calls.table import PresentTurn
from stakehall.messages.errors import describe
from stakehall.messages.records.commits import MATCH_KEY, Answered, Expired, Input, Moved, OutageEnded
from stakehall.messages.records.notes import Outage
from stakehall.messages.records.pages import MAX_RECORD_BYTES, Damaged
from stakehall.messages.records.room_inputs import Checkpoint
from stakehall.messages.records.stakes import WalletRequest
from stakehall.messages.refusals import Refusal, Unavailable
from stakehall.messages.snapshots import SPECTATOR, EncodedSnapshot, pack_views
from stakehall.referee import Referee, Unplayable, referee_for, replayed
from stakehall_table.disruption import DisruptionWatch
from stakehall_table.index import FAR_MS, MatchSummary
from stakehall_table.policy import Policy
from stakehall_table.slow_store import StoreWatch
from stakehall_table.turn_news import TurnNews

LATE_MS = 2000
"""A deadline found later than this was missed by the hall, and not by the player."""
RETRY_LOADING_MS = 5000
STEPS_AT_A_TIME = 32

_ASLEEP = "the match was put aside meanwhile; try again"
_LATENESS = Histogram(
    "stakehall_tick_lateness_seconds",
    "From a deadline until it is met",
    buckets=(0.001, 0.01, 0.05, 0.1, 0.25, 0.5, 1, 2, 5),
)
_RESUMES = Counter("stakehall_resumes", "Matches taken up again after a hand-over or an outage")
_log = structlog.get_logger()


class RulesFailed(Exception):
    """A game's rules raised. The runner has dropped its referee, and loads it again to find the way out."""


class MatchRunner:
    def __init__(
        self,
        core: Core,
        wallet: WalletClient,
        turn_news: TurnNews,
        disruption: DisruptionWatch,
        match: str,
        summary: MatchSummary,
        policy: Policy,
        on_far: Callable[["MatchRunner", int], None] | None = None,
    ) -> None:
        """`on_far` is told how long it waits whenever that is long, and may then unload it."""
        self.match = match
        self.summary = summary
        self.policy = policy
        self.referee: Referee | None = None
        """None while it is not loaded."""
        self.watchers: dict[str, set[str]] = {}
        """The viewers that each caller watches for."""
        self.waited_ms = 0
        """While a call is taken that had to wait for loading: how long. Its commit is timed as it arrived."""
        self.is_retired = False
        """Set once its match has been put to sleep. Another runner takes the match up."""
        self._core = core
        self._on_far = on_far
        self._store_watch: StoreWatch | None = None
        self._wallet = wallet
        self._turn_news = turn_news
        self._disruption = disruption
        self._key = MATCH_KEY + match
        self.is_loading = False
        self._failed_on: list[Input | None] = []
        """Holds the input on which the rules raised, until the way out is committed."""
        self._wakes_at: int | None = None
        self.used_at = core.steady

    @property
    def now(self) -> int:
        """The time for the next commit."""
        return max(self._core.now + self.summary.ahead_ms, self.summary.at)

    def current(self) -> Referee | None:
        """The referee, with all that is due done; None if it has to be loaded first."""
        self.used_at = self._core.steady
        try:
            return self.referee and self._catch_up(self.referee)
        except RulesFailed:
            return None

    def loaded(self) -> Flow[Referee]:
        """Like `current`, loading it if need be. Raises Unreadable."""
        while not (referee := self.current()):
            if self.is_retired:
                raise Unavailable(_ASLEEP)
            if self.is_loading:
                yield from self._core.wait_for(self, "the hall's store")
                continue
            self.is_loading = True
            try:
                yield from self._load()
            finally:
                self.is_loading = False
                self._core.signal(self)
        return referee

    def replay(self, catalog: Catalog | None, log: list[bytes]) -> Iterator[Referee]:
        """Replays a part of this match's log. A break in its chain is damage."""
        try:
            yield from replayed(catalog, log)
        except (Unplayable, NewerFormat):
            raise
        except Unreadable as error:
            raise Damaged(self._core.journal or "", f"in the log of {self.match}, {error}") from None

    def read_log(self, catalog: Catalog | None) -> Flow[Referee]:
        """A referee of its own, as of the last commit."""
        log = yield from self._core.read_back(self._key, self.summary.page, self.policy.starts_loading)
        for referee in self.replay(catalog, log):
            if not referee.head.n % STEPS_AT_A_TIME:
                yield from self._core.sleep()
        return referee

    def commit(self, referee: Referee | None, given: Input) -> Referee:
        """Writes a step, and has it told once it is stored. Go on with the referee that it returns."""
        core, summary = self._core, self.summary
        if self.is_retired:
            raise Unavailable(_ASLEEP)
        if isinstance(given, Checkpoint) and given.saved is None:
            referee = referee_for(core.hall.catalog, given, referee.head if referee else Head())
        assert referee
        referee.set_ahead(summary.ahead_ms)
        turns = self._turn_news.before_step(referee) if self._turn_news.subscribers else None
        try:
            commit, data = referee.step(given, self.now - self.waited_ms)
            if len(data) > MAX_RECORD_BYTES:
                raise OverflowError("a step's events are more than a page can hold")
            pushes = self._pushes(referee)
        except Exception as error:
            raise self.fail(error, given) from None
        core.write(self._key, data, summary.page)
        summary.note_commit(commit, core.page)
        self.referee = referee
        for n in range(referee.requests - len(commit.requests or ()) + 1, referee.requests + 1):
            owed = referee.owed[n]
            request = WalletRequest(n=n, at=owed.at, request=owed.request, commit=owed.commit)
            self._wallet.request(self.match, request, core.page)
        self.policy.after_commit(referee, commit)
        for push in pushes:
            core.send(push)
        if turns is not None:
            self._turn_news.after_step(referee, given, turns)
        if summary.is_over:
            self.watchers.clear()
        elif (referee.has_clock or referee.is_shuffling) and not isinstance(given, OutageEnded):
            self._store_watch = self._store_watch or StoreWatch(core, self._give_back_storing_time)
            self._store_watch.note_step()
        self.set_timer()
        return referee

    def vetted(self, vet: Callable[..., T], *arguments: object) -> T:
        """Runs one of the referee's checks. Anything but a Refusal from it is a failure of the rules."""
        try:
            return vet(*arguments)
        except Refusal:
            raise
        except Exception as error:
            raise self.fail(error, Moved(player="", id="", move="")) from None

    def shown(self, referee: Referee, viewer: str) -> EncodedSnapshot:
        try:
            return referee.shown(viewer)
        except Exception as error:
            raise self.fail(error) from None

    def fail(self, error: Exception, given: Input | None = None) -> Exception:
        """The rules may have left anything half done, so the referee is dropped. Raise what this returns."""
        _log.error("a game's rules failed", match=self.match, error=describe(error))
        self.referee = None
        if self.summary.is_over or (isinstance(given, Checkpoint) and given.saved is None):
            return Unavailable("the game's rules have failed; see the hall's log")
        self._failed_on = [given]
        self._core.after(0, self.wake)
        return RulesFailed()

    def set_timer(self) -> None:
        """An ordinary move puts its deadline later, and leaves the timer to find that out."""
        if (wait_ms := self.summary.time_left(self._core.now)) is None:
            return
        if wait_ms > FAR_MS and self._on_far:
            self._on_far(self, wait_ms)
            return
        at = self._core.steady + max(0, wait_ms)
        if self._wakes_at is None or at < self._wakes_at:
            self._wakes_at = at
            self._core.after(at - self._core.steady, self._on_timer)

    def needs_loading(self) -> bool:
        core, summary = self._core, self.summary
        has_failed = bool(self._failed_on) and summary.due is not None
        return has_failed or summary.needs_loading(core.now, core.hall.settings.max_outage)

    def present_turn(self, referee: Referee) -> PresentTurn:
        """With the deadline in the match's own time."""
        if not (stepper := referee.stepper) or referee.result or referee.mismatch:
            return PresentTurn()
        seats = stepper.game.to_act or stepper.game.shuffler.summoned
        players = tuple(filter(None, (referee.seated[seat] for seat in seats)))
        return PresentTurn(to_act=players, deadline=stepper.deadline)

    def unload(self) -> None:
        if self.referee:
            self.summary.turn, self.referee = self.present_turn(self.referee), None

    def wake(self) -> None:
        """Does what is due, loading it if need be."""
        if not self.is_retired:
            self._core.run(self.keep_up())

    def keep_up(self) -> Flow[None]:
        """Loads it and does what is due. While it cannot be loaded, that is tried again."""
        try:
            yield from self.loaded()
        except Damaged as damage:
            self._core.send(damage)
        except (Refusal, Unreadable) as error:
            tell = _log.warning if isinstance(error, Unavailable) else _log.error  # an outage passes
            tell("a match cannot be played", match=self.match, error=describe(error))
            if not isinstance(error, Unplayable):
                self._core.after(RETRY_LOADING_MS, self.wake)
        else:
            self.set_timer()

    def _on_timer(self) -> None:
        if self._wakes_at is None or self._core.steady < self._wakes_at:
            return
        self._wakes_at = None
        if self.needs_loading() or not self._on_far:
            self.wake()
        else:
            self.set_timer()

    def _give_back_storing_time(self) -> None:
        if self.referee and not (self.summary.is_over or self.summary.outage):
            with suppress(RulesFailed):
                self.commit(self.referee, OutageEnded(lost_ms=self.now - self.summary.at))

    def _load(self) -> Flow[None]:
        summary, began = self.summary, self._core.steady
        try:
            referee = yield from self.read_log(self._core.hall.catalog)
        except Unplayable:
            if not summary.is_over:
                raise
            referee = yield from self.read_log(None)
        if self.referee or referee.head.n < summary.n:  # it has been called off meanwhile
            return
        if summary.outage:
            waited_ms = self._core.steady - began
            summary.outage = summary.outage.model_copy(update={"lost_ms": summary.outage.lost_ms + waited_ms})
        referee.set_ahead(summary.ahead_ms)
        self.referee, way_out = referee, None
        self.set_timer()  # which also unloads it again
        if mismatch := referee.mismatch:
            _log.error("a log does not replay", match=self.match, commit=mismatch.n, cause=mismatch.cause)
        if mismatch and not referee.result:
            way_out = self.policy.after_mismatch(referee)
        elif not referee.result:
            self.policy.after_loading(referee)
            way_out = self.policy.after_failure(referee, self._failed_on.pop()) if self._failed_on else None
        if way_out:
            with suppress(RulesFailed):
                self.commit(referee, way_out)

    def _catch_up(self, referee: Referee) -> Referee:
        summary = self.summary
        while not summary.is_over:
            now = self.now
            late_ms = -(summary.time_left(self._core.now) or 0)
            if late_ms > LATE_MS:
                before = summary.outage or Outage(lost_ms=0)
                changes = {"lost_ms": now - summary.at, "length_ms": max(late_ms, before.length_ms)}
                summary.outage = before.model_copy(update=changes)
            try:
                inputs = self._inputs_due(referee, now)
            except Exception as error:
                raise self.fail(error) from None
            if not inputs:
                break
            for given in inputs:
                referee = self.commit(referee, given)
            if isinstance(inputs[0], Expired):
                _LATENESS.observe(late_ms / 1000)
        return referee

    def _inputs_due(self, referee: Referee, now: int) -> list[Input]:
        summary = self.summary
        if summary.outage:
            _RESUMES.inc()
            return self.policy.after_outage(referee, summary.outage, self._core.hall.settings.max_outage)
        if given := self.policy.due(referee, now):
            if self._store_watch and self._store_watch.is_waiting and now > summary.at:
                return [OutageEnded(lost_ms=now - summary.at)]  # no flag falls before its turn is shown
            if referee.leaves_out(given, now) and self._disruption.is_disrupted:
                return [OutageEnded(lost_ms=0)]  # which gives the awaited more time
            return [given]
        return [
            Answered(
                request=each.n, batch=each.batch, declined=each.declined, chips=each.chips, free=each.free
            )
            for each in summary.receipts[:1]
        ]

    def _pushes(self, referee: Referee) -> list[Push]:
        """A snapshot is built only if somebody watches for it."""
        if referee.is_step_hidden or not self.watchers:
            return []
        pushes, seated = [], referee.viewers
        for caller, viewers in self.watchers.items():
            views = {player: referee.shown(player) if player in viewers else None for player in seated}
            if referee.privacy:  # each by name, since a gateway gives the spectator's to whoever has asked
                views |= {each: referee.shown(each) for each in sorted(viewers) if referee.admits(each)}
            elif not viewers.issubset(views):
                views[SPECTATOR] = referee.shown(SPECTATOR)
            pushes.append(Push(caller, pack_views(self.match, views)))
        return pushes
