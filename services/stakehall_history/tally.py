"""The rows that both parts of history start from: each match, each player's wallet, and reversals."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from stakehall.messages.names import is_bot
from stakehall.messages.records.ledger import FEES, HOUSE, Entry
from stakehall.messages.records.pools import PoolOrder, PoolPaid, PrizesReversed
from stakehall.messages.records.room_stakes import HandSettled, RoomOpened
from stakehall.messages.records.stakes import (
    AccountClosed,
    Granted,
    MatchEnded,
    MatchProposed,
    MatchReversed,
    StakeAdded,
)
from stakehall_history.database import Database
from stakehall_history.rows import MatchRow, Outcome, ReversalRow, Row, WalletRow


class SharedTally:
    """Fetches the rows that some entries touch. It is pure otherwise, and so are the parts' tallies."""

    def __init__(self, entries: list[Entry], database: Database) -> None:
        ids = [_match_of(entry) for entry in entries]
        self._matches = {row.match: row for row in database.fetch(MatchRow, {(each,) for each in ids})}
        self.steps = [(entry, self._match(match, entry)) for entry, match in zip(entries, ids, strict=True)]
        self.scored = {(player, game_of(*step)) for step in self.steps for player in scorers(*step)}
        """Each player and game whose score changes."""
        players = {player for entry in entries for player in _wallets_in(entry)}
        players |= {player for player, _ in self.scored}
        self.wallets = {row.player: row for row in database.fetch(WalletRow, [(each,) for each in players])}
        self.wallets |= {player: WalletRow(player) for player in players - self.wallets.keys()}
        self._reversals: list[ReversalRow] = []

    def take(self, entry: Entry, match: MatchRow) -> None:
        match entry.request:
            case MatchProposed(players=players):
                self._stake(match, players)
            case StakeAdded(player=player):
                self._stake(match, [player])
            case MatchReversed(hand=hand) if match.game:
                self._reversals.append(ReversalRow(match.match, hand or 0, entry.seq))
            case PrizesReversed():
                self._reversals.append(ReversalRow(entry.subject, 0, entry.seq))
            case Granted(player=player):
                self.wallets[player].joined_at = entry.at
            case AccountClosed(player=player):
                self.wallets[player].erased = 1

    def rows(self) -> list[Sequence[Row]]:
        """Those that were added or changed, a table at a time."""
        return [list(self.wallets.values()), list(self._matches.values()), self._reversals]

    def _match(self, match: str, entry: Entry) -> MatchRow:
        """Opens it if the entry does. The books take a reversal's word, so it may name one that never was."""
        if isinstance(request := entry.request, MatchProposed):
            row = self._matches[match] = MatchRow(match, request.game, request.stake, entry.at)
            row.private = int(request.privacy is not None)
            row.rated = int(request.options.get("rated") is not False)
            row.tournament = request.tournament.model_dump_json() if request.tournament else None
        elif isinstance(request, RoomOpened):
            self._matches[match] = MatchRow(match, request.game, 0, entry.at)
        return self._matches.get(match) or MatchRow(match, "", 0, 0)

    def _stake(self, match: MatchRow, players: Iterable[str]) -> None:
        """A match with a bot or a guest is unrated, even if the guest signs up before its end."""
        if any(is_bot(player) or self.wallets[player].joined_at is None for player in players):
            match.rated = 0


def game_of(entry: Entry, match: MatchRow) -> str:
    return match.game or (entry.request.game if isinstance(entry.request, PoolOrder) else "")


def scorers(entry: Entry, match: MatchRow) -> list[str]:
    players: Iterable[str]
    match entry.request:
        case MatchProposed():
            return []
        case MatchEnded(players=players) | HandSettled(payoffs=players) | PrizesReversed(gains=players):
            pass
        case PoolPaid():
            players = gains_in(entry)
        case MatchReversed(gains=gains, lent=lent):
            players = {*gains, *(lent or ()), *match.players.split()}
        case _:
            return []
    return [player for player in players if not is_bot(player)]


def gains_in(entry: Entry) -> defaultdict[str, int]:
    """What each player gained by a payout: the chips paid, less the hold given up."""
    nets: defaultdict[str, int] = defaultdict(int)
    for account, chips in entry.postings:
        if account != FEES:
            nets[account.rpartition("/")[2]] += chips
    return nets


def own_postings(entry: Entry) -> list[tuple[str, int]]:
    """Those to players' available chips."""
    return [each for each in entry.postings if "/" not in each[0] and each[0] not in (HOUSE, FEES)]


def outcome_of(ended: MatchEnded, seat: int) -> Outcome:
    if ended.called_off:
        return "called_off"
    return "won" if seat in ended.winners else "lost" if ended.winners else "drawn"


def _match_of(entry: Entry) -> str:
    return entry.match or (entry.request.match if isinstance(entry.request, MatchReversed) else "")


def _wallets_in(entry: Entry) -> Iterable[str]:
    match entry.request:
        case MatchProposed(players=players):
            return [player for player in players if not is_bot(player)]
        case MatchEnded():
            pass
        case Granted(player=player) | AccountClosed(player=player) | StakeAdded(player=player):
            return [] if is_bot(player) else [player]
    return [player for player, _ in own_postings(entry)]
