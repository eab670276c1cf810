"""What ledger entries do to statements, and to the transfers among which flags are found."""

from collections.abc import Iterable, Sequence

from stakehall.books import free_stack_in, house_reason
from stakehall.messages.calls.history import NamedTournament
from stakehall.messages.names import is_bot, is_room
from stakehall.messages.records.ledger import Entry
from stakehall.messages.records.pools import PoolOrder, PoolPaid, PrizesReversed
from stakehall.messages.records.room_stakes import HandSettled, StackBought
from stakehall.messages.records.stakes import (
    Adjusted,
    MatchEnded,
    MatchProposed,
    MatchReversed,
    Request,
    StakeAdded,
)
from stakehall_history import transfers
from stakehall_history.database import Database
from stakehall_history.rows import LineRow, MatchRow, Outcome, Row, StackRow, TransferRow
from stakehall_history.tally import SharedTally, gains_in, game_of, outcome_of, own_postings

_MOST_LINES_IN_AN_ENTRY = 10_000
_ADMINS = (Adjusted, MatchReversed, PrizesReversed)
"""The requests whose `reason` is the admin's words."""


class StatementTally:
    def __init__(self, tally: SharedTally, database: Database) -> None:
        self._wallets = tally.wallets
        self._rooms = set(filter(is_room, {match.match for _, match in tally.steps}))
        seated = {
            (match.match, player)
            for entry, match in tally.steps
            if match.match in self._rooms
            for player, _ in _stack_postings(entry)
        }
        self._stacks = {(row.match, row.player): row for row in database.fetch(StackRow, seated)}
        self._lines: list[LineRow] = []
        self._transfers: list[TransferRow] = []

    def take(self, entry: Entry, match: MatchRow) -> None:
        self._post(entry, match)
        match entry.request:
            case MatchProposed(players=players):
                self._note_all_ins(match, players)
            case MatchEnded() as ended if match.rated or match.stake:  # otherwise there was nothing to farm
                self._note(transfers.in_match(entry, ended, match, self._wallets))
            case HandSettled() as hand:
                stacks = {player: self._stacks[match.match, player] for player, _ in _stack_postings(entry)}
                self._note(transfers.in_hand(entry, hand, match, self._wallets, stacks))
            case StakeAdded(player=player):
                self._note_all_ins(match, [player])
            case PoolPaid(game=game):
                self._note(transfers.in_pool(entry, game, gains_in(entry), self._wallets))
        if match.match in self._rooms:
            self._move_stacks(entry)

    def rows(self) -> list[Sequence[Row]]:
        return [list(self._stacks.values()), self._lines, self._transfers]

    def _post(self, entry: Entry, match: MatchRow) -> None:
        """A line for each posting, whatever the kind of request."""
        if not (request := entry.request):
            return
        said = vars(request)  # asking a model for a field that it lacks is slow
        note = said["reason"] if isinstance(request, _ADMINS) else said.get("note")
        reason, game, tournament = note or said.get("reason"), game_of(entry, match), _tournament_of(entry)
        for n, (player, chips) in enumerate(own_postings(entry), entry.seq * _MOST_LINES_IN_AN_ENTRY):
            wallet = self._wallets[player]
            wallet.balance += chips
            back, wallet.last_line = wallet.last_line, n
            self._lines.append(
                LineRow(
                    n=n,
                    player=player,
                    back=back,
                    at=entry.at,
                    kind=request.type,
                    chips=chips,
                    balance=wallet.balance,
                    match=match.match or None,
                    game=game or None,
                    reason=reason or (house_reason(entry, chips) if is_room(match.match) else None),
                    outcome=_outcome_for(player, request),
                    note=note,
                    tournament=tournament,
                )
            )

    def _note_all_ins(self, match: MatchRow, players: Iterable[str]) -> None:
        for wallet in (self._wallets[player] for player in players if not is_bot(player)):
            is_member = wallet.joined_at is not None
            if is_member and transfers.is_all_in(match.stake, match.stake + wallet.balance):
                match.all_in += f"{wallet.player} "

    def _note(self, rows: list[TransferRow]) -> None:
        self._transfers += rows
        for player in {player for row in rows for player in (row.loser, row.winner)}:
            self._wallets[player].results += 1

    def _move_stacks(self, entry: Entry) -> None:
        match, request = entry.match or "", entry.request
        for player, chips in _stack_postings(entry):
            stack = self._stacks.setdefault((match, player), StackRow(match, player))
            stack.chips += chips
            if isinstance(request, StackBought):
                stack.lent = (stack.lent if request.rebuy else 0) + (free_stack_in(entry) or 0)


def _tournament_of(entry: Entry) -> str | None:
    if not (entry.tournament and isinstance(entry.request, PoolOrder)):
        return None
    return NamedTournament(id=entry.tournament, name=entry.request.name).model_dump_json()


def _stack_postings(entry: Entry) -> list[tuple[str, int]]:
    """Those to people's stacks in a room, by player."""
    holds = ((account.partition("/")[2], chips) for account, chips in entry.postings)
    return [(player, chips) for player, chips in holds if player and not is_bot(player)]


def _outcome_for(player: str, request: Request) -> Outcome | None:
    if isinstance(request, MatchEnded) and player in request.players:
        return outcome_of(request, request.players.index(player))
    return None
