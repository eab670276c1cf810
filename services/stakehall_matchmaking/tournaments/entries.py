"""Joining a tournament, and leaving it."""

from contextlib import suppress
from functools import partial

from stakehall.core.base import Core
from stakehall.core.flows import Flow
from stakehall.messages.base import Done
from stakehall.messages.calls.history import AskRating
from stakehall.messages.calls.tournaments import (
    DeclineTournament,
    JoinTournament,
    LeaveTournament,
    RemoveEntrant,
    Tournament,
)
from stakehall.messages.calls.wallet import AskBalance
from stakehall.messages.records import tournaments as stored
from stakehall.messages.records.notes import Receipt
from stakehall.messages.records.pools import EntryHeld, EntryReturned
from stakehall.messages.records.privacy import ADMIN, link_holder
from stakehall.messages.refusals import Refusal, Unavailable
from stakehall.tournaments.log import TournamentLog
from stakehall_matchmaking.terms import has_chance
from stakehall_matchmaking.tournaments.director import Director, over
from stakehall_matchmaking.tournaments.logbook import Logbook
from stakehall_matchmaking.tournaments.shown import is_visible, most_players
from stakehall_matchmaking.tournaments.state import TournamentsState

MOST_JOINS = 50
"""Of one player in one tournament, new pledges included. Each is stored for ever."""

_RATING_WITHIN_MS = 1000


class Entries:
    def __init__(self, core: Core, state: TournamentsState, logbook: Logbook, director: Director) -> None:
        self._core = core
        self._state = state
        self._logbook = logbook
        self._director = director

    def join(self, call: JoinTournament) -> Flow[Tournament]:
        logbook, player = self._logbook, call.player
        log = yield from logbook.find(call.tournament, player, link_holder(call.key or ""))
        pledge = call.pledge if has_chance(self._core.hall, log.terms.game) else None
        if self._is_newcomer(log, player):
            rating = yield from self._vet(log, player)
            if self._is_newcomer(log, player):
                logbook.commit(log, stored.EntryAsked(player=player, rating=rating, pledge=pledge))
                logbook.ask_wallet(log, EntryHeld, player=player, chips=log.terms.entry)
                if not log.terms.entry:
                    logbook.commit(log, stored.Entered(player=player))
        yield from self._answered(log, player)
        if not (entrant := log.entrants.get(player)):
            detail = f"entry: it is {log.terms.entry}, and you no longer have that"
            raise Refusal("insufficient_funds", detail, cause="entry_too_high", entry=log.terms.entry)
        # A late repeat of a join must not bring back a pledge that a match has used.
        if pledge and pledge not in entrant.given and log.joins[player] < MOST_JOINS and not log.ending:
            logbook.commit(log, stored.Pledged(player=player, pledge=pledge))
        return (yield from logbook.shown(log))

    def leave(self, call: LeaveTournament) -> Flow[Tournament]:
        """Safe to repeat. Whoever has once joined a private one has had its key, and so is answered."""
        log, player = (yield from self._logbook.find(call.tournament, ADMIN)), call.player
        if player not in log.joins and not is_visible(self._logbook.summary(log), player):
            raise stored.no_such_tournament()
        yield from self._answered(log, player)
        if log.state == "ended" and log.progress and player in log.progress.remaining:
            raise over(log)
        self._take_out(log, player, "left")
        return (yield from self._logbook.shown(log))

    def decline(self, call: DeclineTournament) -> Flow[Tournament]:
        log = yield from self._logbook.find(call.tournament, player := call.player)
        yield from self._answered(log, player)
        if player not in log.terms.invited:
            raise Refusal(
                "forbidden", "you are not invited to this tournament", cause="tournament_not_invited"
            )
        if player in log.entrants:
            raise Refusal("already_done", "you have joined this tournament; leave it first")
        if log.state == "open" and player not in log.declined:
            self._logbook.commit(log, stored.InvitationDeclined(player=player))
        return (yield from self._logbook.shown(log))

    def remove(self, call: RemoveEntrant) -> Flow[Done]:
        """Their own tournaments that wait for their word are called off too."""
        for log in list(self._state.live.values()):
            yield from self._answered(log, call.player)
            if log.state == "open" and log.terms.organiser == call.player and not log.terms.starts_at:
                self._director.call_off(log, "organiser")
            self._take_out(log, call.player, "removed")
            self._core.turn_page_if_full()
        return Done()

    def on_receipt(self, log: TournamentLog, receipt: Receipt) -> None:
        for player in [player for player, entrant in log.asking.items() if entrant.request == receipt.n]:
            kind = stored.EntryDeclined if receipt.declined else stored.Entered
            self._logbook.commit(log, kind(player=player))
            self._core.after(0, partial(self._director.advance, log))

    def _is_newcomer(self, log: TournamentLog, player: str) -> bool:
        """False for one who is in already. Raises Refusal if they may not enter."""
        terms = log.terms
        if log.ending:
            raise over(log)
        if log.progress and player in log.progress.withdrawn:
            raise Refusal("table_closed", "you have withdrawn, and cannot come back", cause="withdrawn")
        if player in log.entrants or player in log.asking:
            return False
        if log.progress or (terms.starts_at and terms.starts_at <= self._core.now):
            raise Refusal("table_closed", "this tournament has started", cause="tournament_started")
        if terms.invited and player not in (terms.organiser, *terms.invited):
            detail = "this tournament is for the players that its organiser invited"
            raise Refusal("forbidden", detail, cause="tournament_not_invited")
        if len(log.entrants) + len(log.asking) >= (most := most_players(terms)):
            detail = f"this tournament has all the {most} players that it can take"
            raise Refusal("table_full", detail, cause="tournament_full", most=most)
        if log.joins.get(player, 0) >= MOST_JOINS:
            detail = f"you have joined this tournament {MOST_JOINS} times, which is the most"
            raise Refusal("forbidden", detail, cause="too_many_joins", most=MOST_JOINS)
        return True

    def _vet(self, log: TournamentLog, player: str) -> Flow[int | None]:
        """Returns their rating. Asking for the balance keeps hopeless requests out of the ledger."""
        core, entry = self._core, log.terms.entry
        if entry and (available := (yield from core.ask(AskBalance(player=player))).available) < entry:
            if player in log.entrants or player in log.asking:  # a repeat of this call has taken it
                return None
            detail = f"entry: it is {entry}, and you have {available}"
            raise Refusal("insufficient_funds", detail, cause="entry_too_high", entry=entry)
        with suppress(Unavailable):  # they are then seeded as a new player
            call = AskRating(player=player, game=log.terms.game)
            return (yield from core.ask(call, _RATING_WITHIN_MS)).rating
        return None

    def _answered(self, log: TournamentLog, player: str) -> Flow[None]:
        while player in log.asking:
            yield from self._core.wait_for(log.terms.id, "the wallet")

    def _take_out(self, log: TournamentLog, player: str, cause: stored.WithdrawalCause) -> None:
        if log.ending or not (entrant := log.entrants.get(player)):
            return
        if not log.progress:
            self._logbook.commit(log, stored.Left(player=player))
            self._logbook.ask_wallet(log, EntryReturned, player=player)
        elif player not in log.progress.withdrawn or (cause == "removed" and not entrant.is_removed):
            self._logbook.commit(log, stored.Withdrew(player=player, cause=cause))
            self._director.advance(log)
