"""The calls about a match."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

import structlog

from stakehall.core.base import Core
from stakehall.core.flows import Flow
from stakehall.engine import ConfigError
from stakehall.engine.random import SEED_BYTES
from stakehall.engine.shuffle import REVEAL_MS
from stakehall.engine.terms.options import choose
from stakehall.engine.terms.play_terms import USUAL_TERMS
from stakehall.messages.calls.table import (
    AskLotShare,
    AskStarter,
    CallOff,
    JoinLate,
    LotShare,
    Move,
    Starter,
    Steps,
    TableCall,
)
from stakehall.messages.errors import describe
from stakehall.messages.records.commits import HALL_RULES, MATCH_KEY, Commit, Opened, Stopped
from stakehall.messages.records.ledger import Escrow
from stakehall.messages.records.privacy import no_such_match
from stakehall.messages.records.seed_source import with_pledges
from stakehall.messages.refusals import Refusal, Unavailable
from stakehall.messages.snapshots import SPECTATOR, EncodedSnapshot, Verbatim, history_of
from stakehall.referee import MatchReferee, Unplayable
from stakehall.tournaments.lots import lot_share
from stakehall_table.runner import STEPS_AT_A_TIME, MatchRunner, RulesFailed

MAX_HISTORY_BYTES = 32 * 2**20
_SHUFFLE_POLL_MS = 20
_SALT_BYTES = 16

_log = structlog.get_logger()


def open_match(core: Core, runner: MatchRunner, escrow: Escrow) -> None:
    """Commits the opening: the rules as they are configured now, and a fresh seed.

    A match that cannot be played here opens with no rules, and so is called off at once.
    """
    rules, version, play = None, 1, USUAL_TERMS
    pledges = salt = None
    try:
        module = core.hall.module(escrow.game)
        version, chosen = module.game.latest_version, choose(module, escrow.options)
        rules, play = chosen.rules.model_dump(mode="json"), chosen.play_terms(is_free=not escrow.stake)
        if escrow.tournament:
            play = replace(play, takebacks=False, abortable=False)
        if escrow.pledges and module.game.has_chance:
            pledges = tuple(map(escrow.pledges.get, escrow.holds))
        if module.game.has_chance and not (module.game.keeps_seed or module.game.reveals_seed):
            salt = core.random.randbytes(_SALT_BYTES).hex()
    except (ConfigError, Refusal) as error:
        _log.error("a table's game or options no longer fit", match=runner.match, error=str(error))
    opened = Opened(
        match=runner.match,
        game=escrow.game,
        rules_version=version,
        hall_rules=HALL_RULES,
        rules=rules or {},
        play=None if play == USUAL_TERMS else play,
        players=tuple(escrow.holds),
        stake=escrow.stake,
        fee_bps=escrow.fee_bps,
        seed=core.random.randbytes(SEED_BYTES).hex(),
        batch=escrow.batch,
        privacy=escrow.privacy,
        tournament=escrow.tournament,
        salt=salt,
    )
    if pledges:
        opened = with_pledges(opened, pledges)
    referee = MatchReferee(None if rules is None else core.hall.catalog, opened)
    try:
        runner.commit(referee, opened)
    except RulesFailed:
        runner.commit(MatchReferee(None, opened), opened)
    if rules is not None and referee.start_error:
        _log.error("a game's rules failed", match=runner.match, error=describe(referee.start_error))


class MatchCalls:
    def __init__(self, core: Core) -> None:
        self._core = core
        self.actions: dict[type[TableCall[Any]], Callable[[MatchRunner, Any, Any], Any]] = {
            Move: self.move,
            JoinLate: self.join,
            AskStarter: self.starter,
            AskLotShare: self.lot_share,
        }

    def move(self, runner: MatchRunner, referee: MatchReferee, call: Move) -> EncodedSnapshot:
        """If the rules raise, the call is taken again once the match is called off, and is then refused."""
        if not referee.has_played(call.player, call.id):
            runner.commit(referee, runner.vetted(referee.vet, call))
        return runner.shown(referee, call.player)

    def join(self, runner: MatchRunner, referee: MatchReferee, call: JoinLate) -> Flow[EncodedSnapshot]:
        try:
            while referee.is_shuffling and (referee.due or 0) - runner.now <= REVEAL_MS:
                yield from self._core.sleep(_SHUFFLE_POLL_MS)
                referee = as_match((yield from runner.loaded()))
            if asked := runner.vetted(referee.vet_join, call.player, call.seats):
                runner.commit(referee, asked)
            while call.player not in referee.players:
                if referee.result:  # the payout gives back any stake that was taken meanwhile
                    raise Refusal("table_full", "the match at this table is over", cause="match_over")
                if referee.vet_join(call.player, call.seats):
                    raise Refusal("insufficient_funds", "you do not have the stake")
                yield from self._core.wait_for(call.match, "the wallet")
                referee = as_match((yield from runner.loaded()))
            return runner.shown(referee, call.player)
        except RulesFailed:
            raise Unavailable("the game's rules have failed; try again") from None

    def starter(self, runner: MatchRunner, referee: MatchReferee, call: AskStarter) -> Starter:
        seat = referee.match.game.starting_seat if referee.match else None
        return Starter(player=None if seat is None else referee.players[seat])

    def lot_share(self, runner: MatchRunner, referee: MatchReferee, call: AskLotShare) -> Flow[LotShare]:
        if not referee.result:
            raise Refusal("match_in_play", "a lot is drawn only once its match is over")
        log = yield from self._core.read_back(MATCH_KEY + call.match, runner.summary.page)
        return LotShare(share=lot_share(map(Commit.decode, log)))

    def call_off(self, runner: MatchRunner, call: CallOff) -> Flow[EncodedSnapshot]:
        """It needs no rules, so it also frees the stakes of a game that is no longer installed."""
        try:
            referee = yield from runner.loaded()
        except Unplayable:
            unplayed = yield from runner.read_log(None)
            referee = runner.referee or unplayed
        if not referee.result:
            runner.commit(referee, Stopped(reason=call.reason, note=call.note))
        never_began = referee.head.n == 1 and not referee.stepper  # it was called off as it opened
        if not referee.result or (referee.result.reason != call.reason and not never_began):
            raise Refusal("match_over", "the match is over")
        return referee.shown(SPECTATOR)

    def steps(self, runner: MatchRunner, live: MatchReferee | None, call: Steps) -> Flow[Verbatim]:
        """Replays the log, and leaves the live match alone. With no `live`, it may raise Unplayable."""
        if live and not live.admits(call.viewer):
            raise no_such_match()
        log = yield from self._core.read_back(MATCH_KEY + call.match, runner.summary.page)
        seen, size = [], 0
        for referee in runner.replay(None if live and not live.module else self._core.hall.catalog, log):
            if referee.version > call.after and size <= MAX_HISTORY_BYTES:
                with suppress(Exception):  # a step whose view made the rules fail was shown to nobody
                    seen.append(referee.shown(call.viewer).json)
                    size += len(seen[-1])
            if not referee.version % STEPS_AT_A_TIME:
                yield from self._core.sleep()
        if not (live or referee.admits(call.viewer)):
            raise no_such_match()
        return history_of(map(as_match(referee).looked_up, seen), more=size > MAX_HISTORY_BYTES)


def as_match(referee: object) -> MatchReferee:
    assert isinstance(referee, MatchReferee)
    return referee
