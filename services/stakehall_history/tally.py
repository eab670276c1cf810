"""What ledger entries do to the projection's rows. Pure, but for fetching the rows that they touch."""

from collections import Counter
from collections.abc import Iterable, Sequence

from stakehall.books import house_reason
from stakehall.messages.names import is_bot
from stakehall.messages.records.ledger import FEES, HOUSE, Entry
from stakehall.messages.records.room_stakes import HandSettled, RoomOpened
from stakehall.messages.records.stakes import Adjusted, MatchEnded, MatchProposed, MatchReversed, Request
from stakehall_history.database import Database
from stakehall_history.ratings import Skill, rate
from stakehall_history.rows import LineRow, MatchRow, Outcome, Row, ScoreRow, SeatRow, WalletRow


def rows_after(entries: Iterable[Entry], database: Database) -> list[Sequence[Row]]:
    """Those that the entries add or change, a table at a time."""
    tally = _Tally([entry for entry in entries if not entry.declined], database)
    tables = (tally.wallets.values(), tally.matches.values(), tally.scores.values(), tally.lines, tally.seats)
    return [list(rows) for rows in tables]


class _Tally:
    def __init__(self, entries: list[Entry], database: Database) -> None:
        matches = {(match,) for entry in entries if (match := _match_of(entry))}
        self.matches = {row.match: row for row in database.fetch(MatchRow, matches)}
        for entry in entries:
            self._open(entry)
        players = {(player,) for entry in entries for player, _ in _own_postings(entry)}
        self.wallets = {row.player: row for row in database.fetch(WalletRow, players)}
        scored = {(player, self._match(entry).game) for entry in entries for player in _scorers(entry)}
        self.scores = {(row.player, row.game): row for row in database.fetch(ScoreRow, scored)}
        self.lines: list[LineRow] = []
        self.seats: list[SeatRow] = []
        for entry in entries:
            self._post(entry)
            self._score(entry)

    def _open(self, entry: Entry) -> None:
        request = entry.request
        if entry.match and isinstance(request, MatchProposed | RoomOpened):
            stake = request.stake if isinstance(request, MatchProposed) else 0
            private = int(isinstance(request, MatchProposed) and request.privacy is not None)
            self.matches[entry.match] = MatchRow(entry.match, request.game, stake, entry.at, private=private)

    def _match(self, entry: Entry) -> MatchRow:
        """The books take a reversal's word for its match, so it may name one that never was."""
        match = _match_of(entry) or ""
        return self.matches.get(match) or MatchRow(match, "", 0, 0)

    def _post(self, entry: Entry) -> None:
        """A line for each posting, whatever the kind of request."""
        if not (request := entry.request):
            return
        match = self._match(entry)
        note = (
            request.reason
            if isinstance(request, Adjusted | MatchReversed)
            else getattr(request, "note", None)
        )
        reason = note or getattr(request, "reason", None)
        for player, chips in _own_postings(entry):
            wallet = self.wallets.setdefault(player, WalletRow(player))
            wallet.balance += chips
            wallet.lines += 1
            self.lines.append(
                LineRow(
                    player=player,
                    n=wallet.lines,
                    at=entry.at,
                    kind=request.type,
                    chips=chips,
                    balance=wallet.balance,
                    match=match.match or None,
                    game=match.game or None,
                    reason=reason or house_reason(entry, chips),
                    outcome=_outcome_for(player, request),
                    note=note,
                )
            )

    def _score(self, entry: Entry) -> None:
        match, request = self._match(entry), entry.request
        if isinstance(request, MatchEnded):
            self._end(match, request, entry)
        elif isinstance(request, HandSettled):
            for player in _scorers(entry):
                self._score_of(player, match.game).net += request.payoffs[player]
        elif isinstance(request, MatchReversed) and match.game:
            match.reversed = 1
            for player in _scorers(entry):
                score = self._score_of(player, match.game)
                score.net -= request.gains[player]
                score.rated_net -= request.gains[player] * match.rated

    def _end(self, match: MatchRow, ended: MatchEnded, entry: Entry) -> None:
        match.ended_at, match.reason = entry.at, ended.reason
        match.players, match.winners = " ".join(ended.players), " ".join(map(str, ended.winners))
        nets: Counter[str] = Counter()
        for account, chips in entry.postings:
            nets[account.rpartition("/")[2]] += chips  # the hold given up, and the payout
        is_played = not (ended.called_off or ended.idle)
        is_rated = is_played and len(ended.players) > 1 and not any(map(is_bot, ended.players))
        match.rated = int(is_rated)
        changes = self._rate(match.game, ended) if is_rated else {}
        for seat, player in enumerate(ended.players):
            if is_bot(player):
                continue
            outcome, net = _outcome(ended, seat), nets[player]
            self.seats.append(
                SeatRow(player, entry.seq, match.match, match.game, outcome, net, changes.get(player))
            )
            if not ended.called_off:
                score = self._score_of(player, match.game)
                score.wins += outcome == "won" and is_played
                score.losses += outcome == "lost"
                score.draws += outcome == "drawn"
                score.net += net
                if is_rated:
                    score.rated_wins += outcome == "won"
                    score.rated_losses += outcome == "lost"
                    score.rated_net += net

    def _rate(self, game: str, ended: MatchEnded) -> dict[str, int]:
        scores = [self._score_of(player, game) for player in ended.players]
        skills = rate([Skill(score.mu, score.sigma) for score in scores], ended.winners)
        changes = {}
        for score, skill in zip(scores, skills, strict=True):
            changes[score.player] = skill.rating - score.rating
            score.mu, score.sigma, score.rating = skill.mu, skill.sigma, skill.rating
            score.rated += 1
        return changes

    def _score_of(self, player: str, game: str) -> ScoreRow:
        if (player, game) not in self.scores:
            self.scores[player, game] = ScoreRow(player, game, Skill().rating, *Skill())
        return self.scores[player, game]


def _match_of(entry: Entry) -> str | None:
    return entry.request.match if isinstance(entry.request, MatchReversed) else entry.match


def _own_postings(entry: Entry) -> list[tuple[str, int]]:
    """Those to players' available chips."""
    return [each for each in entry.postings if "/" not in each[0] and each[0] not in (HOUSE, FEES)]


def _scorers(entry: Entry) -> list[str]:
    players: Iterable[str]
    match entry.request:
        case MatchEnded(players=players) | HandSettled(payoffs=players) | MatchReversed(gains=players):
            return [player for player in players if not is_bot(player)]
    return []


def _outcome_for(player: str, request: Request) -> Outcome | None:
    if isinstance(request, MatchEnded) and player in request.players:
        return _outcome(request, request.players.index(player))
    return None


def _outcome(ended: MatchEnded, seat: int) -> Outcome:
    if ended.called_off:
        return "called_off"
    return "won" if seat in ended.winners else "lost" if ended.winners else "drawn"
