"""What an organiser or the admin may order: to create, start, call off or reverse a tournament."""

from contextlib import suppress
from functools import partial

from stakehall.core.base import Core
from stakehall.core.flows import Flow
from stakehall.messages.calls import tournaments as calls
from stakehall.messages.calls.table import Look
from stakehall.messages.calls.tournaments import Tournament
from stakehall.messages.records.pools import PrizesReversed
from stakehall.messages.records.privacy import ADMIN
from stakehall.messages.records.tournaments import Concluded, PayoutUndone
from stakehall.messages.refusals import Refusal, Unavailable
from stakehall.messages.snapshots import Snapshot
from stakehall.tournaments import check_terms
from stakehall.tournaments.log import TournamentLog
from stakehall_matchmaking.tournaments.director import Director, over
from stakehall_matchmaking.tournaments.logbook import Logbook
from stakehall_matchmaking.tournaments.state import TournamentsState
from stakehall_matchmaking.tournaments.terms import terms_for, tournament_id

MOST_LIVE = 2000
"""Tournaments that are open or being played, in the whole hall."""

_FIRST_ROUND_WITHIN_MS = 3000
"""A start is answered after this long, even if a large Swiss is still being paired."""


class Orders:
    def __init__(self, core: Core, state: TournamentsState, logbook: Logbook, director: Director) -> None:
        self._core = core
        self._state = state
        self._logbook = logbook
        self._director = director

    def create(self, call: calls.CreateTournament) -> Flow[Tournament]:
        if tournament_id(call) in self._state.pages:
            log = yield from self._logbook.find(tournament_id(call), call.organiser)
        else:
            terms = terms_for(self._core, call)
            self._check_room(call.organiser)
            self._director.advance(log := self._logbook.announce(terms))
        return (yield from self._logbook.shown(log))

    def start(self, call: calls.StartTournament) -> Flow[Tournament]:
        core, log = self._core, (yield from self._own(call.tournament, call.by))
        while log.asking:
            yield from core.wait_for(call.tournament, "the wallet")
        if log.state == "called_off":
            raise over(log)
        if not log.progress:
            terms, module = log.terms, core.hall.module(log.terms.game)
            rounds, counts = call.rounds or terms.rounds, module.config.rules.seat_counts
            check_terms(terms.game, counts, module.is_room, terms.format, terms.seats, rounds, terms.prizes)
            self._director.start(log, rounds)
        until = core.steady + _FIRST_ROUND_WITHIN_MS
        core.after(_FIRST_ROUND_WITHIN_MS, partial(core.signal, call.tournament))
        while _is_opening(log) and core.steady < until:
            with suppress(Unavailable):
                yield from core.wait_for(call.tournament, "the pairing")
        return (yield from self._logbook.shown(log))

    def cancel(self, call: calls.CancelTournament) -> Flow[Tournament]:
        log = yield from self._own(call.tournament, call.by)
        is_at_stake = call.by in log.entrants and log.terms.entry and not log.ending
        has_moved = is_at_stake and (yield from self._has_a_move(log, call.by))
        if log.state == "ended":
            raise over(log)
        if not log.ending:
            if has_moved or (is_at_stake and _has_a_result(log)):
                detail = "you play in it for chips, and play has begun; only the admin may call it off now"
                raise Refusal("forbidden", detail, cause="organiser_plays")
            self._director.call_off(log, "admin" if call.by == ADMIN else "organiser", call.note)
        return (yield from self._logbook.shown(log))

    def reverse(self, call: calls.ReversePrizes) -> Flow[Tournament]:
        log = yield from self._logbook.find(call.tournament, ADMIN)
        if not isinstance(ending := log.ending, Concluded) or not log.terms.entry:
            advice = "there is nothing to reverse" if ending else "call it off instead"
            raise Refusal("invalid", f"this tournament has paid no prizes; {advice}", cause="no_prizes_paid")
        if log.reversed is None:
            gains = {each.player: each.prize - log.terms.entry for each in ending.standings}
            self._logbook.commit(log, PayoutUndone(reason=call.reason))
            moved = {player: chips for player, chips in gains.items() if chips}
            self._logbook.ask_wallet(log, PrizesReversed, gains=moved, fee=ending.fee, reason=call.reason)
        elif log.reversed != call.reason:
            raise Refusal("already_done", "this tournament's prizes have been reversed already")
        return (yield from self._logbook.shown(log))

    def _own(self, tournament: str, by: str) -> Flow[TournamentLog]:
        log = yield from self._logbook.find(tournament, by)
        if by not in (ADMIN, log.terms.organiser):
            raise Refusal("forbidden", "only the tournament's organiser may do that", cause="not_organiser")
        return log

    def _has_a_move(self, log: TournamentLog, player: str) -> Flow[bool]:
        """Whether anybody has moved in the player's present match, which they may so be losing."""
        for match, board in log.boards.items():
            if log.progress and player in log.progress.rounds[-1][board].playing:
                yield from self._logbook.booked()
                shown = yield from self._core.ask(Look(match=match, viewer=player))
                return Snapshot.decode(shown.json).moves > 0
        return False

    def _check_room(self, organiser: str) -> None:
        settings, live = self._core.hall.settings, self._state.live
        most = settings.limits.open_tournaments
        own = sum(log.terms.organiser == organiser and not log.ending for log in live.values())
        if settings.rate_limits and own >= most:
            detail = f"you have {most} tournaments open or in play, which is the most; cancel one"
            raise Refusal("rate_limited", detail, cause="too_many_tournaments", most=most)
        if len(live) >= MOST_LIVE:
            detail = f"the hall has {MOST_LIVE} tournaments open or in play, which is the most; try later"
            raise Refusal("rate_limited", detail, cause="too_many_tournaments", most=MOST_LIVE)


def _is_opening(log: TournamentLog) -> bool:
    """Whether the round has yet to be paired, or to get all its matches."""
    if not log.progress or log.ending:
        return False
    rounds = log.progress.rounds
    return not rounds or sum(bool(pairing.playing) for pairing in rounds[-1]) > len(log.boards)


def _has_a_result(log: TournamentLog) -> bool:
    rounds = log.progress.rounds if log.progress else []
    return any(pairing.outcomes for pairings in rounds for pairing in pairings)
