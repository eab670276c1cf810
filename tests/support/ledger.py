"""A ledger kept by the real books, and what history makes of it, with no hall."""

from stakehall.books import Books, reversal_of
from stakehall.messages.calls.flags import AskFlags
from stakehall.messages.calls.history import AskLeaders, AskMatches, AskScores, AskStatement
from stakehall.messages.names import room_id
from stakehall.messages.records import stakes
from stakehall.messages.records.room_stakes import (
    FreeStack,
    HandSettled,
    RoomOpened,
    StackBought,
    StackReleased,
)
from stakehall.settings.model import HISTORY_PARTS
from stakehall_history import boards, flags, queries
from stakehall_history.database import Database
from stakehall_history.parts import rows_after
from stakehall_history.rating_order import rerated, unfinished

NAMES = ["ann", "bob", "cat", "dan"]
MINUTE, HOUR, DAY = 60_000, 3_600_000, 86_400_000
ROOM = room_id("main")


class Ledger:
    def __init__(self, names=NAMES, chips=10_000):
        self.books, self.entries, self._counts = Books(), [], {}
        self.now, self._hands = 1000 * DAY, 0
        self.sign_up(names, chips)

    @property
    def balances(self):
        return self.books.position.balances

    @property
    def stacks(self):
        room = self.books.position.escrows.get(ROOM)
        return room.holds if room else {}

    def ask(self, subject, request):
        n = self._counts[subject] = self._counts.get(subject, 0) + 1
        data = stakes.WalletRequest(n=n, at=self.now, request=request).encode()
        entry = self.books.enter(len(self.entries) + 1, subject, data)
        assert not entry.declined
        self.entries.append(entry)
        return entry

    def sign_up(self, names, chips=1000):
        for name in names:
            self.ask(stakes.account_subject(name), stakes.Granted(player=name, chips=chips))
        return names

    def top_up(self, name):
        self.ask(stakes.account_subject(name), stakes.ToppedUp(player=name, chips=200))

    def propose(self, players, game="truco", stake=100, privacy=None, **options):
        subject = stakes.match_subject(f"0-m{len(self.entries)}")
        terms = dict(game=game, table="t", stake=stake, fee_bps=500, options=options, privacy=privacy)
        return self.ask(subject, stakes.MatchProposed(players=tuple(players), **terms))

    def end(self, proposed, winners, called_off=False, **more):
        ended = stakes.MatchEnded(
            players=proposed.request.players, winners=winners, reason="out", called_off=called_off, **more
        )
        return self.ask(proposed.subject, ended)

    def play(self, players, winners=(0,), game="truco", stake=100, **more):
        return self.end(self.propose(players, game, stake), winners, **more)

    def sit(self, player):
        """Or rebuys. The house lends a stack to a player with no chips."""
        if ROOM not in self.books.position.escrows:
            self.ask(stakes.match_subject(ROOM), RoomOpened(game="poker_room", room="main"))
        terms = dict(least=1, most=1000, top_up_to=0, free=FreeStack(chips=1000, a_day=3))
        self.ask(stakes.match_subject(ROOM), StackBought(player=player, rebuy=player in self.stacks, **terms))

    def hand(self, payoffs):
        self._hands += 1
        return self.ask(stakes.match_subject(ROOM), HandSettled(hand=self._hands, payoffs=payoffs))

    def stand(self, player):
        self.ask(stakes.match_subject(ROOM), StackReleased(player=player))

    def reverse(self, settlement, lent=None):
        reversal = reversal_of(settlement, "farming", lent)
        return self.ask(stakes.reversal_subject(reversal.match, reversal.hand), reversal)

    def project(self, path, at_a_time=1):
        history = History(self, path)
        history.catch_up(at_a_time)
        answers = history.answers()
        history.database.close()
        return answers


class History:
    def __init__(self, ledger, path, parts=HISTORY_PARTS):
        self._parts = parts
        self.database, self._ledger, self._folded = Database(path), ledger, 0

    def catch_up(self, at_a_time=1000):
        """A re-rating gets one step between two folds, so it is often overtaken."""
        while entries := self._ledger.entries[self._folded : self._folded + at_a_time]:
            self.database.store(rows_after(entries, self.database, self._parts))
            self._folded += len(entries)
            self._rerate()
        while self._rerate():
            pass
        return self

    def answers(self):
        return Answers(self.catch_up().database)

    def leaders(self, banned=(), **board):
        call = AskLeaders(**{"game": "truco", "limit": 50, "banned": banned, **board})
        return boards.leaders(self.catch_up().database, call).scores

    def scores(self, player, banned=()):
        return boards.scores(self.catch_up().database, AskScores(player=player, banned=banned)).scores

    def flags(self, **call):
        return flags.flags(self.catch_up().database, AskFlags(now=self._ledger.now, **call)).flags

    def _rerate(self):
        for rerating in (found := unfinished(self.database)):
            self.database.store(rerated(self.database, rerating))
        return found


class Answers:
    def __init__(self, database):
        self.scores, self.matches, self.lines = {}, {}, {}
        for name in NAMES:
            page = dict(player=name, before=None, limit=1000)
            self.scores[name] = boards.scores(database, AskScores(player=name)).scores
            self.matches[name] = queries.matches(database, AskMatches(game=None, **page)).matches
            self.lines[name] = queries.statement(database, AskStatement(**page)).lines
        self.leaders = boards.leaders(database, AskLeaders(game="truco", limit=10)).scores
