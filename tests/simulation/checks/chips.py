"""Adds up the ledger as it is stored, without the wallet's own books."""

import hashlib
from collections import Counter, defaultdict

from stakehall.messages.records.ledger import HOUSE
from stakehall.messages.records.stakes import AccountClosed, MatchEnded, MatchProposed
from tests.simulation.checks.broken import CHIPS, KEPT, require


class StoredChips:
    def __init__(self):
        self.accounts = Counter()
        self.entries = {}
        """By `seq`."""
        self.proposed = set()
        self.staked = set()
        self.paid = {}
        """Each ended match's entry."""
        self.requested = set()
        """The subject and hash of each request in a sender's journal."""
        self.booked = set()
        self._held = Counter()
        self._closed = set()
        self._balances = defaultdict(lambda: {(0, 0)})
        """Every balance that each player has had."""

    def note_request(self, subject, data):
        self.requested.add((subject, hashlib.sha256(data).hexdigest()))

    def take(self, entry):
        place = f"entry {entry.seq} ({entry.request.type} on {entry.subject})"
        require(entry.seq == len(self.entries) + 1, CHIPS, f"{place} is out of order")
        self.entries[entry.seq] = entry
        if entry.match or entry.tournament:
            is_stored = (entry.subject, entry.hash) in self.requested
            require(is_stored, KEPT, f"{place} books a request that its sender has not stored")
        if entry.request.type not in ("topped_up", "account_closed"):
            require((entry.subject, entry.n) not in self.booked, CHIPS, f"{place} books a request twice")
            self.booked.add((entry.subject, entry.n))
        if entry.match and entry.declined:
            require(entry.declined in _FAIR_REFUSALS, CHIPS, f"{place} is declined as {entry.declined}")
        require(not sum(chips for _, chips in entry.postings), CHIPS, f"{place} makes or destroys chips")
        for account, chips in entry.postings:
            self.accounts[account] += chips
            self._held[account.partition("/")[2]] += chips
        for account, _ in entry.postings:
            require(account == HOUSE or self.accounts[account] >= 0, CHIPS, f"{place} overdraws {account}")
            player = account.rpartition("/")[2]
            require(player not in self._closed, CHIPS, f"{place} posts to {player}, who is erased")
            self._balances[player].add(self.balance(player))
        if isinstance(entry.request, AccountClosed):
            player = entry.request.player
            require(player not in self._closed, CHIPS, f"{place} closes an account twice")
            require(self.balance(player) == (0, 0), CHIPS, f"{place} leaves chips to an erased account")
            self._closed.add(player)
        if isinstance(entry.request, MatchProposed):
            self.proposed.add(entry.match)
        if isinstance(entry.request, MatchProposed) and not entry.declined:
            self.staked.add(entry.match)
        elif isinstance(entry.request, MatchEnded):
            self.paid[entry.match] = entry
            require(not self.holds(entry.match), CHIPS, f"{place} leaves chips held")

    def balance(self, player):
        return self.accounts[player], self._held[player]

    def holds(self, match):
        found = (each for each in self.accounts.items() if each[1] and each[0].startswith(f"{match}/"))
        return {account.partition("/")[2]: chips for account, chips in found}

    def check_balance(self, player, balance):
        has_had = (balance.available, balance.held) in self._balances[player]
        require(has_had, KEPT, f"{player} was shown a balance that is not stored: {balance}")

    def check_entry(self, entry):
        is_stored = not entry.seq or self.entries.get(entry.seq) == entry
        require(is_stored, KEPT, f"entry {entry.seq} was acknowledged before it was stored")


_FAIR_REFUSALS = ("insufficient_funds", "not_broke", "too_soon")
