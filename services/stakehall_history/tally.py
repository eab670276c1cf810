"""What ledger entries do to the projection's rows. Pure, but for fetching the rows that they touch."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from stakehall.books import free_stack_in, house_reason
from stakehall.messages.calls.history import NamedTournament
from stakehall.messages.names import is_bot, is_bot_account, is_room
from stakehall.messages.records.ledger import FEES, HOUSE, Entry
from stakehall.messages.records.pools import PoolOrder, PoolPaid, PrizesReversed
from stakehall.messages.records.room_stakes import HandSettled, RoomOpened, StackBought
from stakehall.messages.records.stakes import (
    AccountClosed,
    Adjusted,
    Granted,
    MatchEnded,
    MatchProposed,
    MatchReversed,
    Request,
    StakeAdded,
)
from stakehall_history import transfers
from stakehall_history.database import Database
from stakehall_history.rating_order import rate_match, unfinished
from stakehall_history.ratings import Skill
from stakehall_history.rows import (
    LineRow,
    MatchRow,
    Outcome,
    ReratingRow,
    ResultRow,
    ReversalRow,
    Row,
    ScoreRow,
    SeatRow,
    StackRow,
    TransferRow,
    WalletRow,
)

_MOST_LINES_IN_AN_ENTRY = 10_000
_ADMINS = (Adjusted, MatchReversed, PrizesReversed)
"""The requests whose `reason` is the admin's words."""


def rows_after(entries: Iterable[Entry], database: Database) -> list[Sequence[Row]]:
    """Those that the entries add or change, a table at a time."""
    tally = _Tally([entry for entry in entries if not entry.declined], database)
    changed = (tally.wallets, tally.stacks, tally.matches, tally.scores, tally.reratings)
    added = (tally.lines, tally.seats, tally.results, tally.transfers, tally.reversals)
    return [*(list(rows.values()) for rows in changed), *added]


class _Tally:
    def __init__(self, entries: list[Entry], database: Database) -> None:
        ids = [_match_of(entry) for entry in entries]
        self.matches = {row.match: row for row in database.fetch(MatchRow, {(each,) for each in ids})}
        steps = [(entry, self._match(match, entry)) for entry, match in zip(entries, ids, strict=True)]
        scored = {(player, _game(*step)) for step in steps for player in _scorers(*step)}
        self.scores = {(row.player, row.game): row for row in database.fetch(ScoreRow, scored)}
        players = {player for entry in entries for player in _wallets_in(entry)} | {key[0] for key in scored}
        self.wallets = {row.player: row for row in database.fetch(WalletRow, [(each,) for each in players])}
        self.wallets |= {player: WalletRow(player) for player in players - self.wallets.keys()}
        rooms = set(filter(is_room, set(ids)))
        seated = {
            (match.match, player)
            for entry, match in steps
            if match.match in rooms
            for player, _ in _stack_postings(entry)
        }
        self.stacks = {(row.match, row.player): row for row in database.fetch(StackRow, seated)}
        self.reratings = {row.game: row for row in unfinished(database)}
        self.lines: list[LineRow] = []
        self.seats: list[SeatRow] = []
        self.results: list[ResultRow] = []
        self.transfers: list[TransferRow] = []
        self.reversals: list[ReversalRow] = []
        self._database = database
        for entry, match in steps:
            self._post(entry, match)
            self._take(entry, match)
            if match.match in rooms:
                self._move_stacks(entry)
        for score in self.scores.values():
            score.erased = self.wallets[score.player].erased

    def _match(self, match: str, entry: Entry) -> MatchRow:
        """Opens it if the entry does. The books take a reversal's word, so it may name one that never was."""
        if isinstance(request := entry.request, MatchProposed):
            row = self.matches[match] = MatchRow(match, request.game, request.stake, entry.at)
            row.private = int(request.privacy is not None)
            row.rated = int(request.options.get("rated") is not False)
            row.tournament = request.tournament.model_dump_json() if request.tournament else None
        elif isinstance(request, RoomOpened):
            self.matches[match] = MatchRow(match, request.game, 0, entry.at)
        return self.matches.get(match) or MatchRow(match, "", 0, 0)

    def _post(self, entry: Entry, match: MatchRow) -> None:
        """A line for each posting, whatever the kind of request."""
        if not (request := entry.request):
            return
        said = vars(request)  # asking a model for a field that it lacks is slow
        note = said["reason"] if isinstance(request, _ADMINS) else said.get("note")
        reason, game, tournament = note or said.get("reason"), _game(entry, match), _tournament_of(entry)
        for n, (player, chips) in enumerate(_own_postings(entry), entry.seq * _MOST_LINES_IN_AN_ENTRY):
            wallet = self.wallets[player]
            wallet.balance += chips
            back, wallet.last_line = wallet.last_line, n
            self.lines.append(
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

    def _take(self, entry: Entry, match: MatchRow) -> None:
        match entry.request:
            case MatchProposed(players=players):
                self._stake(match, players)
            case MatchEnded() as ended:
                self._end(match, ended, entry)
            case HandSettled() as hand:
                self._settle(match, hand, entry)
            case StakeAdded(player=player):
                self._stake(match, [player])
            case MatchReversed() as reversal if match.game:
                self._reverse(match, reversal, entry)
            case PoolPaid() as paid:
                self._pay_prizes(paid, entry)
            case PrizesReversed(game=game, gains=gains):
                self.reversals.append(ReversalRow(entry.subject, 0, entry.seq))
                for player, gain in gains.items():
                    self._add_prize(player, game, -gain)
            case Granted(player=player):
                self.wallets[player].joined_at = entry.at
            case AccountClosed(player=player):
                self.wallets[player].erased = 1
                for score in self._database.rows(ScoreRow, "SELECT * FROM scores WHERE player = ?", player):
                    self.scores.setdefault((player, score.game), score)

    def _stake(self, match: MatchRow, players: Iterable[str]) -> None:
        """A match with a bot or a guest is unrated, even if the guest signs up before its end."""
        for player in players:
            if is_bot(player) or (wallet := self.wallets[player]).joined_at is None:
                match.rated = 0
            elif transfers.is_all_in(match.stake, match.stake + wallet.balance):
                match.all_in += f"{player} "

    def _end(self, match: MatchRow, ended: MatchEnded, entry: Entry) -> None:
        match.ended_at, match.reason, match.idle = entry.at, ended.reason, int(bool(ended.idle))
        match.players, match.winners = " ".join(ended.players), " ".join(map(str, ended.winners))
        match.places, nets = " ".join(map(str, ended.seat_places)), gains_in(entry)
        seats = [
            self._add_seat(player, match, entry, _outcome(ended, seat), nets[player])
            for seat, player in enumerate(ended.players)
            if not is_bot(player)
        ]
        if match.rated or match.stake:  # otherwise there was nothing to farm
            self._note(transfers.in_match(entry, ended, match, self.wallets))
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
        if match.rated and match.game not in self.reratings:  # a re-rating will come to it
            rate_match(match, seats, results, [self._score_of(seat.player, match.game) for seat in seats])

    def _settle(self, room: MatchRow, hand: HandSettled, entry: Entry) -> None:
        for player in _scorers(entry, room):
            score = self._score_of(player, room.game)
            score.net += hand.payoffs[player]
            score.played += 1
            self._add_result(player, room, entry, hand.payoffs[player], hand.hand)
        stacks = {player: self.stacks[room.match, player] for player, _ in _stack_postings(entry)}
        self._note(transfers.in_hand(entry, hand, room, self.wallets, stacks))

    def _pay_prizes(self, paid: PoolPaid, entry: Entry) -> None:
        """A prize less the entry is net chips at the tournament's game. It gives no points."""
        game, gains = paid.game, gains_in(entry)
        pool = MatchRow(entry.subject, game, 0, entry.at, rated=1, private=int(paid.private))
        for player, gain in gains.items():
            self._add_prize(player, game, gain)
            self._score_of(player, game).played += 1
            self._add_result(player, pool, entry, gain)
        self._note(transfers.in_pool(entry, game, gains, self.wallets))

    def _add_prize(self, player: str, game: str, net: int) -> None:
        score = self._score_of(player, game)
        score.net += net
        score.rated_net += net

    def _reverse(self, match: MatchRow, reversal: MatchReversed, entry: Entry) -> None:
        self.reversals.append(ReversalRow(match.match, reversal.hand or 0, entry.seq))
        if reversal.hand is not None:
            for player in _scorers(entry, match):
                gain = reversal.gains.get(player, 0) - (reversal.lent or {}).get(player, 0)
                self._score_of(player, match.game).net -= gain
        elif match.seq and not match.reversed:
            match.reversed = 1
            self._count(match, Counter(reversal.gains), -1)
            if match.rated:
                rerating = self.reratings.setdefault(match.game, ReratingRow(match.game, match.seq))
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
        wallet, score = self.wallets[player], self._score_of(player, match.game)
        backs = wallet.last_seat, score.last_seat
        self.seats.append(SeatRow(entry.seq, player, *backs, match.match, match.game, outcome, net))
        wallet.last_seat = score.last_seat = entry.seq
        return self.seats[-1]

    def _add_result(self, player: str, match: MatchRow, entry: Entry, net: int, hand: int = 0) -> ResultRow:
        bot = int(is_bot_account(player))
        about = (match.match, hand, match.game)
        self.results.append(
            ResultRow(player, entry.at, entry.seq, *about, bot, net, match.rated, match.private)
        )
        return self.results[-1]

    def _note(self, rows: list[TransferRow]) -> None:
        self.transfers += rows
        for player in {player for row in rows for player in (row.loser, row.winner)}:
            self.wallets[player].results += 1

    def _move_stacks(self, entry: Entry) -> None:
        match, request = entry.match or "", entry.request
        for player, chips in _stack_postings(entry):
            stack = self.stacks.setdefault((match, player), StackRow(match, player))
            stack.chips += chips
            if isinstance(request, StackBought):
                stack.lent = (stack.lent if request.rebuy else 0) + (free_stack_in(entry) or 0)

    def _score_of(self, player: str, game: str) -> ScoreRow:
        if (player, game) not in self.scores:
            self.scores[player, game] = ScoreRow(
                player, game, Skill().rating, *Skill(), bot=int(is_bot_account(player))
            )
        return self.scores[player, game]


def _match_of(entry: Entry) -> str:
    return entry.match or (entry.request.match if isinstance(entry.request, MatchReversed) else "")


def _game(entry: Entry, match: MatchRow) -> str:
    return match.game or (entry.request.game if isinstance(entry.request, PoolOrder) else "")


def _scorers(entry: Entry, match: MatchRow) -> list[str]:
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


def _are_alike(players: Iterable[str]) -> bool:
    """People are rated only against people, and bot accounts against each other."""
    return len(set(map(is_bot_account, players))) == 1


def _tournament_of(entry: Entry) -> str | None:
    if not (entry.tournament and isinstance(entry.request, PoolOrder)):
        return None
    return NamedTournament(id=entry.tournament, name=entry.request.name).model_dump_json()


def _own_postings(entry: Entry) -> list[tuple[str, int]]:
    """Those to players' available chips."""
    return [each for each in entry.postings if "/" not in each[0] and each[0] not in (HOUSE, FEES)]


def _stack_postings(entry: Entry) -> list[tuple[str, int]]:
    """Those to people's stacks in a room, by player."""
    holds = ((account.partition("/")[2], chips) for account, chips in entry.postings)
    return [(player, chips) for player, chips in holds if player and not is_bot(player)]


def _wallets_in(entry: Entry) -> Iterable[str]:
    match entry.request:
        case MatchProposed(players=players):
            return [player for player in players if not is_bot(player)]
        case MatchEnded():
            pass
        case Granted(player=player) | AccountClosed(player=player) | StakeAdded(player=player):
            return [] if is_bot(player) else [player]
    return [player for player, _ in _own_postings(entry)]


def _outcome_for(player: str, request: Request) -> Outcome | None:
    if isinstance(request, MatchEnded) and player in request.players:
        return _outcome(request, request.players.index(player))
    return None


def _outcome(ended: MatchEnded, seat: int) -> Outcome:
    if ended.called_off:
        return "called_off"
    return "won" if seat in ended.winners else "lost" if ended.winners else "drawn"
