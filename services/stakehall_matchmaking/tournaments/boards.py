"""A tournament's matches in play: proposing each, learning its end from the ledger, and cutting it short."""

from collections.abc import Callable
from functools import partial
from typing import Any

from stakehall.core.base import Core
from stakehall.engine import Allows
from stakehall.messages.base import Call
from stakehall.messages.calls.table import Begin, CallOff, Move
from stakehall.messages.calls.wallet import AskSettlement, EscrowNews, PaidMatch
from stakehall.messages.records import tournaments as stored
from stakehall.messages.records.notes import Receipt
from stakehall.messages.records.privacy import Privacy
from stakehall.messages.records.stakes import MatchEnded, MatchProposed, WalletRequest
from stakehall.messages.refusals import Refusal
from stakehall.tournaments.log import TournamentLog
from stakehall_matchmaking.partitions import PartitionChooser
from stakehall_matchmaking.tournaments.logbook import Logbook
from stakehall_matchmaking.tournaments.news import tag_of, tell_of_match

TOURNAMENT_OFF = "tournament_off"
"""The `reason` in the result of a match whose tournament was called off."""

_RETRY_MS = 500


class Boards:
    def __init__(self, core: Core, logbook: Logbook, on_finished: Callable[[TournamentLog], None]) -> None:
        self.partitions = PartitionChooser()
        self.in_play: dict[str, TournamentLog] = {}
        self._core = core
        self._logbook = logbook
        self._on_finished = on_finished
        self._unbooked: set[str] = set()
        self._orders: dict[str, set[str]] = {}
        """By match: the players for whom it is being resigned, and TOURNAMENT_OFF."""
        self._heard = -1
        """The last ledger batch that there was news of."""

    def take_up(self, log: TournamentLog, unbooked: set[str]) -> None:
        """After a start. `unbooked` are the matches whose proposals have no receipt."""
        self.in_play |= dict.fromkeys(log.boards, log)
        self._unbooked |= unbooked & log.boards.keys()

    def assign(self, log: TournamentLog, board: int, players: tuple[str, ...]) -> None:
        core, terms = self._core, log.terms
        match = self.partitions.new_match(core.now, core.steady, core.random)
        names_first = Allows.FIRST in core.hall.module(terms.game).game.allows
        viewers = tuple(dict.fromkeys((terms.organiser, *log.players, *terms.invited)))
        pledges = {player: pledge for player in players if (pledge := log.entrants[player].pledge)}
        proposal = MatchProposed(
            game=terms.game,
            table="",
            players=players,
            stake=0,
            fee_bps=0,
            options=terms.options | {"first": "host"} if names_first else terms.options,
            privacy=Privacy(key=terms.key, viewers=viewers) if terms.key else None,
            tournament=tag_of(log),
            pledges=pledges or None,
        )
        self._logbook.commit(log, stored.MatchAssigned(board=board, match=match))
        self._logbook.wallet.request(match, WalletRequest(n=1, at=core.now, request=proposal))
        self.in_play[match] = log
        self._unbooked.add(match)

    def on_receipt(self, receipt: Receipt) -> None:
        self._unbooked.discard(match := receipt.match)
        if not (log := self.in_play.get(match)):
            return
        players = _players_of(log, match)
        if receipt.declined:
            for player in receipt.short or ():  # whose accounts have been erased
                self._logbook.commit(log, stored.Withdrew(player=player, cause="removed"))
            self._finish(match, log.never_opened(match), 0)
        else:
            tell_of_match(self._core, log, match, players)
            self._cut_short(log, match)
            if receipt.batch < self._heard:
                self._inquire(match)

    def hear(self, news: EscrowNews) -> None:
        has_gap, self._heard = news.after > self._heard, max(self._heard, news.batch)
        if not self.in_play:
            return
        for match, escrow in news.escrows.items():
            if escrow and escrow.batch == news.batch and match in self.in_play:
                self._core.call(Begin(match=match, escrow=escrow))  # or the first look or tick opens it
        for match, ended in news.ended.items():
            self._finish(match, ended, news.batch)
            self._core.turn_page_if_full()
        if has_gap:
            self.inquire_all()

    def inquire_all(self) -> None:
        """Asks the wallet about each match, since news of its end may have been lost."""
        for match in self.in_play:
            self._inquire(match)

    def end_unwanted(self, log: TournamentLog) -> None:
        """Calls off the matches of a tournament that is off, and resigns for players who were removed."""
        if log.ending or (log.progress and log.progress.withdrawn):
            for match in log.boards:
                self._cut_short(log, match)

    def _inquire(self, match: str) -> None:
        if match in self.in_play and match not in self._unbooked:
            self._core.call(AskSettlement(match=match), partial(self._on_settlement, match))

    def _on_settlement(self, match: str, answer: PaidMatch | Refusal) -> None:
        if isinstance(answer, PaidMatch):
            assert isinstance(answer.entry.request, MatchEnded)
            self._finish(match, answer.entry.request, answer.batch)
        elif answer.code == "unavailable":
            self._core.after(_RETRY_MS, partial(self._inquire, match))

    def _finish(self, match: str, ended: MatchEnded, batch: int) -> None:
        if log := self.in_play.pop(match, None):
            self._orders.pop(match, None)
            self._core.batch = max(self._core.batch, batch)  # so that no backup has it without the ledger's
            self._logbook.commit(log, stored.MatchFinished(match=match, ended=ended))
            self._on_finished(log)

    def _cut_short(self, log: TournamentLog, match: str) -> None:
        if match in self._unbooked:
            return
        if log.ending:
            self._order(match, TOURNAMENT_OFF, CallOff(match=match, reason=TOURNAMENT_OFF))
            return
        for player in _players_of(log, match):
            if log.entrants[player].is_removed:
                self._order(match, player, Move(match=match, player=player, id="hall:removed", move="resign"))

    def _order(self, match: str, name: str, call: Call[Any]) -> None:
        if name not in (given := self._orders.setdefault(match, set())):
            given.add(name)
            self._send(match, call)

    def _send(self, match: str, call: Call[Any]) -> None:
        if match in self.in_play:
            self._core.call_once_stored(call, partial(self._on_answer, match, call))

    def _on_answer(self, match: str, call: Call[Any], answer: object) -> None:
        if isinstance(answer, Refusal) and answer.code in ("unavailable", "not_found"):
            self._core.after(_RETRY_MS, partial(self._send, match, call))


def _players_of(log: TournamentLog, match: str) -> tuple[str, ...]:
    assert log.progress
    return log.progress.rounds[-1][log.boards[match]].playing
