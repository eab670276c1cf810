"""What ledger entries do to past matches, scores and ratings."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from stakehall.messages.names import is_bot, is_bot_account
from stakehall.messages.records.ledger import Entry
from stakehall.messages.records.pools import PoolPaid, PrizesReversed
from stakehall.messages.records.room_stakes import HandSettled
from stakehall.messages.records.stakes import AccountClosed, MatchEnded, MatchReversed
from stakehall_history.database import Database
from stakehall_history.rating_order import rate_match, unfinished
from stakehall_history.ratings import Skill
from stakehall_history.rows import MatchRow, Outcome, ReratingRow, ResultRow, Row, ScoreRow, SeatRow
from stakehall_history.tally import SharedTally, gains_in, outcome_of, scorers


class ScoreTally:
    def __init__(self, tally: SharedTally, database: Database) -> None:
        self._database = database
        self._wallets = tally.wallets
        self._scores = {(row.player, row.game): row for row in database.fetch(ScoreRow, tally.scored)}
        self._reratings = {row.game: row for row in unfinished(database)}
        self._seats: list[SeatRow] = []
        self._results: list[ResultRow] = []

    def take(self, entry: Entry, match: MatchRow) -> None:
        match entry.request:
            case MatchEnded() as ended:
                self._end(match, ended, entry)
            case HandSettled() as hand:
                self._settle(match, hand, entry)
            case MatchReversed() as reversal if match.game:
                self._reverse(match, reversal, entry)
            case PoolPaid() as paid:
                self._pay_prizes(paid, entry)
            case PrizesReversed(game=game, gains=gains):
                for player, gain in gains.items():
                    self._add_prize(player, game, -gain)
            case AccountClosed(player=player):
                for score in self._database.rows(ScoreRow, "SELECT * FROM scores WHERE player = ?", player):
                    self._scores.setdefault((player, score.game), score)

    def rows(self) -> list[Sequence[Row]]:
        for score in self._scores.values():
            score.erased = self._wallets[score.player].erased
        return [list(self._scores.values()), list(self._reratings.values()), self._seats, self._results]

    def _end(self, match: MatchRow, ended: MatchEnded, entry: Entry) -> None:
        match.ended_at, match.reason, match.idle = entry.at, ended.reason, int(bool(ended.idle))
        match.players, match.winners = " ".join(ended.players), " ".join(map(str, ended.winners))
        match.places, nets = " ".join(map(str, ended.seat_places)), gains_in(entry)
        seats = [
            self._add_seat(player, match, entry, outcome_of(ended, seat), nets[player])
            for seat, player in enumerate(ended.players)
            if not is_bot(player)
        ]
        match.rated &= not (ended.called_off or ended.idle) and len(seats) > 1
        match.rated &= _are_alike(ended.players)
        if ended.called_off:
            return
        match.seq = entry.seq
        self._count(match, nets, 1)
        results = [self._add_result(seat.player, match, entry, seat.net) for seat in seats]
        for seat, result in zip(seats, results, strict=True):
            result.won = int(seat.outcome == "won" and not match.idle)
            result.lost, result.drawn = int(seat.outcome == "lost"), int(seat.outcome == "drawn")
        if match.rated and match.game not in self._reratings:  # a re-rating will come to it
            rate_match(match, seats, results, [self._score_of(seat.player, match.game) for seat in seats])

    def _settle(self, room: MatchRow, hand: HandSettled, entry: Entry) -> None:
        for player in scorers(entry, room):
            score = self._score_of(player, room.game)
            score.net += hand.payoffs[player]
            score.played += 1
            self._add_result(player, room, entry, hand.payoffs[player], hand.hand)

    def _pay_prizes(self, paid: PoolPaid, entry: Entry) -> None:
        """A prize less the entry is net chips at the tournament's game. It gives no points."""
        game, gains = paid.game, gains_in(entry)
        pool = MatchRow(entry.subject, game, 0, entry.at, rated=1, private=int(paid.private))
        for player, gain in gains.items():
            self._add_prize(player, game, gain)
            self._score_of(player, game).played += 1
            self._add_result(player, pool, entry, gain)

    def _add_prize(self, player: str, game: str, net: int) -> None:
        score = self._score_of(player, game)
        score.net += net
        score.rated_net += net

    def _reverse(self, match: MatchRow, reversal: MatchReversed, entry: Entry) -> None:
        if reversal.hand is not None:
            for player in scorers(entry, match):
                gain = reversal.gains.get(player, 0) - (reversal.lent or {}).get(player, 0)
                self._score_of(player, match.game).net -= gain
        elif match.seq and not match.reversed:
            match.reversed = 1
            self._count(match, Counter(reversal.gains), -1)
            if match.rated:
                rerating = self._reratings.setdefault(match.game, ReratingRow(match.game, match.seq))
                rerating.seq = min(rerating.seq, match.seq)

    def _count(self, match: MatchRow, nets: Mapping[str, int], times: int) -> None:
        """Adds a match to its players' counts, or with -1 takes it out."""
        winners = match.winning_seats
        for seat, player in enumerate(match.players.split()):
            if is_bot(player):
                continue
            score = self._score_of(player, match.game)
            won = times * (seat in winners and not match.idle)
            lost = times * (bool(winners) and seat not in winners)
            score.played += times
            score.wins += won
            score.losses += lost
            score.draws += times * (not winners)
            score.net += times * nets[player]
            if match.rated:
                score.rated += times
                score.rated_wins += won
                score.rated_losses += lost
                score.rated_net += times * nets[player]

    def _add_seat(self, player: str, match: MatchRow, entry: Entry, outcome: Outcome, net: int) -> SeatRow:
        wallet, score = self._wallets[player], self._score_of(player, match.game)
        backs = wallet.last_seat, score.last_seat
        self._seats.append(SeatRow(entry.seq, player, *backs, match.match, match.game, outcome, net))
        wallet.last_seat = score.last_seat = entry.seq
        return self._seats[-1]

    def _add_result(self, player: str, match: MatchRow, entry: Entry, net: int, hand: int = 0) -> ResultRow:
        bot = int(is_bot_account(player))
        about = (match.match, hand, match.game)
        self._results.append(
            ResultRow(player, entry.at, entry.seq, *about, bot, net, match.rated, match.private)
        )
        return self._results[-1]

    def _score_of(self, player: str, game: str) -> ScoreRow:
        if (player, game) not in self._scores:
            self._scores[player, game] = ScoreRow(
                player, game, Skill().rating, *Skill(), bot=int(is_bot_account(player))
            )
        return self._scores[player, game]


def _are_alike(players: Iterable[str]) -> bool:
    """People are rated only against people, and bot accounts against each other."""
    return len(set(map(is_bot_account, players))) == 1
