"""The table service's core: one partition's journal, and a runner for each of its live matches."""

from collections import OrderedDict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from random import Random
from types import GeneratorType
from typing import Any

from stakehall.core.base import Core
from stakehall.core.configuration import Configuration
from stakehall.core.flows import Flow
from stakehall.core.wallet_client import WalletClient
from stakehall.messages.base import Done
from stakehall.messages.calls import table as calls
from stakehall.messages.calls.history import FindMatchLog
from stakehall.messages.calls.receipts import AskReceipt
from stakehall.messages.calls.replicas import NowServing, Pulse
from stakehall.messages.calls.room import Attend
from stakehall.messages.calls.wallet import AskEscrows
from stakehall.messages.calls.web_push import AnnounceTurn, PushSubscribers
from stakehall.messages.names import is_room, partition_of
from stakehall.messages.records.ledger import Escrow
from stakehall.messages.records.notes import OUTAGE_KEY, Outage, Receipt
from stakehall.messages.records.pages import Page, table_journal
from stakehall.messages.records.privacy import ADMIN, no_such_match
from stakehall.messages.refusals import Refusal, Unavailable
from stakehall.messages.snapshots import EncodedSnapshot
from stakehall.referee import Referee, Unplayable
from stakehall_table.disruption import DisruptionWatch
from stakehall_table.index import MatchSummary, PartitionIndex
from stakehall_table.matches.calls import MatchCalls, open_match
from stakehall_table.matches.policy import MatchPolicy
from stakehall_table.receipts import receipt_of_hand, receipt_of_match
from stakehall_table.rooms.calls import RoomCalls
from stakehall_table.rooms.policy import RoomPolicy
from stakehall_table.runner import MatchRunner, RulesFailed
from stakehall_table.sleep import SleepSchedule
from stakehall_table.turn_news import TurnNews

FINISHED_KEPT = 32
"""Paid matches that stay loaded, for the looks and retries that follow an end."""
SWEEP_MS = 500
TICK_AFTER_MS = 30_000
"""The clock is told to tick again this long after a match's next deadline."""
GATEWAY_GONE_MS = 60_000
"""A gateway that has not attended any room for this long is taken for dead."""

Action = Callable[[MatchRunner, Any, Any], Any]
"""Takes a runner, its referee and a call, and returns the answer or a flow."""

_MATCH_POLICY = MatchPolicy()


class Partition(Core):
    def __init__(self, hall: Configuration, random: Random, share: int) -> None:
        super().__init__(hall, random)
        self.number = share
        self.journal = table_journal(share)
        self.addresses = (self.journal,)
        self.index = PartitionIndex()
        self.runners: dict[str, MatchRunner] = {}
        self._finished: OrderedDict[str, MatchRunner] = OrderedDict()
        self._wallet = WalletClient(self, self._on_receipt)
        self._rooms: list[MatchRunner] = []
        self._attended_at: dict[str, int] = {}
        """By caller: when each gateway last attended a room."""
        self._sleep = SleepSchedule(self, self.index, self.runners, self._known)
        self._loading = 0
        self._turn_news = TurnNews(
            self, lambda: filter(None, (each.referee for each in self.runners.values()))
        )
        self._disruption = DisruptionWatch(self)
        self.notices = {
            PushSubscribers: self._turn_news.hear,
            Pulse: self._disruption.hear_pulse,
            NowServing: self._disruption.hear_serving,
        }
        matches, rooms = MatchCalls(self), RoomCalls(self, self.index)
        self.calls = {
            **{
                kind: partial(self._on_call, matches.actions.get(kind), rooms.actions.get(kind))
                for kind in matches.actions | rooms.actions
            },
            calls.AskTerms: partial(self._on_call, _terms, _terms),
            calls.AskAccess: partial(self._on_call, _access, _access),
            AskReceipt: partial(
                self._on_call, partial(receipt_of_match, self), partial(receipt_of_hand, self)
            ),
            calls.Steps: partial(self._steps, matches, rooms.actions[calls.Steps]),
            Attend: partial(self._attend, rooms.attend),
            calls.Look: self._look,
            calls.AskTurn: self._ask_turn,
            AnnounceTurn: partial(self._on_call, self._announce_turn, None),
            calls.Unwatch: self._unwatch,
            calls.Begin: self._begin,
            calls.Tick: self._tick,
            calls.CallOff: partial(self._call_off, matches),
        }

    def restore(self, saved: bytes) -> None:
        self.index.restore(saved)

    def fold(self, page: Page) -> None:
        self.index.fold(page)
        self.batch = page.batch

    def save(self) -> bytes:
        return self.index.encode()

    def size(self) -> int:
        return len(self.index.live) + len(self.index.asleep.chunks) + len(self.index.played)

    def has_deadlines(self) -> bool:
        return bool(self.index.asleep) or any(each.due is not None for each in self.index.live.values())

    def start(self, served_until: int) -> None:
        self._wallet.unbooked = self.index.unbooked
        if served_until:
            self._disruption.note_outage()
            lost_ms = self.now - served_until
            self._note_outage(Outage(lost_ms=lost_ms, length_ms=max(1, lost_ms)))
        self.send(calls.PartitionTaken(partition=self.number))
        woken = []
        for match, summary in self.index.sleepers():
            if self._must_load(summary):
                woken.append(match)
            else:
                self._sleep.set_alarm(match, summary.time_left(self.now) or 0)
        for match in woken:
            self.index.wake(match)
        for match, summary in self.index.live.items():
            runner = self._add_runner(match, summary)
            if self._must_load(summary):
                self._count_loading(1)
                self.run(runner.keep_up(), lambda _: self._count_loading(-1))
            else:
                runner.set_timer()
        self.every(SWEEP_MS, self._sweep)

    def _must_load(self, summary: MatchSummary) -> bool:
        """One whose game is not installed is tried too, so that the hall's log says so."""
        is_unplayable = summary.game not in self.hall.catalog and not summary.is_over
        return is_unplayable or summary.needs_loading(self.now, self.hall.settings.max_outage)

    def _sweep(self) -> None:
        self._sleep.sweep()
        self._keep_rooms()
        self._forget_dead_gateways()

    def close_page(self) -> None:
        self._wallet.flush()

    def on_clock_step(self, step_ms: int) -> None:
        self._note_outage(Outage(lost_ms=step_ms))
        for runner in self.runners.values():
            if runner.referee:
                runner.referee.set_ahead(runner.summary.ahead_ms)
                self.after(0, runner.wake)

    def _note_outage(self, outage: Outage) -> None:
        """An idle room has no deadline, but its last time may now be in the future."""
        live = self.index.live.values()
        if self.index.asleep or any(
            each.due is not None or each.ahead_ms or each.at > self.now for each in live
        ):
            self.write(OUTAGE_KEY, outage.encode())
            self.index.note_outage(outage, self.now)
            self.turn_page()  # a fold takes the page's time for the note's

    def _count_loading(self, change: int) -> None:
        self._loading += change
        self.is_ready = not self._loading

    # Finding a match.

    def _add_runner(self, match: str, summary: MatchSummary) -> MatchRunner:
        if is_room(match):
            policy = RoomPolicy(self, match, self.index.played)
            self._rooms.append(
                runner := MatchRunner(
                    self, self._wallet, self._turn_news, self._disruption, match, summary, policy
                )
            )
        else:
            runner = self._match_runner(match, summary)
        self.runners[match] = runner
        return runner

    def _match_runner(self, match: str, summary: MatchSummary) -> MatchRunner:
        return MatchRunner(
            self,
            self._wallet,
            self._turn_news,
            self._disruption,
            match,
            summary,
            _MATCH_POLICY,
            self._sleep.note_far,
        )

    def _find(self, match: str, *, even_unplayable: bool = False) -> Flow[MatchRunner]:
        """Opens a match whose stakes are held, and finds one that was paid long ago."""
        wallet_error = None
        if not (self._known(match) or is_room(match) or match in self.index.settled):
            try:
                held = yield from self.ask(AskEscrows(match=match))
            except Unavailable as error:
                wallet_error = error
            else:
                if escrow := held.escrows.get(match):
                    self._open(match, escrow, held.batch, even_unplayable=even_unplayable)
        if runner := self._known(match):
            return runner
        if is_room(match):
            if match not in self.hall.rooms:
                raise Refusal("not_found", "there is no such room")
            return self._open_room(match)
        try:
            if not (settled := self.index.settled.get(match)) and not self.index.forgotten:
                raise no_such_match()
            page = settled[1] if settled else (yield from self.ask(FindMatchLog(match=match))).page
        except Refusal as refusal:
            # History knows of it, so it has been opened while this call was waiting, or will be at the next.
            if refusal.code == "match_in_play":
                raise Unavailable("the match is being opened; try again") from None
            raise wallet_error or refusal from None
        if not page:
            raise Refusal("not_found", "this match's log was lost to damage, and it is over")
        summary = MatchSummary(page=page, is_over=True)
        return self._known(match) or self._put_away(self._match_runner(match, summary))

    def _known(self, match: str) -> MatchRunner | None:
        """A match that is asleep gets a runner, which is not loaded yet."""
        runner = self.runners.get(match) or self._finished.get(match)
        if not runner and (summary := self.index.wake(match)):
            (runner := self._add_runner(match, summary)).set_timer()
        return runner

    def _open(self, match: str, escrow: Escrow, as_of_batch: int, *, even_unplayable: bool = False) -> None:
        if self.index.is_new(match, as_of_batch):
            if escrow.game not in self.hall.catalog and not even_unplayable:
                raise Unavailable(f"the game {escrow.game} is not installed here")
            runner = self._match_runner(match, MatchSummary())
            self.batch = max(self.batch, escrow.batch)
            open_match(self, runner, escrow)
            self.runners[match], self.index.live[match] = runner, runner.summary

    def _open_room(self, match: str) -> MatchRunner:
        policy = RoomPolicy(self, match, self.index.played)
        runner = MatchRunner(
            self, self._wallet, self._turn_news, self._disruption, match, MatchSummary(), policy
        )
        runner.commit(None, policy.after_mismatch(None))
        self.runners[match], self.index.live[match] = runner, runner.summary
        self._rooms.append(runner)
        return runner

    def _put_away(self, runner: MatchRunner) -> MatchRunner:
        self._finished[runner.match] = runner
        if len(self._finished) > FINISHED_KEPT:
            self._finished.popitem(last=False)[1].referee = None
        return runner

    # Inputs.

    def _on_call(self, for_match: Action | None, for_room: Action | None, call: calls.TableCall[Any]) -> Any:
        """A call about a loaded match takes no flow."""
        if not (action := for_room if is_room(call.match) else for_match):
            raise _wrong_kind(call.match)
        runner = self.runners.get(call.match)
        if runner and (referee := runner.current()):
            with suppress(RulesFailed):
                return action(runner, referee, call)
        return self._once_loaded(action, call)

    def _once_loaded(self, action: Action, call: calls.TableCall[Any]) -> Flow[Any]:
        arrived = self.steady
        runner = yield from self._find(call.match)
        for _ in range(2):
            referee = yield from runner.loaded()
            with suppress(RulesFailed):
                runner.waited_ms = self.steady - arrived if referee.has_clock else 0
                try:
                    answer = action(runner, referee, call)
                finally:
                    runner.waited_ms = 0
                return (yield from answer) if isinstance(answer, GeneratorType) else answer
        raise Unavailable("the game's rules have failed; see the hall's log")

    def _steps(self, matches: MatchCalls, for_room: Action, call: calls.Steps) -> Flow[Any]:
        """A paid match is not loaded for this, since that would read and replay its log a second time."""
        if is_room(call.match):
            return (yield from self._once_loaded(for_room, call))
        runner = yield from self._find(call.match)
        if call.match not in self.runners and not runner.referee:
            with suppress(Unplayable):
                return (yield from matches.steps(runner, None, call))
        return (yield from self._once_loaded(matches.steps, call))

    def _look(self, call: calls.Look) -> Any:
        caller = self.caller

        def look(runner: MatchRunner, referee: Referee | None, _: object) -> EncodedSnapshot:
            if referee and referee.privacy and not referee.admits(call.viewer):
                raise no_such_match()
            if referee and referee.version != call.has_version:
                shown = runner.shown(referee, call.viewer)
            else:
                shown = EncodedSnapshot(call.has_version, False, b"")
            if call.watch and not runner.summary.is_over:
                runner.watchers.setdefault(caller, set()).add(call.viewer)
            return shown

        runner = self._known(call.match) if call.has_version and not is_room(call.match) else None
        if runner and call.has_version == runner.summary.n and not runner.summary.outage:
            return look(runner, None, call)
        return self._on_call(look, look, call)

    def _unwatch(self, call: calls.Unwatch) -> Done:
        if (runner := self.runners.get(call.match)) and (viewers := runner.watchers.get(self.caller)):
            viewers.discard(call.viewer)
            if not viewers:
                del runner.watchers[self.caller]
            if not (runner.watchers or runner.referee or is_room(call.match)):
                runner.set_timer()  # which lets it sleep
        return Done()

    def _attend(self, for_room: Action, call: Attend) -> Any:
        self._attended_at[self.caller] = self.steady
        return self._on_call(None, for_room, call)

    def _forget_dead_gateways(self) -> None:
        """A room has no end to clear its watchers. A gateway that is alive after all renews its watches."""
        for caller, at in list(self._attended_at.items()):
            if self.steady - at > GATEWAY_GONE_MS:
                del self._attended_at[caller]
                for runner in self._rooms:
                    runner.watchers.pop(caller, None)

    def _begin(self, call: calls.Begin) -> Done:
        self._open(call.match, call.escrow, call.escrow.batch)
        return Done()

    def _tick(self, call: calls.Tick) -> Flow[calls.Ticked]:
        summary = None if call.match in self.runners else self.index.summary(call.match)
        if not summary or self._must_load(summary):
            runner = yield from self._find(call.match)
            # An idle room that went off the list during a stop closes only once it is loaded.
            if runner.needs_loading() or (is_room(call.match) and runner.summary.game in self.hall.catalog):
                yield from runner.loaded()
            summary = runner.summary
        left_ms = max(0, summary.time_left(self.now) or 0)
        return calls.Ticked(again_in_ms=left_ms + TICK_AFTER_MS, is_over=summary.is_over)

    def _ask_turn(self, call: calls.AskTurn) -> Any:
        summary = self.index.summary(call.match)
        if summary and not self._must_load(summary) and (turn := summary.present_turn()):
            return turn
        return self._on_call(_turn, _turn, call)

    def _announce_turn(self, _: MatchRunner, referee: Referee, call: AnnounceTurn) -> Done:
        self._turn_news.repeat(referee, {call.player}, is_known=True)
        return Done()

    def _call_off(self, matches: MatchCalls, call: calls.CallOff) -> Flow[EncodedSnapshot]:
        if is_room(call.match):
            raise _wrong_kind(call.match)
        return (yield from matches.call_off((yield from self._find(call.match, even_unplayable=True)), call))

    def _on_receipt(self, receipt: Receipt) -> None:
        self._known(receipt.match)  # a match that is asleep wakes to hear it
        self.index.note_receipt(receipt)
        if receipt.ends_match and (runner := self.runners.pop(receipt.match, None)):
            self._put_away(runner)
        elif runner := self.runners.get(receipt.match):
            self.after(0, runner.wake)
            self.signal(receipt.match)

    def _keep_rooms(self) -> None:
        """Opens the rooms that the config lists, and keeps each loaded one in step with it."""
        for match in self.hall.rooms:
            if partition_of(match) == self.number and match not in self.runners:
                with suppress(Refusal):
                    self._open_room(match)
        for runner in self._rooms:
            assert isinstance(runner.policy, RoomPolicy)
            runner.policy.presence.age(self.steady)
            if runner.referee or runner.match in self.hall.rooms:
                runner.wake()


def _terms(_: MatchRunner, referee: Referee, call: calls.AskTerms) -> calls.MatchTerms:
    if not referee.admits(call.viewer):
        raise no_such_match()
    return referee.terms


def _turn(runner: MatchRunner, referee: Referee, _: calls.AskTurn) -> calls.PresentTurn:
    return replace(runner.summary, turn=runner.present_turn(referee)).present_turn() or calls.PresentTurn()


def _access(_: MatchRunner, referee: Referee, call: calls.AskAccess) -> calls.MatchAccess:
    if not referee.admits(call.viewer):
        raise no_such_match()
    privacy, may_share = referee.privacy, call.viewer == ADMIN or call.viewer in referee.seated
    return calls.MatchAccess(private=bool(privacy), key=privacy.key if privacy and may_share else None)


def _wrong_kind(match: str) -> Refusal:
    if is_room(match):
        return Refusal("invalid", "that is a room, not a match")
    return Refusal("not_found", "there is no such room")
